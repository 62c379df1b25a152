/* Gathers the pieces of a paragraph; lines.c breaks them into lines. */
#include "pdf/paragraph.h"

#include "base/text.h"

enum {
    AFTER_HYPHEN = 50,
    AFTER_SHORT_WORD = 220,
    WITHIN_CODE = 150,
    ANYWHERE = 2000,
    LONGEST_UNBROKEN = 30, /* characters */
    ZERO_WIDTH_SPACE = 0x200B,
};

Paragraph paragraph_new(Column column) {
    return (Paragraph){.column = column, .scratch = arena_new()};
}

void paragraph_discard(Paragraph *paragraph) {
    arena_free(paragraph->scratch);
}

void paragraph_set(Paragraph *paragraph, const char *tag_name) {
    paragraph_flush(paragraph, tag_name);
    paragraph_discard(paragraph);
}

const Look *paragraph_look(Paragraph *paragraph, Look look) {
    Look *copy = NEW(paragraph->scratch, Look);
    *copy = look;
    return copy;
}

void paragraph_add_item(Paragraph *paragraph, const Look *look, Item item) {
    vec_push(paragraph->scratch, &paragraph->pieces, (Piece){.item = item, .look = look});
    paragraph->last_shown = paragraph->pieces.count;
}

void paragraph_add_node(Paragraph *paragraph, const Node *node) {
    if (!paragraph->column.echo && (node->anchor || node->kind == NODE_FOOTNOTE))
        vec_push(paragraph->scratch, &paragraph->pieces, (Piece){.node = node});
}

void paragraph_add_gap(Paragraph *paragraph, float width) {
    const Look *look = &paragraph->column.look;
    const Box *space = shape_text(paragraph->column.layout->shaper, look->text, " ", 1, (Span){0});
    paragraph_add_item(paragraph, NULL, item_penalty(PENALTY_NEVER));
    paragraph_add_item(paragraph, NULL, (Item){ITEM_GLUE, .box = space, .width = width});
}

void paragraph_add_fill(Paragraph *paragraph) {
    paragraph_add_item(paragraph, NULL, item_glue(em(paragraph->column), 0, 0));
    paragraph_add_item(paragraph, NULL, (Item){.kind = ITEM_BOX});
    paragraph_add_gap(paragraph, 0);
    vec_last(&paragraph->pieces).fills = true;
}

/* The last piece that is not an anchor, or NULL. */
static const Piece *last_piece(const Paragraph *paragraph) {
    return paragraph->last_shown ? &paragraph->pieces.items[paragraph->last_shown - 1] : NULL;
}

bool paragraph_is_blank(const Paragraph *paragraph) {
    for (size_t i = 0; i < paragraph->pieces.count; i++)
        if (paragraph->pieces.items[i].item.kind == ITEM_BOX && paragraph->pieces.items[i].item.box)
            return false;
    return true;
}

bool paragraph_at_line_start(const Paragraph *paragraph) {
    const Piece *last = last_piece(paragraph);
    return !last || last->item.penalty == PENALTY_FORCED;
}

static void add_glue(Paragraph *paragraph, const Look *look) {
    const Box *space = shape_text(paragraph->column.layout->shaper, look->text, " ", 1, (Span){0});
    Item glue = item_glue(space->width, space->width * 0.6f, space->width * 0.25f);
    if (look->text.typeface.family == FAMILY_CODE)
        glue = item_glue(space->width * 0.75f, space->width * 0.15f, space->width * 0.05f);
    glue.box = space;
    paragraph_add_item(paragraph, look, glue);
}

void paragraph_add_space(Paragraph *paragraph, const Look *look) {
    if (!paragraph_at_line_start(paragraph) && last_piece(paragraph)->item.kind != ITEM_GLUE)
        add_glue(paragraph, look);
}

static void add_run(Paragraph *paragraph, const Look *look, const char *start, const char *end,
                    Span typed_at) {
    if (start == end)
        return;
    const Box *box =
        shape_text(paragraph->column.layout->shaper, look->text, start, end - start, typed_at);
    paragraph_add_item(paragraph, look, item_box(box));
    vec_last(&paragraph->pieces).is_word =
        box->kind == BOX_GLYPHS && !look->verbatim && !look->undivided;
}

static bool is_ideograph(gunichar character) {
    return character >= 0x2E80 && g_unichar_iswide(character);
}

