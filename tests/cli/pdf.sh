# shellcheck shell=bash
# The printed book. Layout is tested on a dump of where each word stands in the finished file.
# shellcheck disable=SC2016 # dollars and backticks in single quotes are Markdown or awk

# Builds the PDF, checks it, and writes `words`: page, left, top, right, bottom and text.
print_book() {
    weft_passes build --to pdf "$@"
    qpdf --check book/book.pdf >"$SCRATCH/qpdf.txt" 2>&1 || fail "$(cat "$SCRATCH/qpdf.txt")"
    pdftotext -bbox book/book.pdf - | awk -F'"' '
        /<page / { page++ }
        /<word / { gsub(/^>|<\/word>$/, "", $9); print page, $2, $4, $6, $8, $9 }' >words
}

# first_of FIELD WORD: that field of the first place where the word stands.
first_of() { awk -v word="$2" -v field="$1" '$6 == word { print $field; exit }' words; }
last_of() { awk -v word="$2" -v field="$1" '$6 == word { it = $field } END { print it }' words; }
page_of() { last_of 1 "$1"; }
holds() { awk "BEGIN { exit !($1) }" || fail "not so: $1"; }

# small_pages [CONTENTS_DEPTH]: the text area runs from 30 to 270 across and from 40 to 260 down.
small_pages() {
    write book.yaml <<END
title: Test
page:
  paper: 300pt x 300pt
  margins: {left: 30pt, right: 30pt, top: 40pt, bottom: 40pt}
  size: 10pt
  contents-depth: ${1:-0}
END
}

# Punctuation may hang 2 pt into the margin.
stays_on_small_pages() {
    awk '$2 < 29 || $4 > 272.5 || $3 < 2 || $5 > 298 { print; bad = 1 } END { exit bad }' words ||
        fail "words lie outside the text area"
}

sentences() {
    local i
    for ((i = 0; i < $1; i++)); do
        printf 'The quick brown fox jumps over a lazy dog and runs far away. '
    done
}

tall_picture() {
    write figures/tall.svg <<END
<svg xmlns="http://www.w3.org/2000/svg" width="100" height="$1"><rect width="100" height="$1"/></svg>
END
}

test_lines_are_justified() {
    small_pages
    printf '# One\n\n%s\n' "$(sentences 8)" | chapter
    print_book
    holds "$(awk '$1 == 2 && $4 > 269.5 && $4 < 272.5' words | wc -l) >= 7"
    stays_on_small_pages
}

