/* Reading {#id .class key=value}. */
#pragma once

#include "doc/attributes.h"
#include "world/world.h"

/* Reads the braces that `span` starts with into `attributes`, and gives their length; 0 if they
 * are not attributes. If `first_word` is given, bare words may stand there too, as in Quarto's
 * `{c}`, and it receives the first. */
size_t attributes_parse(Arena *arena, Span span, Attributes *attributes, const char **first_word);

/* Gives the `known` names (".class" or "key") their usual letter case, and reports near misses
 * of them. Other names are left for other tools. */
void attributes_check(const Context *context, Attributes *attributes, const char *const *known,
                      size_t count);
