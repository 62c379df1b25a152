# shellcheck shell=bash
# Profiles, parameters and worksheets.

course() {
    chapter <<'END'
# One

```c {.run}
double rate = weft_param("rate", 0.5);
int total = 0;
<<count>>
```

Twice the rate is `{c} 2 * rate => 1.0`, and [it is small]{holds="rate < 1"}.

::: {.exercise}
```c {.run}
static int half(int n) {
    // BEGIN SOLUTION
    return n / 2 /* secretregion */;
    // END SOLUTION
}
```
:::

::: {.solution}
Secretword.

```c {#count}
total = 1; /* secretchunk */
```

```c {file=answer.h}
int secretfile;
```

```c {.run}
int secretcell = 31337;
```

`{c} secretcell`
:::

Half of ten is `{c} half(10)`.
END
}

test_students_get_no_solution_anywhere() {
    course
    weft_passes build --profile student
    pdftotext book/book.pdf book/book.txt
    if grep -rliE 'secret|31337' book; then fail "a solution leaked"; fi
    shows book/one.html 'Half of ten is 5.' '// your code goes here: count'
    has book/code/one.c '// your code goes here'
    is_absent book/results.tsv
    is_absent book/code/answer.h
}

test_a_student_build_removes_the_teachers_files() {
    course
    weft_passes build --profile teacher
    prints book/book.pdf 'Secretword. ' secretregion
    has book/code/one.c secretregion
    weft_passes build --profile student --to html
    if grep -rli secret book; then fail "a solution stayed"; fi
    is_absent book/book.pdf
}

test_by_default_starter_code_is_solved_in_the_solution() {
    course
    weft_passes build
    prints book/book.pdf 'Half of ten is 5.'
    grep -qE 'your code goes here.*Half of ten.*Solutions.*secretregion' "$SCRATCH/pdf.txt"
    has book/one.html '<details'
}

test_an_unclosed_solution_region_is_an_error() {
    printf '```c\n// BEGIN SOLUTION\nint x;\n```\n' | chapter
    weft_fails build
    says "one.md:2:4: error: no 'END SOLUTION' follows this"
}

test_parameters_regenerate_a_lesson() {
    course
    weft_passes build --to html
    cp book/results.tsv ledger
    weft_passes build --to html -P rate=0.263
    shows book/one.html 'Twice the rate is 0.5,'
    same_files ledger book/results.tsv
    weft_fails build -P rate=2
    says 'one.md:9:'
    weft_fails build -P rte=0.1
    says "no program reads the parameter 'rte'" "did you mean 'rate'?"
    printf 'params:\n  speed: 1\n' | write book.yaml
    weft_fails build
    says "book.yaml:2:10: error: no program reads the parameter 'speed'"
}

sheet() {
    printf '# One\n\n```c {file=twice.h}\nstatic int twice(int n) { return 2 * n; }\n```\n' | chapter
    write sheets/sums.md <<'END'
# Sums

```c {.run .hide}
#include "twice.h"
int n = (int)weft_param("seed", 1) + 10;
double scale = weft_param("scale", 1);
```

::: {.exercise}
Double `{c} n`, at scale `{c} scale`.
:::

::: {.solution}
It is `{c} twice(n)`.
:::
END
}

test_worksheets_vary_and_compile_once() {
    sheet
    printf '#!/bin/sh\necho >>"%s/calls"\nexec cc "$@"\n' "$PWD" | write counting-cc
    chmod +x counting-cc
    export CC=$PWD/counting-cc
    weft_passes sheets sheets/sums.md -n 1 --unconfined
    rm calls
    weft_passes sheets sheets/sums.md -n 3 --unconfined
    is_absent calls
    prints book/sheets/sums/02.pdf 'Variant 2' 'Double 12,'
    lacks "$SCRATCH/pdf.txt" 'It is'
    prints book/sheets/sums/key.pdf 'Answer key: Variant 3' 'It is 22.' 'It is 24.' 'It is 26.'
    qpdf --check book/sheets/sums/key.pdf
    weft_passes clean
    equal "$(find book -type f)" ''
}

