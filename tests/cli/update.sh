# shellcheck shell=bash
# shellcheck disable=SC2016 # backticks and dollars are Markdown here
# weft update.

# chapter_with SLOPE SHARE SMALL OUTPUT: as a Windows editor saves it.
chapter_with() {
    {
        printf '\xef\xbb\xbf'
        cat <<END
# Наклон

> \`\`\`c {.run}
> double a = 1.20625;
> printf("slope\\n\\n%g\\n", a);
> \`\`\`
>
> \`\`\`output
> slope  
$4
> \`\`\`

Это \`{c} a =>  $1\` и \$\`{c} a => $2\`\$,	а также \`{c} a => 1,2\`.  

| x |
|---|
| \`{c} a / 1e4 => $3\` |
END
    } | sed 's/$/\r/'
}

test_update_changes_only_what_is_outdated() {
    echo 'lang: ru' >book.yaml
    chapter_with '0,46' '46{,}3\%' '4,6 · 10⁻⁵' '> 0.4625' | chapter
    chapter_with '1,21' '120{,}6\%' '1,2 · 10⁻⁴' $'>\n> 1.20625' >expected.md
    chmod 640 chapters/one.md
    weft_passes update
    says 'one.md:13:16: note: updated `a` from 0,46 to 1,21' '- 0.4625' '+ 1.20625'
    same_files expected.md chapters/one.md
    equal "$(stat -c %a chapters/one.md)" 640
    weft_passes update
    does_not_say 'note: updated'
}

test_update_lists_what_only_the_author_can_mend() {
    chapter <<'END'
# Words

```c {.run}
double a = 3, zero = 0;
puts("```");
```

```output
```

It is `{c} a => 2`, [which is even]{holds="fmod(a, 2) == 0"}, and `{c} zero / zero => 1`.
END
    weft_fails update
    has chapters/one.md '`{c} a => 3`' '`{c} zero / zero => 1`' '````output'
    says 'one.md:12:21: error: the text says "which is even"' '`zero / zero` is NaN'
    does_not_say 'error: the output block'
}

test_update_keeps_a_symbolic_link() {
    printf '# One\n\n```c {.run}\nint a = 2;\n```\n\n`{c} a => 1`\n' | write drafts/one.md
    mkdir chapters
    ln -s ../drafts/one.md chapters/one.md
    weft_passes update
    has drafts/one.md '=> 2`'
    equal "$(readlink chapters/one.md)" ../drafts/one.md
}

test_update_writes_any_string_that_fits_on_a_line() {
    chapter <<'END'
# Strings

```c {.run}
const char *tick = "a`b", *last = "``x`", *arrow = "a => b", *bar = "a|b";
```

`{c} tick => old`, ``{c} tick => old``, `{c} last => old`, $`{c} tick => old`$, `{c} arrow => old`

| x | y |
|---|---|
| `{c} bar => old` | `{c} last => old` |
END
    weft_passes update
    has chapters/one.md '``{c} tick => a`b``, ``{c} tick => a`b``, ```{c} last => ``x` ```,'
    weft_passes check
    has "$STDOUT" '7 claimed'
}
