# shellcheck shell=bash disable=SC2016 # the backquotes are Markdown
# What makes a program compile or run again, and what does not.

# shellcheck source=tests/cli/programs.bash
. "$ROOT/tests/cli/programs.bash"

# reruns COUNT REASON [ARGUMENT...]: so many programs run, for that reason.
reruns() {
    weft_passes build --to html --explain "${@:3}"
    equal "$(grep -c 'this program runs' "$STDERR")" "$1"
    says "$2"
}

# Any compiler or program needs a scratch folder, which cannot be made under this TMPDIR.
starts_no_process() {
    TMPDIR=/nonexistent weft_passes build --to html
}

test_each_ingredient_reruns_only_its_program() {
    write n.h <<<'#include "deeper/m.h"'
    write deeper/m.h <<<'#define M 1'
    write data/x.txt <<<1
    cell one <<<'#include "n.h"
assert(M);
printf("header %d\n", M);'
    cell two flags=-DF=1 <<<'printf("flag %d rate %g\n", F, weft_param("rate", 1));'
    cell three <<<'printf("file %c\n", fgetc(fopen("data/x.txt", "r")));'
    reruns 3 "no result"

    sed -i '1a\\nA new paragraph, which moves every line.' chapters/*.md
    starts_no_process

    write deeper/m.h <<<'#define M 2'
    reruns 1 "a header or source changed"
    write data/x.txt <<<2
    reruns 1 "its data changed"
    sed -i s/-DF=1/-DF=2/ chapters/two.md
    reruns 1 "its options changed"
    reruns 1 "a parameter that it reads changed" -P rate=2
    shows book/one.html "header 2"
    shows book/two.html "flag 2 rate 2"
    shows book/three.html "file 2"
    starts_no_process
    sed -i s/header/HEADER/ chapters/one.md
    reruns 1 "its code"
}

test_another_parameter_runs_but_does_not_compile() {
    write "$SCRATCH/compiler" <<END
#!/bin/sh
echo called >>"$SCRATCH/calls"
exec cc "\$@"
END
    chmod +x "$SCRATCH/compiler"
    cell one <<<'double rate = weft_param("rate", 0.5);'
    echo '`{c} rate => 0.50`' >>chapters/one.md
    export CC=$SCRATCH/compiler WEFT_UNCONFINED=1
    reruns 1 "no result"
    rm "$SCRATCH/calls"
    reruns 1 parameter -P rate=0.25
    shows book/one.html 0.25
    is_absent "$SCRATCH/calls"
    echo '# another version' >>"$SCRATCH/compiler"
    reruns 1 "the compiler changed"
    exists "$SCRATCH/calls"
    weft_fails check -P rate=fast
    says "one.md:4:" "the parameter 'rate' must be a number" "it is 'fast'"
}

test_an_installed_header_or_library_reruns_its_program() {
    local prefix=$SCRATCH/prefix
    write "$prefix/bin/cc" <<END
#!/bin/sh
exec /usr/bin/cc -I"$prefix/include" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" "\$@"
END
    chmod +x "$prefix/bin/cc"
    install_library() {
        cc -c -x c - -o "$SCRATCH/part.o" <<<"int part(void) { return $1; }"
        mkdir -p "$prefix/lib" && ar rc "$prefix/lib/libpart.a" "$SCRATCH/part.o"
    }
    install_library 1
    write "$prefix/include/part.h" <<<'int part(void); enum { PART = 1 };'
    cell one libs=part <<<'#include <part.h>
printf("parts %d %d\n", PART, part());'
    cell two <<<';'
    local -x CC=$prefix/bin/cc
    reruns 2 "no result"
    sed -i s/1/2/ "$prefix/include/part.h"
    reruns 1 "an installed header or library changed"
    install_library 3
    reruns 1 "an installed header or library changed"
    shows book/one.html "parts 2 3"

    # What those need in turn: a header, an archive that a linker script names, a shared library.
    install_shared() { cc -shared -x c - -o "$prefix/lib/libinner.so" <<<"int inner(void) { return $1; }"; }
    install_shared 5
    cc -shared -fpic -x c - -o "$prefix/lib/libouter.so" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" -linner \
        <<<'int inner(void); int outer(void) { return inner(); }'
    write "$prefix/lib/libboth.so" <<<"INPUT($prefix/lib/libpart.a $prefix/lib/libouter.so)"
    write "$prefix/include/both.h" <<<'#include <part.h>
int outer(void);'
    cell one libs=both <<<'#include <both.h>
printf("parts %d %d %d\n", PART, part(), outer());'
    local -x WEFT_UNCONFINED=1 # a confined program loads only the system's libraries
    reruns 2 "its code"
    sed -i s/2/4/ "$prefix/include/part.h"
    reruns 1 "an installed header or library changed"
    install_library 7
    reruns 1 "an installed header or library changed"
    install_shared 6
    reruns 1 "an installed header or library changed"
    shows book/one.html "parts 4 7 6"
}

test_a_cached_failure_follows_its_cell_and_the_cache_can_move() {
    mkdir first && cd first || return
    cell one expect=crash <<<'abort();'
    reruns 1 "no result"
    cd .. && mv first second && cd second || return
    sed -i '1a\\nMore.' chapters/one.md
    starts_no_process
    shows book/one.html "line 1: the program aborted"
}

test_clang_serves_as_the_compiler() {
    command -v clang >/dev/null || return 0
    export CC=clang
    cell one .optimised <<<'weft_row("t", 1, 2.5, "x");'
    echo '`{c} rand() >= 0 => 1`' >>chapters/one.md
    cell two .optimised <<<'int n = 1;
int m = missing;'
    cell three .optimised <<<'int elsewhere(void);
elsewhere();'
    weft_fails check
    says "three.md:4:1: error: 'elsewhere' is declared but never defined"
    says "two.md:5:9: error: use of undeclared identifier 'missing'"
    does_not_say one.md
}

test_after_any_change_the_book_is_that_of_a_clean_build() {
    picture() { echo "<svg xmlns='http://www.w3.org/2000/svg' width='$1' height='9'/>" | write figures/a.svg; }
    is_as_if_clean() {
        weft_passes build
        rm -rf "$SCRATCH/clean"
        mkdir "$SCRATCH/clean"
        cp -r chapters figures "$SCRATCH/clean"
        weft_passes build "$SCRATCH/clean"
        same_files book "$SCRATCH/clean/book"
    }
    printf '`{c} __VERSION__`\n\n![A](../figures/a.svg)\n' | chapter
    picture 10
    weft_passes build
    touch -r figures/a.svg "$SCRATCH/time"
    picture 90
    touch -r "$SCRATCH/time" figures/a.svg
    is_as_if_clean
    has book/figures/a.svg 90
    CC=clang is_as_if_clean
    shows book/one.html Clang
}
