/* What a line of Markdown looks like, judged without the lines around it. Each function takes
 * text that ends at a line end or a NUL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t length;
    size_t quotes, list_marks;
} LinePrefix;

/* The indentation, quote marks and list marks that a line starts with. */
LinePrefix line_prefix(const char *line);

/* The length of the white space that `text` starts with, up to the line's end. It includes the
 * no-break and invisible spaces that keyboards and word processors slip in. */
size_t spacing_length(const char *text);

/* The length of the run of backticks or tildes if `content` is a code fence, else 0. Unlike
 * CommonMark, this allows backticks in a fence's attributes, so that a caption can hold a value. */
size_t code_fence_length(const char *content);

bool is_div_fence(const char *content);
/* The head of one of MkDocs' indented boxes: !!! note "Title", ??? tip or === "Tab". */
bool is_box_head(const char *content);
bool is_heading_line(const char *content);
bool is_blank(const char *content);
