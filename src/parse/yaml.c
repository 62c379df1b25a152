#include "parse/yaml.h"

#include "base/owned.h"
#include "base/text.h"

#include <string.h>
#include <yaml.h>

enum { DEEPEST_YAML = 32 };

typedef struct {
    const Context *context;
    Span span;
    yaml_parser_t parser;
    yaml_event_t event;
    bool failed;
} Reader;

/* libyaml counts columns in characters. */
static uint32_t offset_of(const Reader *reader, yaml_mark_t mark) {
    const Source *source = reader->span.source;
    Span line = source_line(source, span_line(reader->span) + (uint32_t)mark.line);
    const char *at = source->text + line.start;
    for (size_t i = 0; i < mark.column && at < source->text + line.end; i++)
        at = g_utf8_next_char(at);
    return MIN((uint32_t)(at - source->text), reader->span.end);
}

static Span span_between(const Reader *reader, yaml_mark_t start, yaml_mark_t end) {
    return (Span){reader->span.source, offset_of(reader, start), offset_of(reader, end)};
}

static bool advance(Reader *reader) {
    yaml_event_delete(&reader->event);
    if (!reader->failed && !yaml_parser_parse(&reader->parser, &reader->event)) {
        yaml_mark_t mark = reader->parser.problem_mark;
        Diagnostic *error =
            report_error(reader->context->diagnostics, span_between(reader, mark, mark),
                         "this is not valid YAML: %s", reader->parser.problem);
        add_hint(error, "indent with spaces, and put quotes around text that holds ': ' or '#'");
        reader->failed = true;
    }
    return !reader->failed;
}

static Yaml *read_value(Reader *reader, int depth);

static void read_entries(Reader *reader, Yaml *parent, int depth) {
    GHashTable *keys = string_map(reader->context->arena);
    Yaml **end = &parent->first;
    while (advance(reader) && reader->event.type != YAML_SEQUENCE_END_EVENT &&
           reader->event.type != YAML_MAPPING_END_EVENT) {
        Yaml *entry = read_value(reader, depth + 1);
        if (parent->kind == YAML_MAP && advance(reader)) {
            const Yaml *key = entry;
            entry = read_value(reader, depth + 1);
            entry->key = yaml_text(reader->context, key, "");
            entry->key_span = key->span;
            if (!g_hash_table_add(keys, (gpointer)entry->key))
                report_error(reader->context->diagnostics, key->span, "'%s' is set twice",
                             entry->key);
        }
        *end = entry;
        end = &entry->next;
    }
}

static Yaml *read_value(Reader *reader, int depth) {
    const yaml_event_t *event = &reader->event;
    Yaml *yaml = NEW(reader->context->arena, Yaml);
    yaml->span = span_between(reader, event->start_mark, event->end_mark);
    yaml->text = "";
    if (event->type == YAML_SCALAR_EVENT) {
        yaml->text = arena_strdup(reader->context->arena, (const char *)event->data.scalar.value);
    } else if (event->type == YAML_ALIAS_EVENT) {
        add_hint(report_error(reader->context->diagnostics, yaml->span,
                              "YAML aliases are not supported"),
                 "write the value out, or put it in quotes");
    } else if (depth > DEEPEST_YAML) {
        report_error(reader->context->diagnostics, yaml->span,
                     "settings are nested more than %d deep", DEEPEST_YAML);
        reader->failed = true;
    } else {
        yaml->kind = event->type == YAML_MAPPING_START_EVENT ? YAML_MAP : YAML_LIST;
        read_entries(reader, yaml, depth);
    }
    return yaml;
}

const Yaml *yaml_parse_map(const Context *context, Span span) {
    Reader reader = {.context = context, .span = span};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser,
                                 (const unsigned char *)span.source->text + span.start,
                                 span.end - span.start);
    const Yaml *yaml = NULL;
    while (advance(&reader) && reader.event.type != YAML_STREAM_END_EVENT) {
        if (reader.event.type != YAML_DOCUMENT_START_EVENT || !advance(&reader))
            continue;
        const Yaml *document = read_value(&reader, 0);
        if (!yaml)
            yaml = document;
        else if (document->first)
            report_error(context->diagnostics, document->span,
                         "these settings stand in a second YAML document; remove the '---' above");
    }
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return !reader.failed && yaml_is(context, yaml, YAML_MAP) ? yaml : NULL;
}

const Yaml *yaml_get(const Yaml *map, const char *key) {
    for (const Yaml *entry = map ? map->first : NULL; entry; entry = entry->next)
        if (entry->key && g_ascii_strcasecmp(entry->key, key) == 0)
            return entry;
    return NULL;
}

bool yaml_is(const Context *context, const Yaml *yaml, YamlKind kind) {
    static const char *const expected[] = {"a single value", "a list", "lines of 'name: value'"};
    if (!yaml || yaml->kind == kind)
        return yaml != NULL;
    bool left_empty = yaml->kind == YAML_TEXT && !*yaml->text;
    if (!left_empty)
        report_error(context->diagnostics, yaml->span, "expected %s here", expected[kind]);
    return false;
}

const char *yaml_text(const Context *context, const Yaml *yaml, const char *otherwise) {
    return yaml_is(context, yaml, YAML_TEXT) && *yaml->text ? yaml->text : otherwise;
}

void yaml_check_keys(const Context *context, const Yaml *map, const char *const *known,
                     size_t count) {
    for (const Yaml *entry = map ? map->first : NULL; entry; entry = entry->next) {
        if (!entry->key ||
            text_is_one_of(owned(context->arena, g_ascii_strdown(entry->key, -1)), known, count))
            continue;
        Diagnostic *error = report_error(context->diagnostics, entry->key_span,
                                         "there is no setting '%s'", entry->key);
        if (add_suggestion(error, entry->key, known, count))
            continue;
        Buffer names = {.arena = context->arena};
        for (size_t i = 0; i < count; i++)
            buffer_printf(&names, "%s%s", i ? ", " : "", known[i]);
        add_hint(error, "the settings here are %s", buffer_text(&names));
    }
}
