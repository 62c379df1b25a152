#include "script/filter_kinds.h"

#include "base/text.h"

const FilterKind filter_kinds[FILTER_KIND_COUNT] = {
    [NODE_DOCUMENT] = {"Document", CONTENT_DOCUMENT, .content = CONTENT_BLOCKS, .is_parsed = true},
    [NODE_HEADING] = {"Header", CONTENT_BLOCKS, .content = CONTENT_INLINES},
    [NODE_PARAGRAPH] = {"Para", CONTENT_BLOCKS, .content = CONTENT_INLINES},
    [NODE_QUOTE] = {"BlockQuote", CONTENT_BLOCKS, .content = CONTENT_BLOCKS},
    [NODE_LIST] = {"List", CONTENT_BLOCKS, .content = CONTENT_ITEMS},
    [NODE_ITEM] = {"Item", CONTENT_ITEMS, .content = CONTENT_BLOCKS},
    [NODE_RULE] = {"HorizontalRule", .place = CONTENT_BLOCKS},
    [NODE_CODE_BLOCK] = {"CodeBlock", CONTENT_BLOCKS, .has_caption = true, .is_parsed = true},
    [NODE_HTML_BLOCK] = {"RawBlock", CONTENT_BLOCKS, .content = CONTENT_INLINES, .is_parsed = true},
    [NODE_DIV] = {"Div", CONTENT_BLOCKS, .content = CONTENT_BLOCKS, .has_caption = true},
    [NODE_TABLE] = {"Table", CONTENT_BLOCKS, .content = CONTENT_ROWS, .has_caption = true},
    [NODE_ROW] = {"Row", CONTENT_ROWS, .content = CONTENT_CELLS},
    [NODE_CELL] = {"Cell", CONTENT_CELLS, .content = CONTENT_INLINES},
    [NODE_FIGURE] = {"Figure", CONTENT_BLOCKS, .has_caption = true, .is_parsed = true},
    [NODE_CAPTION] = {.content = CONTENT_INLINES},
    [NODE_TEXT] = {"Str", .place = CONTENT_INLINES},
    [NODE_SOFT_BREAK] = {"SoftBreak", .place = CONTENT_INLINES},
    [NODE_LINE_BREAK] = {"LineBreak", .place = CONTENT_INLINES},
    [NODE_EMPHASIS] = {"Emph", CONTENT_INLINES, .content = CONTENT_INLINES},
    [NODE_STRONG] = {"Strong", CONTENT_INLINES, .content = CONTENT_INLINES},
    [NODE_STRIKE] = {"Strikeout", CONTENT_INLINES, .content = CONTENT_INLINES},
    [NODE_CODE] = {"Code", .place = CONTENT_INLINES},
    [NODE_LINK] = {"Link", CONTENT_INLINES, .content = CONTENT_INLINES},
    [NODE_IMAGE] = {"Image", CONTENT_INLINES, .is_parsed = true},
    [NODE_SPAN] = {"Span", CONTENT_INLINES, .content = CONTENT_INLINES},
    [NODE_HTML_TAG] = {"RawInline", CONTENT_INLINES, .is_parsed = true},
    [NODE_FOOTNOTE] = {"Note", CONTENT_INLINES, .content = CONTENT_BLOCKS},
    [NODE_MATH] = {"Math", CONTENT_INLINES, .is_parsed = true},
    [NODE_VALUE] = {"Value", CONTENT_INLINES, .is_parsed = true},
    [NODE_REFERENCE] = {"Reference", CONTENT_INLINES, .is_parsed = true},
    [NODE_CITATION] = {"Cite", CONTENT_INLINES, .is_parsed = true},
};

const char *const alignment_names[] = {"default", "left", "center", "right", NULL};
const char *const task_names[] = {"none", "open", "done", NULL};

bool filter_kind_find(const char *tag, NodeKind *kind) {
    for (size_t i = 0; i < FILTER_KIND_COUNT; i++) {
        if (text_equal(filter_kinds[i].tag, tag)) {
            *kind = (NodeKind)i;
            return true;
        }
    }
    return false;
}

const char *filter_kind_nearest(const char *word) {
    const char *tags[FILTER_KIND_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < FILTER_KIND_COUNT; i++)
        if (filter_kinds[i].tag)
            tags[count++] = filter_kinds[i].tag;
    return text_nearest(word, tags, count);
}
