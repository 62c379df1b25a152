/* A class list: a CSV file, as any spreadsheet saves it, with a row for each student. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

typedef struct {
    const char *name;
    Span span;
    Parameters columns; /* the row's other fields, named by their headings */
} Student;

typedef struct {
    Span header;
    Strings headings; /* apart from those of names */
    VEC(Student) students;
} ClassList;

/* The header is the first row with a heading such as "name". Rows above it, empty ones, and closing
 * ones such as "Total" are passed over. Reports what is wrong. */
ClassList class_list_parse(const Context *context, const Source *source);