/* The cost of a break between two characters of a word; PENALTY_NEVER for most. */
static int penalty_between(const Look *look, gunichar before, gunichar after) {
    if (is_ideograph(before) || is_ideograph(after)) {
        bool clings =
            g_unichar_type(before) == G_UNICODE_OPEN_PUNCTUATION ||
            (g_unichar_ispunct(after) && g_unichar_type(after) != G_UNICODE_OPEN_PUNCTUATION);
        return clings ? PENALTY_NEVER : 0;
    }
    if (look->undivided)
        return PENALTY_NEVER;
    if (look->verbatim && before < 128 && strchr("/_.,=&?(-:", (int)before))
        return g_unichar_isalpha(after) ? WITHIN_CODE : PENALTY_NEVER;
    if (before == '-' || before == '/' || before == 0x2013)
        return g_unichar_isalpha(after) ? AFTER_HYPHEN : PENALTY_NEVER;
    if (before == 0x2014)
        return g_unichar_isalnum(after) ? 0 : PENALTY_NEVER;
    return before == ZERO_WIDTH_SPACE ? 0 : PENALTY_NEVER;
}

/* Adds text without spaces, in as many runs as it has places to break. */
static void add_word(Paragraph *paragraph, const Look *look, const char *start, const char *end,
                     Span typed_at) {
    size_t characters = 0;
    bool is_endless = g_utf8_strlen(start, end - start) > LONGEST_UNBROKEN;
    gunichar before = 0;
    for (const char *at = start; at < end; at = g_utf8_next_char(at), characters++) {
        gunichar character = (unsigned char)*at < 128 ? (gunichar)*at : g_utf8_get_char(at);
        bool may_break = characters > 1 || is_ideograph(before) || before == 0x2014;
        int penalty = may_break && !g_ascii_isalnum(before < 128 ? before : 0)
                          ? penalty_between(look, before, character)
                          : PENALTY_NEVER;
        if (penalty == PENALTY_NEVER && is_endless && characters >= 6 &&
            !g_unichar_ismark(character))
            penalty = ANYWHERE;
        if (penalty < PENALTY_NEVER) {
            add_run(paragraph, look, start, at, typed_at);
            vec_last(&paragraph->pieces).is_word &= !is_endless;
            paragraph_add_item(paragraph, look, item_penalty(penalty));
            if (is_ideograph(character))
                paragraph_add_item(paragraph, look, item_glue(0, look->text.size / 20, 0));
            start = at;
            characters = 0;
        }
        before = character;
    }
    add_run(paragraph, look, start, end, typed_at);
}

/* A line does not start with a dash, and in Russian it rather not ends with a one-letter word. */
static int penalty_at_space(const Paragraph *paragraph, Bytes word, const char *rest) {
    if (text_starts_with(rest, "—") || text_starts_with(rest, "– "))
        return PENALTY_NEVER;
    bool is_cyrillic_letter = word.length == 2 && ((unsigned char)word.data[0] & 0xFE) == 0xD0;
    return is_cyrillic_letter && !paragraph_at_line_start(paragraph) ? AFTER_SHORT_WORD : 0;
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n';
}

static bool is_no_break_space(const char *text) {
    return text[0] == '\xC2' && text[1] == '\xA0';
}

void paragraph_add_text(Paragraph *paragraph, const Look *look, const char *text, Span typed_at) {
    for (const char *end; *text; text = end) {
        for (end = text; *end && !is_blank(*end) && !is_no_break_space(end);)
            end++;
        Bytes word = {text, end - text};
        add_word(paragraph, look, text, end, typed_at);
        if (is_no_break_space(end)) {
            paragraph_add_item(paragraph, look, item_penalty(PENALTY_NEVER));
            add_glue(paragraph, look);
            end += 2;
        } else if (*end) {
            int penalty = penalty_at_space(paragraph, word, ++end);
            if (penalty && !paragraph_at_line_start(paragraph))
                paragraph_add_item(paragraph, look, item_penalty(penalty));
            paragraph_add_space(paragraph, look);
        }
    }
}

void paragraph_add_words(Paragraph *paragraph, Look look, const char *text) {
    paragraph_add_text(paragraph, paragraph_look(paragraph, look), text, (Span){0});
}

Widths paragraph_widths(const Paragraph *paragraph) {
    /* Up to this width, it is better to keep code or a formula whole than to break inside it. */
    const float worth_keeping = 12 * em(paragraph->column);
    Widths widths = {0};
    float line = 0, phrase = 0, unbreakable = 0;
    for (size_t i = 0; i < paragraph->pieces.count; i++) {
        Item item = paragraph->pieces.items[i].item;
        bool is_space =
            item.kind == ITEM_GLUE && i > 0 && paragraph->pieces.items[i - 1].item.kind == ITEM_BOX;
        bool is_forced = item.penalty == PENALTY_FORCED;
        line = is_forced ? 0 : line + item.width;
        phrase = (is_space && item.box) || is_forced ? 0 : phrase + item.width;
        bool may_break = is_space || (item.kind == ITEM_PENALTY && item.penalty < PENALTY_NEVER);
        unbreakable = may_break ? 0 : unbreakable + item.width;
        if (item.kind == ITEM_BOX) {
            widths.most = MAX(widths.most, line);
            widths.least = MAX(widths.least, MAX(unbreakable, MIN(phrase, worth_keeping)));
        }
    }
    return widths;
}
