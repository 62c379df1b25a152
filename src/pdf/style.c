#include "pdf/style.h"

#include "base/text.h"
#include "parse/yaml.h"
#include "world/embedded.h"

#include <glib.h>
#include <math.h>

#define MILLIMETRE (72 / 25.4f)

static const char *const setting_keys[] = {
    "paper",       "sides",          "margins", "aside-width",     "size",
    "line-height", "code-size",      "indent",  "paragraph-space", "justify",
    "hyphenate",   "contents-depth", "colours"};
static const char *const margin_keys[] = {"top", "bottom", "left", "right"};
static const char *const ink_keys[INK_COUNT] = {
    "text",  "muted",    "accent", "link",      "rule",    "panel",    "highlight",
    "error", "note",     "tip",    "important", "warning", "caution",  "keyword",
    "type",  "function", "number", "string",    "comment", "directive"};

static const struct {
    const char *name, *size;
} papers[] = {{"a4", "210mm x 297mm"},
              {"a5", "148mm x 210mm"},
              {"b5", "176mm x 250mm"},
              {"letter", "8.5in x 11in"},
              {"legal", "8.5in x 14in"}};

enum { LAYER_COUNT = 3 };

/* The same map in book.yaml, in the book's page.yaml and in the built-in one; any may be NULL. */
typedef struct {
    const Context *context;
    const Yaml *maps[LAYER_COUNT];
} Layers;

float length_parse(const char *text, float em, float percent_of) {
    const struct {
        const char *name;
        float points;
    } units[] = {{"pt", 1},  {"mm", MILLIMETRE},      {"cm", 10 * MILLIMETRE}, {"in", 72},
                 {"em", em}, {"%", percent_of / 100}, {"px", 0.75f},           {"", 0.75f}};
    char *unit;
    double number = g_ascii_strtod(text, &unit);
    if (unit == text || !(fabs(number) < 1e6))
        return NAN;
    unit += strspn(unit, " ");
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (text_equal(unit, units[i].name))
            return number * units[i].points;
    return NAN;
}

/* Reads a setting into `value`, or says what it must be. */
typedef const char *Reader(Arena *arena, const char *text, const void *rules, void *value);

/* Takes the first layer whose entry is right, and returns that entry. */
static const Yaml *read_setting(const Layers *layers, const char *key, Reader *reader,
                                const void *rules, void *value) {
    const Context *context = layers->context;
    for (size_t i = 0; i < LAYER_COUNT; i++) {
        const Yaml *entry = yaml_get(layers->maps[i], key);
        if (!yaml_is(context, entry, YAML_TEXT))
            continue;
        const char *expected = reader(context->arena, entry->text, rules, value);
        if (!expected)
            return entry;
        report_error(context->diagnostics, entry->span, "'%s' must be %s", key, expected);
    }
    return NULL;
}

typedef struct {
    float least, most, em, percent_of;
} LengthRules;

static const char *read_length(Arena *arena, const char *text, const void *data, void *value) {
    const LengthRules *rules = data;
    float length = length_parse(text, rules->em, rules->percent_of);
    if (isnan(length) || (length != 0 && g_ascii_isdigit(text[strlen(text) - 1])))
        return "a number and a unit: pt, mm, cm, in, em or %";
    if (length < rules->least || length > rules->most)
        return arena_printf(arena, "from %.0fpt to %.0fpt", rules->least, rules->most);
    *(float *)value = length;
    return NULL;
}

static float length_setting(const Layers *layers, const char *key, LengthRules rules) {
    float length = rules.least;
    read_setting(layers, key, read_length, &rules, &length);
    return length;
}

