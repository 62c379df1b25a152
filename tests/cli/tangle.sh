# shellcheck shell=bash
# shellcheck disable=SC2016 # backticks in these strings are Markdown

tangles() { weft_passes tangle -o out; }
refuses() { weft_fails tangle -o out; }

# holds FILE FORMAT: the tangled file is exactly what printf makes of FORMAT.
holds() {
    # shellcheck disable=SC2059
    printf "$2" | diff - "out/$1" || fail "out/$1 differs"
}

test_chunks_nest_append_and_keep_their_indentation() {
    chapter a <<'END'
```c {file=src/./main.c}
int f(void) {
    <<body>>
}
```

```{.c #body}
if (x) {
  <<inner>>

}
```
END
    chapter b <<'END'
```c
//| id: body
return 1 << (n >> 1);
```

```c {#inner .hide}
x = a <<b>> c;
```

```c {file=src/main.c}
/* end */
```
END
    tangles
    holds src/main.c 'int f(void) {\n    if (x) {\n      x = a <<b>> c;\n\n    }\n    return 1 << (n >> 1);\n}\n/* end */\n'
}

test_tabs_survive_lists_and_windows_line_ends() {
    printf '\xef\xbb\xbf- item\r\n\r\n  ```make {file="мой Makefile"}\r\n  all:\r\n  \t<<steps>> \r\n  ```\r\n\r\n> ```sh {#steps}\r\n> echo\ta\r\n> ```\r\n' | chapter
    tangles
    holds 'мой Makefile' 'all:\n\techo\ta\n'
}

test_a_named_file_takes_its_whole_chunk_once() {
    printf '```py {#m file=m.py}\na\n```\n```py {#m}\nb\n```\n```py {#m file=m.py}\nc\n```\n```py {file=n.py}\n<<m.py>>\n```\n' | chapter
    tangles
    holds m.py 'a\nb\nc\n'
    holds n.py 'a\nb\nc\n'
}

test_what_only_looks_like_a_reference_is_left_alone() {
    chapter <<'END'
````md
```c {file=inert.c}
<<nowhere>>
```
````

```elixir {file=a.ex}
<<1, 2>>
<<x::8>>
```

```text {file=b.txt .verbatim}
<<interface>>
```
END
    tangles
    holds a.ex '<<1, 2>>\n<<x::8>>\n'
    holds b.txt '<<interface>>\n'
    is_absent out/inert.c
}

test_unknown_names_and_cycles_are_all_reported() {
    chapter <<'END'
```c {file=a.c}
  <<forwrad>>
<<a>>
```

```c {#forward}
```

```c {#a}
<<b>>
```

```c {#b}
<<a>>
```
END
    refuses
    says "one.md:2:3: error: no chunk is named 'forwrad'" "did you mean 'forward'?" \
        "one.md:14:1: error: the chunk 'a' includes itself: a → b → a"
    is_absent out/a.c
}

test_a_misspelled_append_is_noticed() {
    printf '```c {file=a.c}\n<<forward>>\n```\n```c {#forward}\na\n```\n```c {#forwrad}\nb\n```\n' | chapter
    tangles
    says "one.md:7:1: warning: nothing uses the chunk 'forwrad'" "add to 'forward'"
}

test_files_cannot_leave_the_output() {
    printf '```c {file=%s}\nx\n```\n' ../up.c "$PWD/absolute.c" a/../../up.c .git/config folder/ a a/b | chapter
    refuses
    says "'../up.c': it lies outside" "absolute.c': it lies outside" "'a/../../up.c': it lies outside" \
        "never writes to .git" "names no file" "'a' is also a file"
    is_absent up.c
    is_absent absolute.c
}

# chain COUNT COPIES: a file made of chunks that each hold the next one COPIES times.
chain() {
    printf '```c {file=a.c}\n<<c1>>\n```\n'
    for ((i = 1; i < $1; i++)); do
        printf '```c {#c%d}\n' $i
        for ((j = 0; j < $2; j++)); do printf '<<c%d>>\n' $((i + 1)); done
        printf '```\n'
    done
    printf '```c {#c%d}\nx\n```\n' "$1"
}

test_expansion_has_limits() {
    chain 100 1 | chapter
    tangles
    holds a.c 'x\n'
    chain 5000 1 | chapter
    refuses
    says 'nested more than 100 deep'
    chain 90 2 | chapter
    refuses
    says 'one.md:1:1: error' 'over the limit of 2000000 lines'
}

test_include_takes_a_file_or_a_region() {
    printf '%s\r\n' 'void f(void) {' '    // region step' '    a();' '    /* region inner */' '      b();' \
        '    /* endregion */' '' '    // endregion' '    // ANCHOR: last' '    <<c>>' '    // ANCHOR_END: last' '}' |
        write lib/x.c
    printf 'no line end' | write lib/y.txt
    printf '```c {file=%s include=lib/x.c region=%s}\n```\n' a step b inner c last | chapter a
    printf '```{file=d include=lib/y.txt}\n```\n' | chapter b
    tangles
    holds a 'a();\n/* region inner */\n  b();\n/* endregion */\n\n'
    holds b 'b();\n'
    holds c '<<c>>\n'
    holds d 'no line end\n'
}

test_include_reports_each_fault() {
    echo secret >private.txt
    mkdir b && cd b || return
    printf '// region step\n// endregion\n// region open\n' | write lib/x.c
    ln -s ../../private.txt lib/link.c
    printf '```c {%s}\n```\n' 'include=lib/x.c region=setp' 'include=lib/x.c region=open' \
        include=lib/xx.c include=../private.txt include=lib/link.c region=step | chapter
    printf '```c {include=lib/x.c}\nmore\n```\n' | chapter two
    refuses
    says "has no region 'setp'" "did you mean 'step'?" "'open' never ends" "did you mean 'x.c'?" \
        "'../private.txt' lies outside" 'symbolic link leads outside' 'region= needs include=' \
        'two.md:2:1: error: a block with include= cannot have code'
}

test_a_reference_that_shares_its_line_is_pointed_out() {
    printf '```c {#step}\na++\n```\n\n```c {file=a.c}\n  <<step>>;\n<<other>>;\n```\n' | chapter
    weft_passes tangle -o out
    says "one.md:6:3: warning: this does not stand for the chunk 'step'"
    does_not_say other
}
