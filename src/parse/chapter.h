/* A chapter file into a Chapter: front matter, title and text. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

/* Never NULL. `lang` is a tag that weft knows, and holds unless the front matter gives another. */
Chapter *chapter_parse(const Context *context, const Source *source, const char *stem,
                       const char *lang);

/* The tag that a `lang` setting gives, or `otherwise`. One that weft does not know is an error. */
const char *lang_parse(const Context *context, const Yaml *setting, const char *otherwise);
