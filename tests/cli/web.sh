# shellcheck shell=bash
# The files of the web book. What needs a browser is in tests/browser.

test_a_page_in_a_folder_reaches_the_rest() {
    chapter 'a b/c#d%' <<<'# Deep'
    chapter z <<<'# Last'
    write book.yaml <<<'chapters: ["chapters/a b/c#d%.md", chapters/z.md]'
    weft_passes build --to html
    has book/index.html 'href="a%20b/c%23d%25.html"'
    has 'book/a b/c#d%.html' 'href="../assets/book.css"' 'rel="next" href="../z.html"' \
        'rel="prev" href="../index.html"'
    lacks book/z.html 'rel="next"'
}

test_the_front_page_holds_the_index_chapter_and_the_contents() {
    write book.yaml <<<'title: "Tom & <Jerry>"'
    chapter index <<<$'# Preface\n\nWelcome.'
    chapter <<<$'# One\n\n## Inside'
    weft_passes build --to html
    has book/index.html '<h1>Tom &amp; &lt;Jerry&gt;</h1>' '>Preface</h2>' 'Welcome.' \
        'href="one.html#inside"'
    lacks book/index.html book.pdf
}

test_a_title_is_not_repeated_on_the_front_page() {
    chapter index <<<$'# Only\n\nWelcome.'
    weft_passes build --to html
    has book/index.html '<h1>Only</h1>'
    lacks book/index.html 'Only</h2>'
}

test_pages_link_to_the_pdf_when_there_is_one() {
    chapter part/x <<<'# One'
    write book.yaml <<<'chapters: [chapters/part/x.md]'
    weft_passes build
    has book/part/x.html 'href="../book.pdf"'
}

