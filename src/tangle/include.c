#include "tangle/include.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "doc/code.h"

#include <string.h>

/* A comment alone on its line: "// region step", "# endregion", "// ANCHOR: step". */
typedef struct {
    bool closes;
    const char *name; /* "" if it gives none */
    uint32_t line;
} Marker;

typedef VEC(Marker) Markers;

/* Lines [first, end) of a source, counted from 1. */
typedef struct {
    uint32_t first, end;
} LineRange;

static Markers find_markers(Arena *arena, const Source *source) {
    g_autoptr(GRegex) pattern =
        g_regex_new("^[ \\t]*+(?:#pragma |[/*#;%!<({-][/*#;%!<({ \\t-]*+)"
                    "(?:(region|ANCHOR)|(endregion|ANCHOR_END))\\b:?[ \\t]*+"
                    "([\\w.]++(?:-[\\w.]++)*+)?[*/)}> \\t-]*+$",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Markers markers = {0};
    g_regex_match_full(pattern, source->text, source->length, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start, opening;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        g_match_info_fetch_pos(match, 1, &opening, NULL);
        const char *name = owned(arena, g_match_info_fetch(match, 3));
        uint32_t line = span_line((Span){source, (uint32_t)start, (uint32_t)start});
        vec_push(arena, &markers, (Marker){opening < 0, name ? name : "", line});
    }
    return markers;
}

/* A named end closes the region of that name, and a bare one the innermost. */
static const Marker *find_end(const Markers *markers, const Marker *opening) {
    size_t depth = 0;
    for (const Marker *marker = opening + 1; marker < markers->items + markers->count; marker++) {
        if (!marker->closes)
            depth++;
        else if (*marker->name ? text_equal(marker->name, opening->name) : depth == 0)
            return marker;
        else if (depth)
            depth--;
    }
    return NULL;
}

static bool find_region(const Context *context, const Source *source, const Attribute *region,
                        LineRange *range) {
    Markers markers = find_markers(context->arena, source);
    Strings names = {0};
    const Marker *opening = NULL;
    for (size_t i = 0; i < markers.count; i++) {
        const Marker *marker = &markers.items[i];
        if (marker->closes)
            continue;
        vec_push(context->arena, &names, marker->name);
        if (!text_equal(marker->name, region->value))
            continue;
        if (opening) {
            report_error(context->diagnostics, region->span,
                         "'%s' marks the region '%s' twice, at lines %u and %u", source->path,
                         region->value, opening->line, marker->line);
            return false;
        }
        opening = marker;
    }
    const Marker *closing = opening ? find_end(&markers, opening) : NULL;
    if (closing) {
        *range = (LineRange){opening->line + 1, closing->line};
        return true;
    }
    Diagnostic *error =
        report_error(context->diagnostics, region->span,
                     opening ? "in '%s', the region '%s' never ends" : "'%s' has no region '%s'",
                     source->path, region->value);
    if (opening || !add_suggestion(error, region->value, names.items, names.count))
        add_hint(error, "put the comments 'region %s' and 'endregion' on lines of their own",
                 region->value);
    return false;
}

/* How much white space all lines that are not blank start with. */
static size_t shared_indent(const Source *source, LineRange range) {
    const char *model = NULL;
    size_t shared = 0;
    for (uint32_t number = range.first; number < range.end; number++) {
        const char *line = source->text + source_line(source, number).start;
        size_t indent = strspn(line, " \t");
        if (line[indent] == '\n')
            continue;
        if (!model) {
            model = line;
            shared = indent;
        }
        size_t same = 0;
        while (same < shared && line[same] == model[same])
            same++;
        shared = same;
    }
    return shared;
}

static void take_lines(Arena *arena, Node *block, const Source *source, LineRange range,
                       size_t indent) {
    Buffer text = {.arena = arena};
    Span *body = &block->as.code->body;
    *body = span_part(source_line(source, range.first), 0, 0);
    for (uint32_t number = range.first; number < range.end; number++) {
        Span line = span_part(source_line(source, number), indent, SIZE_MAX);
        buffer_add_bytes(&text, source->text + line.start, line.end - line.start);
        buffer_add_char(&text, '\n');
        body->end = line.end;
    }
    block->text = buffer_text(&text);
}

static const Source *read_included(const Context *context, const Attribute *include) {
    const char *path = path_resolve(context->arena, "", include->value);
    if (path)
        return world_source(context, path, include->span);
    add_hint(report_error(context->diagnostics, include->span,
                          "'%s' lies outside the book's folder", include->value),
             "include= starts from the book's folder, not from the chapter's");
    return NULL;
}

static const char *language_of(Arena *arena, const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return owned(arena, g_ascii_strdown(dot ? dot + 1 : name, -1));
}

bool include_load(const Context *context, Node *block) {
    if (block->as.code->included)
        return true;
    const Attribute *include = find_attribute(&block->attributes, "include");
    const Attribute *region = find_attribute(&block->attributes, "region");
    if (!include) {
        if (region)
            report_error(context->diagnostics, region->span,
                         "region= needs include= to name its file");
        return !region;
    }
    if (block->text[strspn(block->text, " \t\n")]) {
        add_hint(report_error(context->diagnostics, code_span(block, 0),
                              "a block with include= cannot have code of its own"),
                 "move this code to another block");
        return false;
    }
    const Source *source = read_included(context, include);
    if (!source)
        return false;
    bool last_line_is_empty = source->line_starts[source->line_count - 1] == source->length;
    LineRange range = {1, source->line_count + !last_line_is_empty};
    if (region && !find_region(context, source, region, &range))
        return false;
    take_lines(context->arena, block, source, range, region ? shared_indent(source, range) : 0);
    block->as.code->included = true;
    if (!*block->as.code->language)
        block->as.code->language = language_of(context->arena, source->path);
    return true;
}
