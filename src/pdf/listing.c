/* Code blocks, with the name of their chunk or file, their cross-references and their output. */
#include "base/text.h"
#include "doc/code.h"
#include "pdf/blocks.h"

#include <math.h>

enum { TAB_STOP = 4, OUTPUT_TAB_STOP = 8, LEAST_LINES_ON_A_PAGE = 3, MOST_REFERENCES = 6 };

static const float PADDING = 6, LINE_HEIGHT = 1.42f, SMALLEST_SCALE = 0.87f;

/* Sets code a token at a time, wrapping lines that are too long. */
typedef struct {
    Column column;
    const Node *block;
    const Tag *element, *plain;
    float cell; /* the width of a character */
    int tab_stop;
    Box *line;
    float indent;      /* of the source line */
    size_t characters; /* so far in the source line */
    bool has_code;     /* the row has more than indentation */
    Rgb colour;        /* of the last token: spaces share it, which saves Cairo a change */
} Printer;

static void paint_wrap_mark(cairo_t *cairo, const Box *box) {
    cairo_scale(cairo, box->width, box->height);
    cairo_set_line_width(cairo, 0.08);
    cairo_move_to(cairo, 0.1, 0);
    cairo_line_to(cairo, 0.1, 0.6);
    cairo_line_to(cairo, 0.9, 0.6);
    cairo_move_to(cairo, 0.62, 0.32);
    cairo_line_to(cairo, 0.9, 0.6);
    cairo_line_to(cairo, 0.62, 0.88);
    cairo_stroke(cairo);
}

static void start_row(Printer *printer) {
    Arena *arena = printer->column.layout->arena;
    printer->line = box_group(arena);
    printer->has_code = false;
    box_append(arena, printer->line, tag_mark(arena, printer->plain));
}

static void end_row(Printer *printer) {
    Column column = printer->column;
    Row *row = flow_add(column.flow, printer->line, column.x, column.frame);
    if (printer->has_code) /* a page rather ends at a blank line */
        flow_penalty(column.flow, 2 * BREAK_IN_BLOCK);
    row->height = 0.73f * LINE_HEIGHT * em(column);
    row->depth = 0.27f * LINE_HEIGHT * em(column);
    start_row(printer);
}

/* The mark is drawn, so that it does not copy out with the code. */
static void wrap_row(Printer *printer) {
    Arena *arena = printer->column.layout->arena;
    end_row(printer);
    flow_penalty(printer->column.flow, BREAK_IN_SHORT_BLOCK);
    Box *mark =
        box_picture(arena, 1.2f * printer->cell, 1.2f * printer->cell, paint_wrap_mark, NULL);
    mark->colour = ink(printer->column, INK_MUTED);
    float x = MIN(printer->indent, printer->column.width / 3);
    box_place(arena, printer->line, mark, x + 0.3f * printer->cell, 0);
    printer->line->width = x + 2 * printer->cell;
}

static const Box *shape_code(const Printer *printer, Look look, Bytes text) {
    return shape_text(printer->column.layout->shaper, look.text, text.data, text.length,
                      printer->block->span);
}

static void append_box(Printer *printer, Look look, const Box *box) {
    Arena *arena = printer->column.layout->arena;
    if (look.target) {
        Tag *link = tag_new(printer->column.layout->kept, printer->element, "Link");
        link->target = look.target;
        Box *mark = tag_mark(arena, link);
        *mark = (Box){BOX_MARK, .width = box->width, .height = 0.9f * em(printer->column),
                      .depth = 0.3f * em(printer->column), .mark = link};
        float x = printer->line->width;
        box_place(arena, printer->line, mark, x, 0);
        printer->line->width = x;
    }
    box_append(arena, printer->line, look.colour ? box_coloured(arena, box, look.colour) : box);
    if (look.target)
        box_append(arena, printer->line, tag_mark(arena, printer->plain));
}

static bool fits(const Printer *printer, float width) {
    return printer->line->width + width <= printer->column.width + 0.01f;
}

/* Adds a run without white space: on the next row if need be, and cut up if no row can hold it. */
static void print_word(Printer *printer, Look look, Bytes word) {
    size_t characters = g_utf8_strlen(word.data, word.length);
    printer->characters += characters;
    const Box *whole = characters * printer->cell < printer->column.width / 2
                           ? shape_code(printer, look, word)
                           : NULL;
    for (const char *at = word.data, *end = at + word.length; at < end;) {
        const char *next = whole ? end : g_utf8_next_char(at);
        const Box *box = whole ? whole : shape_code(printer, look, (Bytes){at, next - at});
        if (!fits(printer, box->width))
            wrap_row(printer);
        append_box(printer, look, box);
        printer->has_code = true;
        at = next;
    }
    printer->colour = look.colour;
}

static void print_spaces(Printer *printer, Look look, size_t count) {
    static const char spaces[] = "                ";
    look.colour = printer->colour;
    look.target = NULL;
    printer->characters += count;
    for (size_t part; count && fits(printer, printer->cell); count -= part) {
        size_t room = (printer->column.width - printer->line->width) / printer->cell;
        part = MIN(MIN(count, sizeof spaces - 1), MAX(room, 1));
        append_box(printer, look, shape_code(printer, look, (Bytes){spaces, part}));
    }
    if (!printer->has_code)
        printer->indent = printer->line->width;
}

