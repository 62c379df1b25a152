/* Reading the options of a statement. `table` may be NULL, and then has none. An option of the
 * wrong kind is a fault, and counts as absent. Lists of names are separated by spaces. */
#pragma once

#include "draw/sketch.h"

/* NULL if it is absent. */
const Description *option(const Description *table, const char *key);

/* Reports an option of `table` that is not among `names`. Those after a "|" come from plot.lua, and
 * are never suggested. */
void options_check(Sketch *sketch, const Description *table, const char *names);

/* Suggests the nearest of `known`, or else lists them. NULL if there are none. */
const char *unknown_word_hint(Arena *arena, const char *word, Strings known);

const char *option_text(Sketch *sketch, const Description *table, const char *key);
const Description *option_table(Sketch *sketch, const Description *table, const char *key);
bool option_flag(Sketch *sketch, const Description *table, const char *key, bool otherwise);
/* A finite number. */
double option_number(Sketch *sketch, const Description *table, const char *key, double otherwise);
double option_between(Sketch *sketch, const Description *table, const char *key, double otherwise,
                      double low, double high);
/* A list of numbers, or NULL. */
const Description *option_numbers(Sketch *sketch, const Description *table, const char *key);
/* The option's place among `names`. */
int option_choice(Sketch *sketch, const Description *table, const char *key, const char *names,
                  int otherwise);
/* A colour's name, "#rrggbb", or the number of a series from 1. */
Colour option_colour(Sketch *sketch, const Description *table, const char *key, Colour otherwise);

/* The text of item `index` of a list, or NULL if the list is shorter. */
const char *item_text(Sketch *sketch, const Description *list, size_t index);
/* A number or text. */
Scalar item_scalar(Sketch *sketch, const Description *item);
