/* The names by which a place in a page is addressed. They come from the author's ids and from the
 * words of headings, so that links from elsewhere survive edits. */
#pragma once

#include "doc/manuscript.h"

/* Gives an anchor to each heading, numbered block and node with an id, and makes all anchors of
 * the chapter unique. Ids and headings keep their names; others yield. */
void anchors_name(Arena *arena, Chapter *chapter);

/* Gives an anchor to each node of the book that is a target and still has none. */
void anchors_complete(Arena *arena, const Chapters *chapters);

/* "the-hidden-layer" for "The hidden layer": as on GitHub, so that links written for it work. */
const char *slug(Arena *arena, const char *words);