static void print_text(Printer *printer, Look look, Bytes text) {
    for (const char *at = text.data, *end = at + text.length, *next; at < end; at = next) {
        next = at + 1;
        if (*at == '\n') {
            end_row(printer);
            printer->characters = 0;
            printer->indent = 0;
        } else if (*at == '\t') {
            print_spaces(printer, look,
                         printer->tab_stop - printer->characters % printer->tab_stop);
        } else if (*at == ' ') {
            while (next < end && *next == ' ')
                next++;
            print_spaces(printer, look, next - at);
        } else if ((unsigned char)*at > ' ') {
            while (next < end && (unsigned char)*next > ' ')
                next++;
            print_word(printer, look, (Bytes){at, next - at});
        }
    }
}

/* A bracket that copies out as the two characters that were typed for it. */
static void print_bracket(Printer *printer, Look look, const char *shown, const char *typed) {
    Look upright = look;
    upright.text.typeface.italic = false;
    const Box *shaped = shape_code(printer, upright, bytes_of(shown));
    if (!fits(printer, shaped->width))
        wrap_row(printer);
    if (shaped->kind == BOX_GLYPHS)
        shaped = box_glyph(printer->column.layout->arena, shaped->run.face, shaped->run.size,
                           shaped->run.glyphs[0].id, typed);
    append_box(printer, look, shaped);
    printer->has_code = true;
}

/* Shows <<name>> as ⟨name⟩, which no reader takes for two shifts. */
static void print_chunk_name(Printer *printer, Look look, Bytes typed) {
    print_bracket(printer, look, "⟨", "<<");
    print_text(printer, look, (Bytes){typed.data + 2, typed.length - 4});
    print_bracket(printer, look, "⟩", ">>");
}

static Look look_of_token(Column column, Token token) {
    static const InkRole roles[] = {
        [TOKEN_KEYWORD] = INK_KEYWORD,     [TOKEN_TYPE] = INK_TYPE,
        [TOKEN_FUNCTION] = INK_FUNCTION,   [TOKEN_NUMBER] = INK_NUMBER,
        [TOKEN_STRING] = INK_STRING,       [TOKEN_COMMENT] = INK_COMMENT,
        [TOKEN_DIRECTIVE] = INK_DIRECTIVE, [TOKEN_CHUNK] = INK_LINK};
    Look look = column.look;
    if (roles[token.kind] != INK_TEXT)
        look.colour = ink(column, roles[token.kind]);
    look.text.typeface.italic = token.kind == TOKEN_COMMENT || token.kind == TOKEN_CHUNK;
    look.target = token.target;
    return look;
}

static size_t longest_line(const char *text, int tab_stop) {
    size_t longest = 0, length = 0;
    for (; *text; text++) {
        if (*text == '\n')
            length = 0;
        else if (*text == '\t')
            length += tab_stop - length % tab_stop;
        else
            length += text_starts_character(*text);
        longest = MAX(longest, length);
    }
    return longest;
}

/* Slightly smaller type reads better than wrapped lines. */
static void choose_size(Printer *printer, const char *text) {
    Look *look = &printer->column.look;
    float cell = shape_code(printer, *look, bytes_of("0"))->width;
    float needed = longest_line(text, printer->tab_stop) * cell, room = printer->column.width;
    if (needed > room && needed * SMALLEST_SCALE < room)
        look->text.size = floorf(look->text.size * room / needed * 10) / 10;
    printer->cell = shape_code(printer, *look, bytes_of("0"))->width;
}

/* Sets `text` in a frame; `tokens` may be empty. */
static void print_block(Column column, Frame frame, const Node *block, const char *text,
                        const Tokens *tokens) {
    Column inside = frame_open(column, frame, PADDING, PADDING * 0.8f);
    Printer printer = {
        .column = inside, .block = block, .tab_stop = tokens ? TAB_STOP : OUTPUT_TAB_STOP};
    choose_size(&printer, text);
    column.look = printer.column.look;
    printer.element = column_tagged(inside, "Code").tag;
    printer.plain = tag_new(column.layout->kept, printer.element, "Span");
    size_t first = column.flow->rows.count;
    start_row(&printer);
    for (size_t i = 0; tokens && i < tokens->count; i++) {
        Token token = tokens->items[i];
        (token.kind == TOKEN_CHUNK ? print_chunk_name : print_text)(
            &printer, look_of_token(column, token), (Bytes){text + token.start, token.length});
    }
    if (!tokens || !tokens->count)
        print_text(&printer, column.look, bytes_of(text));
    if (printer.has_code)
        end_row(&printer);
    flow_bind(column.flow, first, 0, LEAST_LINES_ON_A_PAGE);
    frame_close(inside, PADDING * 0.8f);
}

static Column code_column(Column column) {
    const PageStyle *style = column.layout->style;
    column.look = (Look){.text = {.typeface.family = FAMILY_CODE, .size = style->code_size}};
    return column;
}

