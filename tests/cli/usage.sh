# shellcheck shell=bash
# Commands, options and exit statuses.

test_help_and_version() {
    weft_passes --help
    has "$STDOUT" 'build  [DIR]' 'Exit status'
    weft_passes build --help
    has "$STDOUT" '--keep-going' '-P, --param NAME=VALUE'
    lacks "$STDOUT" '--port'
    weft_passes --version
    grep -qE '^weft [0-9]+\.[0-9]+\.[0-9]+$' "$STDOUT"
}

test_wrong_usage_gives_status_2() {
    weft_exits 2
    weft_exits 2 biuld
    says "did you mean 'build'?"
    weft_exits 2 build --keep-gong
    says "did you mean '--keep-going'?"
    weft_exits 2 build --to docx
    says "html, pdf or png, not 'docx'"
    weft_exits 2 build -j 0
    weft_exits 2 build -P rate
    weft_exits 2 build --profile pupil
    weft_exits 2 build a b
    weft_exits 2 build missing
    says "'missing' does not exist"
    weft_exits 2 build
    says 'there is no book here'
    equal "$(ls -A)" ''
}

test_a_new_book_builds_and_its_tip_is_true() {
    weft_passes new 'my книга'
    weft_passes build 'my книга'
    says '1 chapter, 1 program run'
    shows 'my книга/book/01-roots.html' 'or 1.414 for short'
    prints 'my книга/book/book.pdf' '1.4142135624'
    weft_passes check --strict 'my книга'
    sed -i 's/n = 2/n = 3/' 'my книга/chapters/01-roots.md'
    weft_fails build 'my книга'
    says '2 errors'
}

test_new_overwrites_nothing() {
    echo mine | write demo/book.yaml
    weft_exits 2 new demo
    equal "$(ls -A demo) $(cat demo/book.yaml)" 'book.yaml mine'
}

test_one_build_reports_every_kind_of_error() {
    chapter a <<'END'
# A

```c {.run}
int x = 2;
```

It is `{c} x => 3`; see @fig-none and $\alhpa$.

```lua {.figure}
error("stop")
```
END
    printf '# B\n\n```c {.run}\nint y = z;\n```\n' | chapter b
    printf '# C\n\n```c {.run}\n<<nothing>>\n```\n' | chapter c
    weft_fails build
    says chapters/a.md:7:{17,25,40}: chapters/a.md:10: chapters/b.md:4:9: chapters/c.md:4:1: '6 errors'
    is_absent book
}
