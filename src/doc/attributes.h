/* What an author writes in braces: {#id .class key=value}. */
#pragma once

#include "base/source.h"
#include "base/vec.h"

typedef struct {
    const char *key;
    const char *value; /* NULL for a class */
    Span span;         /* the value, or the name of a class */
} Attribute;

typedef struct {
    const char *id; /* or NULL */
    VEC(Attribute) list;
} Attributes;

bool has_class(const Attributes *attributes, const char *name);

/* The last attribute with this key, or NULL. */
const Attribute *find_attribute(const Attributes *attributes, const char *key);
/* Its value, or NULL. */
const char *attribute_value(const Attributes *attributes, const char *key);

void add_class(Arena *arena, Attributes *attributes, const char *name);