test_words_are_hyphenated_in_each_language() {
    small_pages
    local lang text i
    for lang in en:internationalization pt:responsabilidades ru:последовательность; do
        text=${lang#*:}
        {
            printf -- '---\nlang: %s\n---\n# One\n\n' "${lang%:*}"
            for ((i = 0; i < 8; i++)); do printf '%s xx %s ' "$text" "$text"; done
        } | chapter
        print_book
        grep -q -- '-$' words || fail "nothing is hyphenated in $lang"
        equal "$(awk '$1 == 2 { printf "%s", $6 }' words | tr -d -- - | grep -o "$text" | wc -l)" 16
    done
    echo '  hyphenate: false' >>book.yaml
    print_book
    lacks words -
}

test_text_copies_out_as_typed() {
    chapter <<'END'
# Офис

An efficient office, affluent fjords; привет, ação.

```c
if (a != b)  // two spaces
    p->x >= 0;
```
END
    print_book
    prints book/book.pdf 'An efficient office, affluent fjords; привет, ação.' 'if (a != b)' 'p->x >= 0;'
    pdffonts book/book.pdf | awk 'NR > 2 && !/yes +yes +yes/ { exit 1 }' ||
        fail "a font is not an embedded subset with a Unicode map"
    pdfinfo -struct-text book/book.pdf >structure.txt
    has structure.txt '!= b)  // two spaces' '    p->x'
}

test_no_widow_orphan_or_stranded_heading() {
    small_pages
    local i
    {
        printf '# One\n\n'
        for ((i = 1; i <= 30; i++)); do
            printf '## Head%d\n\nFirst%d %s Last%d\n\n' "$i" "$i" "$(sentences $((2 + i % 7)))" "$i"
        done
    } | chapter
    print_book
    # The running heads lie above the text area.
    awk '$3 > 36' words >body && mv body words
    for ((i = 1; i <= 30; i++)); do
        equal "$(page_of "Head$i")" "$(page_of "First$i")"
        holds "$(first_of 3 "First$i") < 240 && $(first_of 3 "Last$i") > 50"
    done
}

test_footnote_stands_at_the_foot_of_its_page() {
    small_pages
    printf '# One\n\n%s\n\nCited here.[^a]\n\n%s\n\n[^a]: Remark.\n' "$(sentences 14)" "$(sentences 20)" |
        chapter
    print_book
    equal "$(page_of Remark.)" "$(page_of Cited)"
    holds "$(first_of 5 Remark.) > 255 && $(first_of 5 Remark.) < 262"
}

test_footnote_longer_than_a_page_runs_on() {
    small_pages
    printf '# One\n\nCited.[^a]\n\n[^a]: Begin %s Finish\n' "$(sentences 60)" | chapter
    print_book
    equal "$(page_of Begin)" 2
    holds "$(page_of Finish) > 3"
    equal "$(grep -c ' fox$' words)" 60
    stays_on_small_pages
}

test_figure_floats_past_text_but_not_past_a_heading() {
    small_pages
    tall_picture 170
    printf '# One\n\n%s\n\n![Caption](../figures/tall.svg){#fig-a}\n\nPasses.\n\n## Next\n\nText.\n' \
        "$(sentences 3)" | chapter
    print_book
    equal "$(page_of Passes.) $(page_of Caption)" '2 3'
    holds "$(page_of Next) > 3 || $(last_of 3 Next) > $(first_of 3 Caption)"
    pdfimages -list book/book.pdf | awk 'NR > 2 { exit 1 }' || fail "the SVG became pixels"
}

test_tall_figure_fits_its_page() {
    small_pages
    tall_picture 5000
    printf '# One\n\n![Caption](../figures/tall.svg){#fig-a}\n' | chapter
    print_book
    holds "$(first_of 5 Caption) < 262"
}

test_long_table_repeats_its_header_and_aligns_numbers() {
    small_pages
    {
        printf '# One\n\n| Name | Value |\n|---|---|\n'
        printf '| a | %s |\n' 1.5 1234.5 7.125 7
        printf '| row%d | 0.1 |\n' {1..40}
    } | chapter
    print_book
    equal "$(grep -c ' Value$' words)" $(($(page_of row40) - 1))
    holds "$(page_of row40) > 3"
    holds "($(first_of 4 1.5) - $(first_of 4 1234.5)) ^ 2 < 0.1"
    holds "($(first_of 2 7.125) - $(first_of 2 7)) ^ 2 < 0.1"
}

test_nothing_runs_off_the_page() {
    small_pages
    local long
    long=$(printf 'abcdefghij%.0s' {1..30})
    {
        printf '# One %s\n\n%s `%s` <https://example.org/%s>\n\n' "$long" "$long" "$long" "$long"
        printf '```c\nint %s = 1; /* Ending */\n```\n\n' "$long"
        printf '|%s\n|%s\n|%s\n\n' "$(printf ' wide%d |' {1..30})" "$(printf -- '-|%.0s' {1..30})" \
            "$(printf ' %d.5 |' {1..30})"
        printf '| a | b |\n|-|-|\n| %s Deepest | x |\n\n' "$(sentences 40)"
        printf '$$%s z$$\n\n' "$(printf 'x_{%d} + ' {1..60})"
        printf '> %.0s' {1..25}
        echo 'Innermost words of a quotation.'
    } | chapter
    print_book
    stays_on_small_pages
    has words Ending wide30 Deepest Innermost
}

test_long_listing_breaks_across_pages() {
    small_pages
    printf '# One\n\n```c\n%s\n```\n' "$(printf 'line%d();\n' {1..80})" | chapter
    print_book
    equal "$(grep -c ' line[0-9]*();$' words)" 80
    holds "$(page_of 'line80();') > 4"
    stays_on_small_pages
}

test_contents_give_true_page_numbers() {
    small_pages 2
    printf '# One\n\n%s\n\n## Middle\n\nText.\n' "$(sentences 40)" | chapter
    printf '# Two\n\nText.\n' | chapter two
    print_book
    local heading
    for heading in Middle Two; do
        pdftotext -f 2 -l 2 -layout book/book.pdf - |
            grep -qE "$heading +$(($(page_of $heading) - 2))\$" ||
            fail "the contents have the wrong page for $heading"
    done
}

test_file_has_outline_links_metadata_and_structure() {
    printf 'title: Título\nauthor: [Ann, Bob]\n' | write book.yaml
    chapter <<'END'
# Глава

See @sec-два, [the other](two.md) and [a site](<https://example.org/it's é>).[^a]

- item

[^a]: Note.
END
    printf '# Two\n\n## Раздел {#sec-два}\n\n| a |\n|-|\n| b |\n' | chapter two
    print_book
    pdfinfo book/book.pdf >info.txt
    has info.txt Título 'Ann, Bob' 'Tagged:          yes'
    lacks info.txt CreationDate
    pdfinfo -struct-text book/book.pdf >structure.txt
    has structure.txt H1 H2 LBody TH TD Note Link '"item"'
    qpdf --qdf --object-streams=disable book/book.pdf - | tr -d '\0' >objects.txt
    has objects.txt /Outlines '/URI (https://example.org/it%27s%20%C3%A9)'
    pdfinfo -dests book/book.pdf >destinations.txt
    has destinations.txt '"two"' '"two:sec-%D0%B4%D0%B2%D0%B0"'
    local name
    while read -r name; do
        has destinations.txt "\"$name\""
    done < <(grep -a '/Dest (' objects.txt | sed 's/.*(\(.*\)).*/\1/')
}

test_same_bytes_on_every_build() {
    local i
    for i in 1 2 3 4 5; do
        printf '# Chapter %d\n\n$x_%d$ *é* %s\n' "$i" "$i" "$(sentences 30)" | chapter "$i"
    done
    print_book -j 1
    mv book/book.pdf first.pdf
    rm -rf .weft book
    LANG=ru_RU.UTF-8 TZ=Asia/Tokyo print_book -j 4
    cmp first.pdf book/book.pdf
    SOURCE_DATE_EPOCH=86400 print_book
    pdfinfo -isodates book/book.pdf >info.txt
    has info.txt 1970-01-02T00:00:00
}

test_solutions_go_to_the_back_unless_for_the_teacher() {
    printf '# One\n\n::: {.exercise}\nQuestion.\n:::\n\n::: {.solution}\nAnswer.\n:::\n' | chapter
    printf '# Two\n\nLater.\n' | chapter two
    print_book
    holds "$(page_of Answer.) > $(page_of Later.)"
    prints book/book.pdf 'Solution on page 3' 'from page 1'
    print_book --profile teacher
    equal "$(page_of Answer.)" "$(page_of Question.)"
}

test_short_aside_goes_in_the_margin() {
    printf '# One\n\nRemarked.\n\n::: {.aside}\nMarginal.\n:::\n' | chapter
    print_book
    holds "$(first_of 2 Marginal.) > 460 && $(first_of 5 Marginal.) - $(first_of 5 Remarked.) < 3"
    printf 'page: {aside-width: 0pt}\n' | write book.yaml
    print_book
    holds "$(first_of 2 Marginal.) < 130 && $(first_of 3 Marginal.) > $(first_of 5 Remarked.)"
}

test_two_sides_mirror_margins_and_open_chapters_on_the_right() {
    printf 'page: {sides: 2, contents-depth: 0, indent: 0pt, margins: {left: 50pt, right: 150pt}}\n' |
        write book.yaml
    printf '# One\n\nRecto %s\n\nVerso\n' "$(sentences 90)" | chapter
    printf '# Two\n\nSecond\n' | chapter two
    print_book
    equal "$(page_of Recto) $(page_of Verso) $(page_of Second)" '3 4 5'
    holds "$(first_of 2 Recto) == 50 && int($(first_of 2 Verso) + 0.5) == 150"
}

test_raw_html_keeps_its_text() {
    chapter <<'END'
# One

<div class="x"><p>Kept <b>bold</b></p><!-- comment --><script>hidden()</script>
<table><tr><td>cell</td><td>next</td></tr></table></div>
END
    print_book
    prints book/book.pdf 'Kept bold' cell next
    lacks words comment hidden '&lt;'
    holds "$(first_of 3 cell) > $(first_of 3 Kept)"
}

test_missing_character_falls_back_or_is_reported() {
    printf '# One\n\nA ⊞ sign.\n\nUnassigned \xf1\x90\x80\x80 here.\n' | chapter
    print_book
    prints book/book.pdf '⊞'
    says 'chapters/one.md:5:' 'no installed font has the character U+50000'
    does_not_say 'U+229E'
}

test_wrong_page_settings_are_errors_at_their_line() {
    echo '# One' | chapter
    write book.yaml <<'END'
page:
  paper: a9
  size: 11
  margins: {left: 90%}
  colours: {link: blue}
  justfy: false
END
    weft_fails build --to pdf
    says "book.yaml:2:10: error: 'paper' must be" "book.yaml:3:9: error: 'size' must be a number and a unit" \
        "book.yaml:4:19: error: 'left' must be from" "book.yaml:5:19: error: 'link' must be a colour" justify
}

test_font_that_is_not_installed_is_refused() {
    echo 'Text' | chapter
    echo 'fonts: {text: No Such Font}' | write book.yaml
    weft_exits 2 build --to pdf
    says "the family 'No Such Font'"
}

test_figure_shrinks_a_little_rather_than_leave_a_gap() {
    small_pages
    tall_picture 150
    printf '# One\n\nText.\n\n![Caption](../figures/tall.svg){#fig-a}\n\n## Next\n\nText.\n' | chapter
    print_book
    equal "$(page_of Caption)" 2
}

test_same_picture_twice_on_a_page_with_language_and_alternative_text() {
    # One grey pixel.
    mkdir figures
    base64 -d >figures/dot.png <<<'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=='
    printf '# One\n\n![Я](../figures/dot.png)\n\n![B](../figures/dot.png)\n\n$$x$$\n' | chapter
    echo 'lang: pt-BR' | write book.yaml
    print_book
    # Later versions of Cairo compress the objects that these would be added to.
    pdfinfo book/book.pdf | grep -q 'cairo 1\.16' || return 0
    qpdf --json book/book.pdf >objects.json
    has objects.json '"/Lang": "u:pt-BR"' '"/Alt": "u:Я"' '"/Alt": "u:B"' '"/Alt": "u:x"'
}

test_index_and_chunk_references_give_page_numbers() {
    small_pages
    printf '# One\n\n```c {#part}\nint a;\n```\n\n%s\n' "$(sentences 30)" | chapter
    printf '# Two\n\n```c {file=whole.c}\n<<part>>\nint marker;\n```\n' | chapter two
    print_book
    local page=$(($(page_of 'marker;') - 1))
    holds "$page > 2"
    prints book/book.pdf "Used in whole.c (p. $page)" "whole.c, $page" 'part, 1'
}

test_no_ligature_hides_a_word_from_search() {
    printf '# One\n\nThe attic, often.\n' | chapter
    print_book
    qpdf --qdf book/book.pdf - | tr -d '\0' >objects.txt
    lacks objects.txt ActualText
}

test_draft_shows_each_error_in_place() {
    chapter <<'END'
# One

See @fig-none, [@nobody], `{c} undefined` and $\nosuch x$.

![Lost](../figures/none.png)
END
    weft_fails build --to pdf --keep-going
    qpdf --check book/book.pdf >/dev/null
    prints book/book.pdf fig-none '\nosuch x' Lost 'figures/none.png'
}

test_formula_of_many_lines_breaks_across_pages() {
    small_pages
    printf '# One\n\n$$\\begin{aligned}%s\\end{aligned}$$\n' \
        "$(printf '\\text{row%d} &= 1 \\\\ ' {1..40})" | chapter
    print_book
    holds "$(page_of row40) > $(page_of row1) + 1"
    holds "$(first_of 5 row40) - $(first_of 3 row40) > 9"
    stays_on_small_pages
}

# filler LINES: a paragraph of that many lines.
filler() {
    local i
    for ((i = 1; i < $1; i++)); do printf 'Filler\\\n'; done
    printf 'Filler\n\n'
}

test_short_cell_stays_with_its_output_wherever_it_falls() {
    small_pages
    local i
    {
        printf '# One\n\n'
        for ((i = 2; i <= 15; i++)); do
            filler "$i"
            printf 'Remark%d.\n\n```c {.run}\n// top%d\n%s\n' "$i" "$i" "$(printf '// %d\n' {1..4})"
            printf 'for (int i = 1; i <= 6; i++)\n    printf("out%d-%%d\\n", i);\n```\n\n' "$i"
        done
    } | chapter
    print_book
    for ((i = 2; i <= 15; i++)); do
        equal "$(page_of "top$i") $(page_of "out$i-6")" "$(page_of "Remark$i.") $(page_of "Remark$i.")"
    done
}

test_short_exercise_is_not_divided() {
    small_pages
    printf '# One\n\n%s\n\n::: {.exercise}\nFirst\n\n%s\n\nLast\n:::\n' "$(filler 6)" "$(filler 7)" | chapter
    print_book
    equal "$(page_of First) $(page_of Last)" '3 3'
}

test_chunk_names_have_angle_brackets_but_copy_out_as_typed() {
    printf '# One\n\n```c {#part}\nint a = 1 << 2;\n```\n\n```c {file=a.c}\n<<part>>\n```\n' | chapter
    print_book
    prints book/book.pdf '⟨part⟩ ≡' '<<part>>' '1 << 2;'
    # Six characters wide, where the typed form has eight.
    holds "$(first_of 4 '&lt;&lt;part&gt;&gt;') - $(first_of 2 '&lt;&lt;part&gt;&gt;') < 2.2 * ($(first_of 4 int) - $(first_of 2 int))"
}

test_hidden_cell_does_not_join_two_paragraphs() {
    printf '# One\n\nBefore.\n\n```c {.run .hide}\nint a = 1;\n```\n\nAfter.\n' | chapter
    print_book
    holds "$(first_of 2 After.) > $(first_of 2 Before.) + 10"
}

test_aside_stands_beside_the_block_before_it() {
    printf '# One\n\n- Listed\n- more\n\n::: {.aside}\nMarginal.\n:::\n\nFollowing.\n' | chapter
    print_book
    holds "($(first_of 5 Marginal.) - $(first_of 5 Listed)) ^ 2 < 9"
}

test_float_does_not_land_inside_a_frame() {
    small_pages
    tall_picture 150
    printf '# One\n\n%s\n\n![Caption](../figures/tall.svg){#fig-a}\n\n::: {.callout-note}\nFirst\n\n%s\n:::\n' \
        "$(filler 4)" "$(filler 30)" | chapter
    print_book
    holds "$(page_of First) * 1000 + $(first_of 3 First) > $(page_of Caption) * 1000 + $(first_of 3 Caption)"
}

# lab_with_columns LINES WORD...: a column of that many more lines under each word.
lab_with_columns() {
    local word
    printf '# One\n\n:::: {.lab}\n```c {.run .hide}\ndouble a = weft_param("a", 1);\n```\n\n'
    printf '[A]{.slider param=a min=0 max=2} `{c} a`\n\n::: {.side-by-side}\n'
    for word in "${@:2}"; do
        printf '::: {.column}\n%s\n\n%s\n:::\n' "$word" "$(filler "$1")"
    done
    printf ':::\n::::\n'
}

test_side_by_side_blocks_share_a_row_if_they_fit() {
    lab_with_columns 2 Left Right Third | chapter
    print_book
    holds "$(first_of 3 Left) == $(first_of 3 Right) && $(first_of 2 Right) > $(first_of 2 Left) + 150"
    holds "$(first_of 2 Third) == $(first_of 2 Left) && $(first_of 3 Third) > $(first_of 3 Left)"
    lab_with_columns 60 Left Right | chapter
    print_book
    holds "$(page_of Right) > $(page_of Left) && $(first_of 2 Right) == $(first_of 2 Left)"
}

test_contents_close_up_to_save_a_page() {
    printf '# One\n\n%s\n' "$(printf '## Head%d\n\nText.\n\n' {1..42})" | chapter
    print_book
    equal "$(first_of 1 Head42)" 2
}

# In one of these paragraphs, the first line would be fullest if it ended at the relation.
test_short_formula_is_not_divided() {
    small_pages
    local word
    {
        printf '# One\n\n'
        for word in m{,m,mm,mmm}{,mmmm,mmmmmmmm}; do
            printf '%s mmmmmmmmmmmmmmmmmm $L = 7777$ %s\n\n' "$word" "$(sentences 1)"
        done
    } | chapter
    print_book
    pdftotext -layout book/book.pdf lines.txt
    equal "$(grep -c '= *7777' lines.txt)" 12
}

test_raw_table_has_columns_and_raw_list_numbers() {
    chapter <<'END'
<div>Before<table><caption>Title</caption><tr><th>Name</th><th>Least</th><th>Most</th></tr>
<tr><td rowspan="2">both</td><td></td><td>high</td></tr>
<tr><td>low</td></tr><tr><td colspan="2">wide</td><td>last</td>
<tr><td colspan="3">A note under the table that is much longer than any of its columns</td></table>After</div>

<table><tr><td>outer<table><tr><td>inner</td></tr></table></td></tr></table>

<ol start="3"><li>three<ul><li>bullet</li></ul></li><li>four</li></ol>
END
    print_book
    prints book/book.pdf Before Title After outer inner '3. three • bullet 4. four'
    equal "$(first_of 2 high) $(first_of 2 last)" "$(first_of 2 Most) $(first_of 2 Most)"
    equal "$(first_of 2 low)" "$(first_of 2 Least)"
    holds "$(first_of 2 Least) - $(first_of 2 Name) < 100"
}

test_pictures_in_a_table_shrink_and_its_text_does_not() {
    small_pages
    write figures/wide.svg <<<'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900"/>'
    chapter <<'END'
| Narrow |
|---|
| plain |

| Wide | B | C |
|---|---|---|
| ![a](../figures/wide.svg) | ![b](../figures/wide.svg) | beside |
END
    print_book
    stays_on_small_pages
    holds "$(first_of 5 beside) - $(first_of 3 beside) > $(first_of 5 plain) - $(first_of 3 plain) - 0.1"
    holds "$(first_of 3 beside) - $(first_of 3 Wide) < 25"
}

# Each listing moves whole and leaves a gap, which the page before must not share in mid-paragraph.
test_page_that_ends_inside_a_paragraph_is_nearly_full() {
    small_pages
    local i j
    for ((i = 1; i <= 8; i++)); do
        for ((j = 0; j < i; j++)); do printf 'on\\\non\\\non\\\non\\\nstop\n\n'; done
        printf '```\n%s\n```\n\n' "$(printf 'code\n%.0s' {1..14})"
    done | chapter
    print_book
    awk '$3 > 36 && $5 < 262 { word[$1] = $6; foot[$1] = $5 }
        END { for (page in word) if (word[page] == "on") print foot[page] }' words | sort -n >feet
    holds "$(head -n 1 feet) > 260 - 3 * 13"
}
