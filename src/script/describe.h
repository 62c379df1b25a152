/* Runs a figure's Lua, and collects what it says as a description. */
#pragma once

#include "doc/figure.h"
#include "doc/manuscript.h"
#include "draw/description.h"
#include "script/sandbox.h"

typedef struct {
    const Description *description; /* NULL if the script failed */
    const Span *places;             /* the line of each statement */
    Span whole;                     /* all of the script */
    bool read_data;
} Described;

/* `node` is a figure or an inline image that has a script and data. Reports what goes wrong. */
Described describe_figure(const Context *context, const Node *node, Precompiled *files);
