/* Reading YAML settings. Every function reports what is wrong at its place. */
#pragma once

#include "doc/yaml.h"
#include "world/world.h"

/* The map that `span` holds; NULL if it is empty or has an error. A repeated key is an error. */
const Yaml *yaml_parse_map(const Context *context, Span span);

/* The entry of a map, or NULL. `map` may be NULL. */
const Yaml *yaml_get(const Yaml *map, const char *key);

/* Whether `yaml` is there and of this kind. Another kind is an error; NULL is none. */
bool yaml_is(const Context *context, const Yaml *yaml, YamlKind kind);

/* The text of `yaml`, or `otherwise` if it is NULL, empty or not text. */
const char *yaml_text(const Context *context, const Yaml *yaml, const char *otherwise);

/* Reports each key of `map` that is not in `known`, with a suggestion. */
void yaml_check_keys(const Context *context, const Yaml *map, const char *const *known,
                     size_t count);