static Column remark_column(Column column) {
    column = column_sized(column, 0.76f * column.layout->style->size);
    column.look = look_label(column, INK_MUTED, false);
    column.alignment = ALIGN_LEFT;
    column.keeps_words = true;
    return column;
}

/* As in noweb: "≡" defines a chunk, and "+≡" adds to it. */
static bool set_name(Column column, const Node *block) {
    const CodeBlock *code = block->as.code;
    const char *file = code->file ? code->file : attribute_value(&block->attributes, "include");
    /* A label such as #lst-run names a chunk too, but is of interest only if it is used as one. */
    bool is_chunk =
        code->chunk && (!block->label || code->used_in.count || code->continued || code->continues);
    if (!is_chunk && !file)
        return false;
    column = code_column(remark_column(column));
    Look look = column.look;
    look.verbatim = true;
    Paragraph paragraph = paragraph_new(column);
    if (is_chunk) {
        look.colour = ink(column, INK_ACCENT);
        Look name = look;
        name.text.typeface.italic = true;
        paragraph_add_words(&paragraph, look, "⟨");
        paragraph_add_words(&paragraph, name, code->chunk);
        paragraph_add_words(&paragraph, look, code->continues ? "⟩\u00A0+≡" : "⟩\u00A0≡");
    }
    if (file) {
        look.colour = ink(column, is_chunk ? INK_MUTED : INK_ACCENT);
        if (is_chunk)
            paragraph_add_fill(&paragraph);
        paragraph_add_words(&paragraph, look, file);
        if (!is_chunk && code->continues)
            paragraph_add_words(&paragraph, look, "\u00A0+≡");
    }
    paragraph_set(&paragraph, "P");
    return true;
}

static const char *title_of(Layout *layout, const Node *block) {
    const char *titles[] = {block->label, block->as.code->chunk, block->as.code->file};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (titles[i])
            return titles[i];
    return word(layout->book->words, layout->language, "some-listing");
}

/* Adds a phrase such as "Continued on p. 14." or, if `named`, "Used in train (p. 12)." */
static void add_references(Paragraph *paragraph, const char *key, const Node *const *blocks,
                           size_t count, bool named) {
    Layout *layout = paragraph->column.layout;
    Look look = paragraph->column.look;
    if (!count || !blocks[0])
        return;
    paragraph_add_words(paragraph, look, word(layout->book->words, layout->language, key));
    for (size_t i = 0; i < MIN(count, MOST_REFERENCES); i++) {
        const char *page = page_phrase(layout, "page-short", blocks[i]);
        Look link = look;
        link.target = blocks[i];
        paragraph_add_words(paragraph, look, i ? ", " : " ");
        paragraph_add_words(
            paragraph, link,
            named ? arena_printf(paragraph->scratch, "%s (%s)", title_of(layout, blocks[i]), page)
                  : page);
    }
    paragraph_add_words(paragraph, look, count > MOST_REFERENCES ? ", … " : ". ");
}

static void set_references(Column column, const CodeBlock *code) {
    if (!code->used_in.count && !code->continues && !code->continued)
        return;
    column = remark_column(column);
    column.alignment = ALIGN_RIGHT;
    Paragraph paragraph = paragraph_new(column);
    add_references(&paragraph, "chunk-continues", &code->continues, 1, false);
    add_references(&paragraph, "chunk-continued", &code->continued, 1, false);
    add_references(&paragraph, "used-in", (const Node *const *)code->used_in.items,
                   code->used_in.count, true);
    flow_space(column.flow, 1.5f);
    flow_penalty(column.flow, PENALTY_NEVER);
    paragraph_set(&paragraph, "P");
}

static void set_printed(Column column, const Node *block, const char *text, InkRole role) {
    if (!text || !*text)
        return;
    column = code_column(column);
    if (role == INK_ERROR)
        column.look.colour = ink(column, role);
    flow_space(column.flow, 3);
    if (!block->as.code->hidden)
        flow_penalty(column.flow, BREAK_IN_SHORT_BLOCK);
    size_t first = column.flow->rows.count;
    print_block(column, (Frame){.bar = ink(column, role)}, block, text, NULL);
    bind_block(column, first);
}

void set_listing(Column column, const Node *block) {
    const CodeBlock *code = block->as.code;

    flow_space(column.flow, block_space(column));
    size_t first = column.flow->rows.count;
    bool has_title = set_caption(column, block);
    if (has_title)
        flow_penalty(column.flow, PENALTY_NEVER);
    if ((!code->hidden && set_name(column, block)) || has_title) {
        flow_space(column.flow, 2.5f);
        flow_penalty(column.flow, PENALTY_NEVER);
    }
    if (!code->hidden) {
        print_block(code_column(column), (Frame){.fill = ink(column, INK_PANEL)}, block,
                    block->text, &code->tokens);
        set_references(column, code);
        bind_block(column, first);
    }
    set_printed(column, block, code->output, INK_RULE);
    set_printed(column, block, code->failure, INK_ERROR);
    flow_space(column.flow, block_space(column));
}