test_a_class_list_reads_the_same_from_any_spreadsheet() {
    sheet
    printf 'name,email,scale\n"Aluna, Um",a@example.org,0.5\nУченик ../2,,2\n' | write plain.csv
    printf '\xef\xbb\xbfClass 1;;\r\n;;\r\n Name ;email;scale\r\nAluna, Um;a@example.org;0,5\r\n;;\r\nУченик\xc2\xa0../2;;2;\r\n' |
        write excel.csv
    weft_passes sheets sheets/sums.md --class plain.csv -o plain
    weft_passes sheets sheets/sums.md --class excel.csv -o excel
    same_files plain excel
    prints plain/01-aluna-um.pdf 'Aluna, Um' 'at scale 0.5.'
    exists plain/02-ученик-2.pdf
}

test_mistakes_in_a_class_list_name_their_line() {
    sheet
    printf 'A\nB\n' | write list.csv
    weft_fails sheets sheets/sums.md --class list.csv
    says 'list.csv:1:1: error: this class list has no column of names'
    printf 'name,scale\nA,1\nB, C,2\n' | write list.csv
    weft_fails sheets sheets/sums.md --class list.csv
    says 'list.csv:3:1: error: this row has more fields'
    printf 'name,scael\nA,1\n' | write list.csv
    weft_passes sheets sheets/sums.md --class list.csv
    says "list.csv:1:1: warning: no program reads the column 'scael'" "did you mean 'scale'?"
    weft_exits 2 sheets sheets/sums.md -n 2 -P seed=5
    says 'with -P seed, all variants would be the same'
    weft_fails sheets chapters/one.md -n 2
    says 'all variants of this sheet would be the same'
    weft_exits 2 sheets sheets/sums.md
}

test_a_solution_in_any_spelling_stays_from_students() {
    printf '::: {#sol-a}\nsecret\n:::\n\n::: {class="wide solution"}\nsecret\n:::\n' | chapter
    chapter two <<'END'
```c
// SOLUTION BEGIN
secret
// SOLUTION END
/* START_SOLUTION */
secret
/* END_SOLUTION */
end_solution = 1;
```
END
    weft_passes build --profile student --to html
    lacks book secret
    shows book/two.html 'end_solution = 1'
    printf '[a]{.solution}\n\n## B {.solution}\n\n```c {.solution}\n```\n\n<p class="solution">\n' | chapter
    weft_fails build --profile student
    says '1:1: error: this would reach the students' one.md:3:1: one.md:5:1: one.md:8:1:
}

test_a_ledger_beside_the_students_book_is_pointed_out() {
    echo '`{c} 1`' | chapter
    weft_passes build --to html
    weft_passes build --to html --profile student
    says 'warning: book/results.tsv is from the full book'
    weft_passes build --to html --profile student -o handout
    does_not_say warning
}

test_each_variant_is_explained_and_headings_may_have_capitals() {
    echo '`{c} weft_param("scale", 1)` apples' | write sheet.md
    printf 'Name,SCALE\nAnn,17\nBob,19\n' | write list.csv
    weft_passes sheets sheet.md --class list.csv --explain -o out
    says 'Ann: this program runs' 'Bob: this program runs'
    prints out/key.pdf '17 apples' '19 apples'
}

test_odd_labels_and_spacing_still_make_a_solution() {
    local opening space=$'\xc2\xa0' invisible=$'\xe2\x80\x8b'
    for opening in ' {#sol:a}' ' {#Sol-b}' ' {#sol_c}' ' {#solution-1}' "$space{.solution}" \
        " {.solution$space#d}" " {$invisible.solution}" " solution$space" \
        " {class=\"wide${space}solution\"}"; do
        printf ':::%s\nsecret\n:::%s\n\n' "$opening" "$space"
    done | chapter
    printf '::: {#solar}\nSun\n:::\n\n::: {.exercise #solution-set}\nFind it\n:::\n\n## B {%s}\n\n@sec-b\n' \
        "#sec-b$space.wide" >>chapters/one.md
    weft_passes build --profile student --to html
    lacks book secret
    shows book/one.html Sun 'Find it'
}

test_other_spellings_of_markers_are_blanked_and_comments_are_not() {
    chapter <<'END'
```c
// begin_solution
secret
// end_solution
// BEGIN_SOLUTION the first loop
secret
// END_SOLUTION the first loop
/* Solution start (part a) */
secret
/* Solution end (part a) */
# === Start of solution ===
secret
# Solution ends here.
// solution starts at zero
// start solution search from the left
// end_solution is one past the last
--solution_end;
*solution_start = n % SOLUTION_END; // solution end
kept
```
END
    weft_passes build --profile student --to html
    lacks book secret
    shows book/one.html 'at zero' 'from the left' 'past the last' '--solution_end;' 'n % SOL' kept
}

