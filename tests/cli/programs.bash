# shellcheck shell=bash disable=SC2016 # the backquotes are Markdown
# What the tests of running programs share.

# cell STEM [OPTIONS]: a chapter of one cell, whose code starts on line 4.
cell() {
    { printf '# Title\n\n```c {.run %s}\n' "${2:-}" && cat && echo '```'; } | chapter "$1"
}

# Those of gcc and clang that are installed with their sanitizers.
compilers() {
    for compiler in gcc clang; do
        ! $compiler -fsanitize=address -x c - -o "$SCRATCH/probe" <<<'int main(void) {}' 2>/dev/null ||
            echo $compiler
    done
}
