#include "parse/mask.h"

#include "base/text.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* As wide as the label, or as the usual indent if that is less, so that the item's other lines
 * still belong to it. */
static int bullet_length(const Mask *mask) {
    if (mask->kind != MASK_ITEM_LABEL)
        return mask->is_box_head ? 4 : 0;
    const char *label = mask->span.source->text + mask->span.start;
    return (int)MIN(g_utf8_strlen(label, mask->span.end - mask->span.start), 4);
}

Masked masks_apply(Arena *arena, Span span, Masks masks) {
    Buffer out = {.arena = arena};
    uint32_t copied = span.start;
    for (size_t i = 0; i < masks.count; i++) {
        Mask *mask = &masks.items[i];
        buffer_add_bytes(&out, span.source->text + copied, mask->span.start - copied);
        mask->masked_start = (uint32_t)out.length;
        if (mask->needs_blank_line) {
            uint32_t line = source_line(span.source, span_line(mask->span)).start;
            buffer_printf(&out, "\n%.*s", (int)(mask->span.start - line), span.source->text + line);
        }
        buffer_add_bytes(&out, "+   ", bullet_length(mask));
        buffer_printf(
            &out, mask->kind == MASK_DIV_FENCE ? "<?" MASK_START "%zu}?>" : MASK_START "%zu}", i);
        mask->masked_end = (uint32_t)out.length;
        copied = mask->span.end;
    }
    buffer_add_bytes(&out, span.source->text + copied, span.end - copied);
    return (Masked){span, source_new(arena, span.source->path, buffer_bytes(&out)), masks};
}

Mask *mask_at(const Masked *masked, const char *text, const char **after) {
    bool wrapped = text_starts_with(text, "<?");
    const char *token = wrapped ? text + 2 : text;
    if (!text_starts_with(token, MASK_START))
        return NULL;
    char *end;
    size_t index = strtoul(token + strlen(MASK_START), &end, 10);
    if (index >= masked->masks.count || !text_starts_with(end, wrapped ? "}?>" : "}"))
        return NULL;
    Mask *mask = &masked->masks.items[index];
    if (wrapped != (mask->kind == MASK_DIV_FENCE))
        return NULL;
    *after = end + (wrapped ? 3 : 1);
    mask->used = true;
    return mask;
}

const char *unmask(Arena *arena, const Masked *masked, const char *text) {
    if (!strstr(text, MASK_START))
        return arena_strdup(arena, text);
    Buffer out = {.arena = arena};
    while (*text) {
        const Mask *mask = mask_at(masked, text, &text);
        if (!mask) {
            buffer_add_char(&out, *text++);
            continue;
        }
        buffer_truncate(&out, out.length - MIN(out.length, (size_t)bullet_length(mask)));
        buffer_add(&out, span_text(arena, mask->span));
    }
    return buffer_text(&out);
}

static uint32_t unmasked_offset(const Masked *masked, uint32_t offset) {
    size_t low = 0, high = masked->masks.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (masked->masks.items[middle].masked_start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return masked->original.start + offset;
    const Mask *mask = &masked->masks.items[low - 1];
    return offset < mask->masked_end ? mask->span.start
                                     : mask->span.end + (offset - mask->masked_end);
}

Span unmasked_span(const Masked *masked, uint32_t start, uint32_t end) {
    end = end < masked->source->length ? end : masked->source->length;
    return (Span){masked->original.source, unmasked_offset(masked, start < end ? start : end),
                  unmasked_offset(masked, end)};
}