/* `choices` ends in NULL, and the value is an index into it. */
static const char *read_choice(Arena *arena, const char *text, const void *choices, void *value) {
    const char *const *names = choices;
    Buffer expected = {.arena = arena};
    for (int i = 0; names[i]; i++) {
        if (text_equal(text, names[i])) {
            *(int *)value = i;
            return NULL;
        }
        buffer_printf(&expected, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    }
    return buffer_text(&expected);
}

#define CHOICE_SETTING(layers, key, ...)                                                           \
    choice_setting(layers, key, (const char *const[]){__VA_ARGS__, NULL})

static int choice_setting(const Layers *layers, const char *key, const char *const *choices) {
    int index = 0;
    read_setting(layers, key, read_choice, choices, &index);
    return index;
}

static const char *read_ink(Arena *arena, const char *text, const void *rules, void *value) {
    (void)arena, (void)rules;
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return "a colour in quotes, such as \"#1d4f7c\"";
    *(Rgb *)value = RGB(strtoul(text + 1, NULL, 16));
    return NULL;
}

static const char *read_paper(Arena *arena, const char *text, const void *rules, void *value) {
    (void)rules;
    for (size_t i = 0; i < COUNT_OF(papers); i++)
        if (g_ascii_strcasecmp(text, papers[i].name) == 0)
            text = papers[i].size;
    const char *cross = strchr(text, 'x');
    const LengthRules sides = {70 * MILLIMETRE, 1200 * MILLIMETRE, NAN, NAN};
    PageStyle *style = value;
    if (!cross ||
        read_length(arena, text_trim(arena, text, cross - text), &sides, &style->paper_width) ||
        read_length(arena, cross + 1, &sides, &style->paper_height))
        return "a4, a5, b5, letter, legal, or a size such as 170mm x 240mm with sides from 70mm "
               "to 1200mm";
    return NULL;
}

/* The maps under `key`, or with a NULL key the layers themselves, checked for unknown keys. */
static Layers checked_layers(const Layers *layers, const char *key, const char *const *known,
                             size_t count) {
    Layers inner = {.context = layers->context};
    for (size_t i = 0; i < LAYER_COUNT; i++) {
        const Yaml *map = key ? yaml_get(layers->maps[i], key) : layers->maps[i];
        if (yaml_is(layers->context, map, YAML_MAP)) {
            inner.maps[i] = map;
            yaml_check_keys(layers->context, map, known, count);
        }
    }
    return inner;
}

static const Yaml *parse_source(const Context *context, const Source *source) {
    return source ? yaml_parse_map(context, (Span){source, 0, source->length}) : NULL;
}

static Layers load_layers(const Context *context, const Settings *settings) {
    const char *path = "templates/page.yaml";
    Layers layers = {
        context,
        {settings->page, parse_source(context, world_template(context, "page.yaml")),
         parse_source(context, source_new(context->arena, path, embedded_file(path)))}};
    return checked_layers(&layers, NULL, setting_keys, COUNT_OF(setting_keys));
}

/* Their limits leave the text at least 30% of the paper each way. */
static void load_margins(PageStyle *style, const Layers *layers) {
    Layers margins = checked_layers(layers, "margins", margin_keys, COUNT_OF(margin_keys));
    LengthRules across = {0, 0.35f * style->paper_width, style->size, style->paper_width};
    LengthRules down = {0, 0.35f * style->paper_height, style->size, style->paper_height};
    style->top = length_setting(&margins, "top", down);
    style->left = length_setting(&margins, "left", across);
    style->height = style->paper_height - style->top - length_setting(&margins, "bottom", down);
    style->width = style->paper_width - style->left - length_setting(&margins, "right", across);
    style->aside_width = length_setting(layers, "aside-width", across);
}

static void make_room_for_asides(PageStyle *style, bool has_asides) {
    const float outer_edge = 10 * MILLIMETRE, least_inner_margin = 18 * MILLIMETRE;
    style->aside_gap = 1.2f * style->size;
    float left =
        style->paper_width - outer_edge - style->aside_width - style->aside_gap - style->width;
    bool is_readable = style->aside_width >= 7.5f * style->size;
    if (has_asides && is_readable && left >= MIN(style->left, least_inner_margin))
        style->left = MIN(style->left, left);
    else
        style->aside_width = 0;
}

const PageStyle *page_style_load(const Context *context, const Settings *settings,
                                 bool has_asides) {
    PageStyle *style = NEW(context->arena, PageStyle);
    Layers layers = load_layers(context, settings);
    read_setting(&layers, "paper", read_paper, NULL, style);
    float em = style->size = length_setting(&layers, "size", (LengthRules){5, 36, NAN, NAN});
    style->line_height = length_setting(&layers, "line-height", (LengthRules){em, 3 * em, em, em});
    style->code_size = length_setting(&layers, "code-size", (LengthRules){3, 2 * em, em, em});
    style->indent = length_setting(&layers, "indent", (LengthRules){0, 5 * em, em, em});
    style->paragraph_space =
        length_setting(&layers, "paragraph-space", (LengthRules){0, 5 * em, em, em});
    style->two_sided = CHOICE_SETTING(&layers, "sides", "1", "2");
    style->justify = CHOICE_SETTING(&layers, "justify", "false", "true");
    style->hyphenate = CHOICE_SETTING(&layers, "hyphenate", "false", "true");
    style->contents_depth = CHOICE_SETTING(&layers, "contents-depth", "0", "1", "2", "3");
    load_margins(style, &layers);
    make_room_for_asides(style, has_asides);
    Layers inks = checked_layers(&layers, "colours", ink_keys, INK_COUNT);
    for (size_t i = 0; i < INK_COUNT; i++)
        read_setting(&inks, ink_keys[i], read_ink, NULL, &style->inks[i]);
    return style;
}
