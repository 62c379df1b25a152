# shellcheck shell=bash disable=SC2016 # the backquotes are Markdown
# What the tests of running programs share.

# cell STEM [OPTIONS]: a chapter of one cell, whose code starts on line 4.
cell() {
    { printf '# Title\n\n```c {.run %s}\n' "${2:-}" && cat && echo '```'; } | chapter "$1"
}