test_markers_that_cannot_be_blanked_are_refused() {
    printf -- '-- BEGIN SOLUTION\nplot.curve{math.sin, from = 0, to = 1}\n-- END SOLUTION\n' | write figures/a.lua
    {
        printf '<!-- BEGIN SOLUTION -->\n\n=== BEGIN SOLUTION ===\n\n![](../figures/a.lua)\n\n'
        printf '```lua {.figure}\n%s\n```\n\n<!-- a solution -->\n' "$(cat figures/a.lua)"
    } | chapter
    weft_fails build --profile student --to html
    equal "$(grep 'would reach the students' "$STDERR" | cut -d: -f2 | xargs)" '1 3 5 7'
    printf '// BEGN SOLUTION\nint x;\n// END SOLUTION\n' | write x.h
    printf '```c {.run}\n#include "x.h"\n```\n' | chapter
    weft_fails build --profile student --to html
    says "x.h', at line 3: no 'BEGIN SOLUTION'"
}

test_an_included_region_is_blanked_as_in_its_file() {
    printf '%s\n' '// region head' before '// BEGIN SOLUTION' '// region inner' secret '// endregion' \
        '// endregion' '// region tail' secret '// END SOLUTION' after '// endregion' \
        '// region free' outside '// endregion' | write x.c
    printf '```c {include=x.c region=%s}\n```\n\n' inner head tail free | chapter
    weft_passes build --profile student --to html
    lacks book secret
    shows book/one.html before after outside 'your code goes here'
}

test_students_do_not_see_what_a_blanked_cell_printed() {
    printf '```c {.run}\n// BEGIN SOLUTION\nputs("secret");\n// END SOLUTION\n```\n\n' | chapter
    printf '```c {.run expect=compile-error}\n// BEGIN SOLUTION\nsecret++;\n// END SOLUTION\n```\n\n' >>chapters/one.md
    printf '```c {.run}\nprintf("%%d", 111 * 111);\n```\n' >>chapters/one.md
    weft_passes build --profile student --to html
    lacks book secret
    shows book/one.html 12321
}

test_other_columns_and_a_closing_total_are_passed_over() {
    echo '`{c} weft_param("seed", 1) * weft_param("rate", 1)`' | write sheet.md
    printf 'No,Last name,First name,Seat,Speed,Date\n1,Sum,Ann,4,3,May\n,Total:,1\nAverage,,,4\n' | write list.csv
    weft_passes sheets sheet.md --class list.csv -o out
    does_not_say warning
    equal "$(echo out/*)" 'out/01-sum-ann.pdf out/key.pdf'
}

test_each_sheet_keeps_its_key_and_students_get_none() {
    sheet
    write sheets/ru/sums.md <sheets/sums.md
    weft_passes sheets sheets/sums.md -n 1
    weft_passes sheets sheets/ru/sums.md -n 1
    exists book/sheets/ru/sums/key.pdf
    weft_fails sheets sheets/ru/sums.md -n 2 -o book/sheets/sums
    says "key.pdf' is in the way, and is the work of 'weft sheets sheets/sums.md'"
    weft_fails build --profile student
    says 'the answer key book/sheets/ru/sums/key.pdf would lie' book/sheets/sums/key.pdf
    weft_passes clean
    equal "$(find book -type f)" ''
}

test_an_edited_page_with_solutions_is_not_left_for_students() {
    printf 'Ask\n\n\xc2\xa0::: solution\nSECRET\n:::\n' | chapter
    weft_passes build --to html --profile teacher
    echo '<!-- mine -->' >>book/one.html
    weft_fails build --to html --profile student
    says "one.html': it has been edited"
    has book/one.html mine
    rm book/one.html
    weft_passes build --to html --profile student
    lacks book SECRET
}

test_solutions_in_lettered_parts_do_not_reach_students() {
    chapter <<'END'
::: {.exercise}
(a) One

    ::: {.solution}
    SECRET
    :::

(b) Two

    ::: {.solution}
    SECRET
    :::
:::

```c
double x = 6.0 / 2;
// end of solution
```
END
    weft_passes build --to html --profile student
    lacks book SECRET
    shows book/one.html 'end of solution'
    printf 'Too far:\n\n    ::: solution\n    SECRET\n    :::\n' | chapter
    weft_fails build --to html --profile student
    says 'one.md:3:5: error: this would reach the students'
}