test_links_that_would_run_code_are_only_text() {
    chapter <<'END'
# Links

[first](javascript:alert(1)) [second](<JaVa&#9;Script:alert(1)>) [third](data:text/html,x)
[kept](https://example.org/?a=1&b="2") ![remote](https://example.org/x.png)
END
    weft_passes build
    pdfinfo -url book/book.pdf >links.txt
    has links.txt https://example.org/
    lacks links.txt alert text/html
    shows book/one.html 'first second third kept remote'
    has book/one.html 'href="https://example.org/?a=1&amp;b=&quot;2&quot;"' \
        'href="https://example.org/x.png"'
    lacks book/one.html 'alert' 'text/html' '<img'
}

test_what_a_program_prints_stays_text() {
    chapter <<'END'
# Output

```c {.run .hide}
puts("</pre><script>x</script> *stars*");
```

It says `{c} "\"><b>"`.
END
    weft_passes build --to html
    has book/one.html '&lt;/pre&gt;&lt;script&gt;x&lt;/script&gt; *stars*' '&quot;&gt;&lt;b&gt;'
    lacks book/one.html '<b>' 'puts'
    lacks book/assets/search.js '<script' 'puts'
}

test_raw_html_passes() {
    chapter <<'END'
# Raw

<details><summary>More &amp; more</summary>
<pre>one
  two</pre></details>

H<sub>2</sub>O
END
    weft_passes build --to html
    has book/one.html '<summary>More &amp; more</summary>' 'H<sub>2</sub>O'
    grep -qx '  two</pre></details>' book/one.html
}

test_columns_of_numbers_are_padded_to_the_decimal_mark() {
    chapter <<'END'
---
lang: ru
---
# Table

| a    | b    | c   |
|------|:-----|-----|
| 1,25 | 1,25 | да  |
| −3   | 3    | нет |
END
    weft_passes build --to html
    has book/one.html '<td class="numeric">1,25<' '<td class="numeric" style="--pad:5">−3<' \
        '<td>3<' '<td>да<'
}

test_a_template_or_a_style_can_be_replaced_or_added() {
    chapter <<<$'# One\n\nText.'
    write templates/page.html <<<'<title>{{ title }}</title><i>{{word:next}}</i>{{content}}'
    write templates/styles/colours.css <<<':root { --ink: navy; }'
    write templates/extra.css <<<'.mine { color: red; }'
    write templates/extra.js <<<'mine();'
    write templates/assets/logo.svg <<<'<svg/>'
    weft_passes build --to html
    has book/one.html '<title>One · One</title><i>Next</i><h1'
    has book/assets/book.css '--ink: navy' '.listing'
    lacks book/assets/book.css '--paper: light-dark'
    equal "$(grep . book/assets/book.css | tail -n 1)" '.mine { color: red; }'
    has book/assets/book.js 'mine();' 'function onReady'
    same_files templates/assets/logo.svg book/assets/logo.svg
}

test_faults_in_a_template_are_reported_at_their_line() {
    chapter <<<'# One'
    write templates/page.html <<'END'
<p>{{contnet}}</p>
{{zebra}} {{word:zebra}}
{{title
END
    weft_fails build --to html
    says "templates/page.html:1:4: error: unknown placeholder 'contnet'" "did you mean 'content'" \
        "templates/page.html:2:1: error: unknown placeholder 'zebra'" 'may use lang, root,' \
        "templates/page.html:2:11: error: unknown word 'zebra'" \
        "templates/page.html:3:1: error: this placeholder lacks its closing '}}'"
    is_absent book/one.html
}

test_fonts_are_subset_and_carry_their_notices() {
    chapter <<<'# One'
    weft_passes build --to html
    has book/assets/fonts/LICENCES.txt 'Linux Libertine' 'SIL Open Font License'
    is_absent book/assets/fonts/math.otf
    local latin
    latin=$(wc -c <book/assets/fonts/text.otf)
    [ "$latin" -lt 60000 ] || fail "the text font has $latin bytes"
    chapter <<<"# Один и \$x\$"
    weft_passes build --to html
    [ "$(wc -c <book/assets/fonts/text.otf)" -gt "$latin" ] || fail "no Cyrillic was added"
    has book/assets/fonts/LICENCES.txt 'GUST Font License'
}

test_the_contents_beside_a_page_do_not_grow_with_the_book() {
    for n in $(seq 101 180); do chapter "$n" <<<"# Title"; done
    weft_passes build --to html
    has book/index.html 101.html 140.html 180.html
    has book/140.html 125.html 155.html 'index.html#weft-contents'
    lacks book/140.html 124.html 156.html
    has book/101.html 131.html
    has book/180.html 152.html
}

test_pages_do_not_depend_on_the_number_of_threads() {
    cp -r "$ROOT/tests/browser/sample/." .
    weft_passes build --to html -j 1 -o one
    weft_passes build --to html -j 4 -o four
    same_files one four
}

test_a_draft_shows_each_error_in_place() {
    chapter <<<$'# One\n\nSee @fig-nothing.\n\nAfter.'
    weft_fails build --to html --keep-going
    grep -q 'class="problem".*fig-nothing' book/one.html
    shows book/one.html 'After.'
}

test_search_text_keeps_the_meaning_of_a_formula() {
    chapter <<'END'
# One

So $\frac{1}{2} x^{n+1} = \sqrt{\alpha}$ holds.
END
    weft_passes build --to html
    has book/assets/search.js 'So (1/2)x^(n+1) = √α holds.'
}

test_solutions_are_folded_except_for_teachers() {
    chapter <<'END'
# One

::: {.exercise}
Ask.
:::

Between.

::: {.solution}
Answer.
:::
END
    weft_passes build --to html
    grep -q '<details[^>]*class="solution">' book/one.html
    shows book/one.html 'Solution Exercise 1.1 Answer.'
    weft_passes build --to html --profile teacher
    has book/one.html 'class="solution" open>'
}

test_the_language_switch_keeps_the_chapter() {
    write book.yaml <<<'translations: [ru]'
    chapter <<<'# One'
    chapter ru/one <<<'# Один'
    weft_passes build --to html
    has book/one.html 'href="ru/one.html" lang="ru"' 'Русский'
    has book/ru/one.html 'href="../one.html" lang="en"' '<html lang="ru">' 'Перейти к тексту'
    has book/ru/index.html 'href="../index.html" lang="en"'
}

test_a_style_that_a_font_lacks_is_left_to_the_browser() {
    write book.yaml <<<'fonts: {text: TeX Gyre Termes Math}'
    chapter <<<'# One'
    weft_passes build --to html
    exists book/assets/fonts/text.otf
    lacks book/assets/book.css text-italic text-bold
}

test_the_contents_leave_out_the_headings_of_the_index() {
    cp -r "$ROOT/tests/browser/sample/." .
    weft_passes build --to html
    has book/book-index.html '<h2'
    has book/index.html 'href="book-index.html"'
    lacks book/index.html 'book-index.html#'
}

test_the_contents_leave_out_the_letters_of_the_index() {
    chapter <<<$'# One\n\n## Fruit\n\n[Apples]{.index} and [zucchini]{.index}.'
    weft_passes build --to html
    shows book/book-index.html Apples zucchini
    has book/index.html 'href="book-index.html"' 'one.html#fruit'
    lacks book/index.html 'book-index.html#'
    lacks book/book-index.html 'class="sections"'
}
