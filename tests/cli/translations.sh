# shellcheck shell=bash
# Translations share the original's code.

translated_book() {
    printf 'title: Halves\ntranslations:\n  ru: {title: Половины}\n' | write book.yaml
    chapter <<'END'
# One

```c {.run #setup}
double a = 0.5;
weft_row("t", 0, a);
```

It is `{c} a => 0.5`.

```lua {.figure #fig-a caption="A dot"}
plot.line{ data = "t" }
```
END
    chapter ru/one <<'END'
# Раз

```{.original #setup}
```

Это `{c} a => 0,5`, см. @fig-a.

```{.original caption="Точка"}
```
END
}

test_one_build_makes_every_language() {
    translated_book
    weft_passes build
    says '2 chapters, 1 program run'
    shows book/ru/one.html 'double a = 0.5;' 'Это 0,5, см. рис. 1.1.' Точка Половины
    prints book/ru/book.pdf 'Это 0,5' Содержание
    has book/one.html 'href="ru/one.html"'
    exists book/ru/results.tsv
    exists book/ru/figures/fig-a.svg
    weft_passes build --lang ru --to html -o only
    equal "$(ls only)" ru
    weft_exits 2 build --lang pt
}

test_a_changed_number_fails_in_the_translation_too() {
    translated_book
    sed -i 's/0\.5/0.7/' chapters/one.md
    weft_fails build
    says 'chapters/ru/one.md:6:'
    weft_passes update
    has chapters/ru/one.md '=> 0,7`'
}

test_a_translation_out_of_step_is_reported() {
    translated_book
    sed -i '1i ---\ntranslates: x\n---' chapters/ru/one.md
    weft_passes check
    sed -i "s/translates: x/$(grep -o "translates: [0-9a-f]\{8\}" "$STDERR")/" chapters/ru/one.md
    weft_passes check
    does_not_say 'out of step'
    echo 'Twice that is `{c} 2 * a`.' >>chapters/one.md
    weft_passes check
    says 'has changed since it was translated' 'chapters/ru/one.md lacks this expression'
    printf '\n```c {.run}\na = 1;\n```\n' >>chapters/one.md
    weft_fails check
    says 'out of step: this block is missing from chapters/ru/one.md'
    printf '\n```c {.run}\na = 1;\n```\n' >>chapters/ru/one.md
    weft_fails check
    says 'a translation cannot have code'
}

test_a_draft_keeps_a_translations_errors_to_it() {
    echo 'translations: [ru]' >book.yaml
    echo '# One' | chapter
    printf '# Раз\n\n@fig-x\n' | chapter ru/one
    weft_fails build --keep-going --to html
    has book/ru/one.html 'nothing has the label'
    lacks book/one.html 'nothing has the label'
}

test_a_translation_has_the_originals_exercises_and_solutions() {
    echo 'translations: [ru]' >book.yaml
    printf '::: %s\nText\n:::\n\n' exercise solution exercise | chapter
    printf '::: %s\nТекст\n:::\n\n' exercise решение exercise | chapter ru/one
    weft_fails build --profile student
    says 'chapters/one.md:5:1: error: out of step: chapters/ru/one.md lacks this solution'
    printf '::: %s\nТекст\n:::\n\n' exercise solution exercise solution | chapter ru/one
    weft_fails check
    says 'chapters/ru/one.md:13:1: error: out of step: chapters/one.md lacks this solution'
    printf '::: %s\nТекст\n:::\n\n' exercise solution exercise | chapter ru/one
    weft_passes check
}

test_drift_without_a_fingerprint_and_chapters_without_an_original_are_reported() {
    echo 'translations: [ru]' >book.yaml
    echo '# One' | chapter
    echo '# Раз' | chapter ru/one
    weft_passes check
    says "ru/one.md:1:1: note: without 'translates:'"
    echo '## More' >>chapters/one.md
    echo '# Два' | chapter ru/two
    weft_passes check
    says 'out of step: this chapter has 1 heading, and chapters/one.md has 2' \
        'chapters/ru/two.md is not part of the book'
}

test_a_translations_output_block_is_checked() {
    echo 'translations: [ru]' >book.yaml
    printf '```c {.run}\nputs("5");\n```\n' | chapter
    printf '```{.original}\n```\n\n```output\n7\n```\n' | chapter ru/one
    weft_fails check
    says 'chapters/ru/one.md:5:1: error: the output block (-) differs'
    weft_passes update
    equal "$(sed -n 5p chapters/ru/one.md)" 5
}

test_building_one_language_leaves_the_others_that_are_current() {
    echo 'translations: [ru, pt-BR]' >book.yaml
    echo '# One' | chapter
    echo '# Раз' | chapter ru/one
    echo '# Um' | chapter pt-BR/one
    weft_passes build --to html
    echo 'Ещё' >>chapters/ru/one.md
    weft_passes build --to html --lang ru
    echo 'Mais' >>chapters/pt-BR/one.md
    weft_passes build --to html --lang pt
    weft_passes build --to html --lang en
    weft_passes build --to html -o whole
    diff -r -x .weft-manifest whole book
    weft_passes build --to html --lang ru --profile student
    is_absent book/one.html
    lacks book/ru/one.html hreflang
}

test_links_cross_between_translated_and_untranslated_chapters() {
    echo 'translations: [ru]' >book.yaml
    printf '# A\n\n[to b](b.md#end) [in Russian](ru/book.pdf)\n' | chapter a
    printf '# B\n\n## End\n' | chapter b
    printf '# Б\n\n## Конец\n\n[к а](a.md)\n' | chapter ru/b
    weft_passes build
    has book/a.html 'href="b.html#end"' 'href="ru/book.pdf"'
    has book/ru/a.html 'href="b.html">to b' 'href="../ru/book.pdf"'
    has book/ru/b.html 'href="a.html">к а'
}
