#include "engine.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* NULL if none fits. */
static const LabelPiece *longest_piece(const View *view, const char *text, PieceMode mode) {
    const LabelPiece *best = NULL;
    for (const LabelPiece *piece = view->pieces.items;
         piece < view->pieces.items + view->pieces.count; piece++)
        if (*piece->text == *text && piece->before == mode && text_starts_with(text, piece->text) &&
            (!best || strlen(piece->text) > strlen(best->text)))
            best = piece;
    return best;
}

/* Adds the line that `*text` starts, centred on x = 0, and leaves `*text` at its end. */
static void add_line(Arena *arena, const View *view, const char **text, double y, Label *label,
                     PlacedPieces *placed) {
    size_t first = placed->count;
    double x = 0;
    for (PieceMode mode = MODE_TEXT; **text && **text != '\n';) {
        const LabelPiece *piece = longest_piece(view, *text, mode);
        if (piece) {
            *text += strlen(piece->text);
            mode = piece->after;
        } else {
            piece = longest_piece(view, "?", MODE_TEXT);
            do
                ++*text;
            while (!text_starts_character(**text));
        }
        vec_push(arena, placed, (PlacedPiece){(size_t)(piece - view->pieces.items), x, y});
        x += piece->width;
        label->ascent = fmax(label->ascent, (piece->ascent - y) * label->size);
        label->descent = fmax(label->descent, (piece->descent + y) * label->size);
    }
    for (size_t i = first; i < placed->count; i++)
        placed->items[i].x -= x / 2;
    label->width = fmax(label->width, x * label->size);
}

void label_assemble(Arena *arena, const View *view, Label *label) {
    PlacedPieces *placed = NEW(arena, PlacedPieces);
    const char *text = label->text;
    for (int line = 0; !line || *text++; line++)
        add_line(arena, view, &text, line * LABEL_LINE_PITCH, label, placed);
    for (size_t i = 0; i < placed->count; i++)
        placed->items[i].x += label->width / label->size / 2;
    label->typeset = placed;
}
