/* What a live lab adds to a page. */
#pragma once

#include "html/page.h"

/* Whether it is a control or follows one. A copy away from its lab does neither. */
bool is_lab_part(const Page *page, const void *node_or_value);

/* The attributes by which the lab's script finds it, if it is a part of one. */
void put_lab_attributes(Page *page, const void *node_or_value);

/* A control, disabled until the script takes over. */
void write_control(Page *page, const Node *span);

/* Nothing for a lab that stays static. */
void write_lab_scripts(Page *page, const Node *div);
