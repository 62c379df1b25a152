#include "draw/legend.h"

#include "base/text.h"

static const double ROW_HEIGHT = 13, SAMPLE_GAP = 4, ENTRY_GAP = 13;

LegendEntry *legend_find(const Legend *legend, const char *text) {
    for (size_t i = 0; text && i < legend->entries.count; i++)
        if (text_equal(legend->entries.items[i].label.text, text))
            return &legend->entries.items[i];
    return NULL;
}

void legend_add(Sketch *sketch, Legend *legend, const char *text, size_t series, unsigned samples,
                Style style) {
    if (!text || !*text)
        return;
    LegendEntry *entry = legend_find(legend, text);
    if (!entry) {
        vec_push(sketch->arena, &legend->entries,
                 (LegendEntry){sketch_label(sketch, text, LABEL_SIZE), .series = series});
        entry = &vec_last(&legend->entries);
    }
    entry->samples |= samples;
    if (samples & SAMPLE_LINE)
        entry->line = style;
    if (samples & SAMPLE_MARKER)
        entry->marker = style;
    if (samples & SAMPLE_SWATCH)
        entry->swatch = style;
}

static bool is_shown(const Legend *legend, const LegendEntry *entry) {
    return legend->position != LEGEND_NONE && entry->samples;
}

static double sample_width(const Legend *legend, const LegendEntry *entry) {
    if (entry->samples & SAMPLE_LINE || legend->position == LEGEND_RIGHT)
        return 19;
    return entry->samples & SAMPLE_SWATCH ? 11 : 7;
}

void legend_arrange(Legend *legend, double width) {
    double row_height = ROW_HEIGHT;
    for (size_t i = 0; i < legend->entries.count; i++)
        row_height = fmax(row_height, label_height(&legend->entries.items[i].label) + 4);
    Point pen = {0, row_height / 2};
    legend->width = legend->height = 0;
    for (size_t i = 0; i < legend->entries.count; i++) {
        LegendEntry *entry = &legend->entries.items[i];
        if (!is_shown(legend, entry))
            continue;
        double entry_width = sample_width(legend, entry) + SAMPLE_GAP + entry->label.width;
        if (pen.x > 0 && (legend->position == LEGEND_RIGHT || pen.x + entry_width > width))
            pen = (Point){0, pen.y + row_height};
        entry->place = pen;
        legend->width = fmax(legend->width, pen.x + entry_width);
        legend->height = pen.y + row_height / 2;
        pen.x += entry_width + ENTRY_GAP;
    }
}

static void paint_swatch(Sketch *sketch, Rect box, Style style) {
    Path lines = {0};
    path_add_hatch(sketch->arena, &lines, box, style.hatch);
    sketch_rect(sketch, box, style.colour);
    sketch_hatch(sketch, lines, style.colour);
}

void legend_paint(Sketch *sketch, const Legend *legend, Point corner) {
    for (size_t i = 0; i < legend->entries.count; i++) {
        const LegendEntry *entry = &legend->entries.items[i];
        if (!is_shown(legend, entry))
            continue;
        double left = corner.x + entry->place.x, right = left + sample_width(legend, entry);
        Point centre = {(left + right) / 2, corner.y + entry->place.y};
        Rect box = rect_grown((Rect){centre.x, centre.y, centre.x, centre.y},
                              entry->samples == SAMPLE_SWATCH ? 4.5 : 5.5);
        Style marker = entry->marker;
        marker.marker_size = 6;
        if (entry->samples & SAMPLE_SWATCH)
            paint_swatch(sketch, box, entry->swatch);
        if (entry->samples & SAMPLE_LINE)
            sketch_segment(sketch, (Point){left + 1, centre.y}, (Point){right - 1, centre.y},
                           style_stroke(entry->line));
        if (entry->samples & SAMPLE_MARKER)
            sketch_markers(sketch, &centre, 1, marker, box);
        sketch_text(sketch, entry->label, (Point){right + SAMPLE_GAP, centre.y}, (Point){0, 0.5}, 0,
                    INK);
    }
}
