/* A view tells the engine what a lab shows. view.c writes it, and embedded/view_reader.c reads it.
 * Plain C.
 *
 * A count is a number, a number is the 8 bytes of a double, and a text is a byte that is 0 for NULL
 * or else is followed by a C string. "many x" is a count and then that many of x.
 *
 *   view         language, many (whether a step keeps its data), many piece, many slot
 *   piece        text, mode before, mode after, width, ascent, descent
 *   slot         kind, and then
 *     value        step, two kinds of brackets, format, claim, the text that the book prints
 *     output       step, the next cell's step
 *     figure       how many stand abreast, description, many table, many grid: the data that it
 *                  names, less the lab's rows
 *     setting      format
 *   description  kind, key, and then a number, a text, or count, field count, descriptions
 *   table        name, many column name, many (kind, a byte for has_32_bits, and a text or 8 bytes)
 *   grid         name, x_min, x_max, y_min, y_max, columns, rows, values */
#pragma once

typedef enum {
    SLOT_VALUE,
    SLOT_MATH, /* a value in a formula */
    SLOT_CONDITION,
    SLOT_OUTPUT,
    SLOT_FIGURE,
    SLOT_TABLE,   /* made by plot.table */
    SLOT_SETTING, /* the number beside a slider */
} SlotKind;

/* The engine has no fonts. It puts each label together from pieces that the build has typeset,
 * taking the longest that fits the text and the mode that the last one left. */
typedef enum { MODE_TEXT, MODE_MATH, MODE_EXPONENT } PieceMode;

/* Lengths are in ems. */
typedef struct {
    const char *text;
    PieceMode before, after;
    double width, ascent, descent;
} LabelPiece;
