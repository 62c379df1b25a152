/* Cuts a flow into pages, and places its floats, footnotes and asides. */
#pragma once

#include "pdf/layout.h"

typedef struct {
    const Box *text;     /* its origin is the top left corner of the text area */
    const Box *asides;   /* its origin is the top left corner of their margin */
    Anchors anchors;     /* from the top of the text area */
    const Node *section; /* the first section that starts on it, else the one that runs on */
    const Box *head;     /* the words of its running head, or NULL; left for the caller to set */
} Page;

typedef VEC(Page) Pages;

/* At least one page. No row of the flow is lost, and none reaches below the text area. */
Pages pages_cut(Layout *layout, Flow *flow);
