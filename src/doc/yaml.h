/* A YAML document with the place of each part. parse/yaml.h reads one. */
#pragma once

#include "base/source.h"

typedef enum { YAML_TEXT, YAML_LIST, YAML_MAP } YamlKind;

typedef struct Yaml {
    YamlKind kind;
    Span span;
    const char *text; /* of YAML_TEXT */
    const char *key;  /* if the parent is a map */
    Span key_span;
    struct Yaml *first, *next;
} Yaml;
