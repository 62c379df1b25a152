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
    weft_fails sheets sheets/sums.md --class list.csv
    says "did you mean 'scale'?"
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
