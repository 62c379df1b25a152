# shellcheck shell=bash

# As a Windows editor saves it.
references() {
    echo 'bibliography: refs.bib' >>book.yaml
    { printf '\xef\xbb\xbf' && sed 's/$/\r/'; } >refs.bib <<'END'
@article{knuth84, author = {Knuth, Donald E.}, title = {Literate programming},
         journal = {The Computer Journal}, year = 1984}
@book{texbook, author = {Donald E. Knuth}, title = {The {\TeX}book}, year = 1984}
@book{mp:69, author = {Minsky, M. and Papert, S.}, title = {Perceptrons in $\mathbb{R}^n$}, year = 1969}
@misc{many, author = {{\'A}vila, A. and B, B. and C, C.}, title = {<script>}, year = 2001}
@misc{uncited, author = {Nobody}, title = {Unread}}
END
}

test_every_form_of_citation() {
    references
    chapter <<'END'
# One {#sec-one}

A [@knuth84]. B [see @mp:69, pp. 3--5; @many; @sec-one]. C @texbook. D [-@many].
E @someone and me@example.org.
END
    weft_passes build --to html
    shows book/one.html 'A (Knuth, 1984a).' 'B (see Minsky and Papert, 1969, pp. 3–5; Ávila et al., 2001; ' \
        'C Knuth (1984b).' 'D (2001).' 'E @someone and me@example.org.'
    has book/one.html 'href="bibliography.html#ref-knuth84"'
    has book/bibliography.html 'id="ref-knuth84"' '<math' '&lt;script&gt;'
    lacks book/bibliography.html Unread
    equal "$(grep -o 'id="ref-[a-z0-9-]*' book/bibliography.html | cut -c9- | xargs)" 'many knuth84 texbook mp-69'
}

test_citations_follow_the_language() {
    echo 'lang: ru' >book.yaml
    references
    echo '[@mp:69; @many]' | chapter
    weft_passes build --to html
    shows book/one.html '(Minsky и Papert, 1969; Ávila и др., 2001)'
    shows book/bibliography.html Литература
}

test_unknown_keys_are_errors() {
    echo 'See [@knuth48].' | chapter
    weft_fails check
    says "one.md:1:7: error: no work in the bibliography has the key 'knuth48'" 'bibliography: references.bib'
    references
    weft_fails check
    says "did you mean 'knuth84'?"
}

test_one_faulty_entry_does_not_hide_the_next() {
    echo 'bibliography: refs.bib' >book.yaml
    write refs.bib <<'END'
@book{a, title = {Open {brace,
@book{b, title = {B} year = 1}
@book{c, publisher = acm}
@book{c, title = {Again}}
END
    echo '[@a; @b; @c]' | chapter
    weft_fails check
    says "refs.bib:1:18: error: this '{' is never closed" "refs.bib:2:22: error: expected ',' or '}'" \
        "refs.bib:3:22: warning: no @string defines 'acm'" "refs.bib:4:7: warning: the key 'c' is already taken"
    does_not_say 'no work'
}

test_abbreviations_cannot_grow_without_limit() {
    echo 'bibliography: refs.bib' >book.yaml
    { echo '@string{a = {x}}' && yes '@string{a = a # a}' | head -n 60; } >refs.bib
    echo Text | chapter
    weft_fails check
    says 'over the limit of 64 MiB'
}

test_the_index_lists_terms_chunks_and_functions() {
    chapter <<'END'
# One

[Weights]{.index} and [bias]{.index}, and [bias]{.index} again.

## More

The [weights]{.index} [start at random]{index="weights!initial"} in each [época]{.index}.

```c {#forward}
double sigmoid(double u) { return u; }
int main(void) {}
```

```c {#secret .hide}
int hidden(void) {}
```
END
    weft_passes build --to html
    shows book/book-index.html 'bias, 1 época, 1.1 weights, 1, 1.1 – initial, 1.1' 'forward, 1.1' 'sigmoid, 1.1'
    lacks book/book-index.html secret '>hidden<' '>main<'
    local anchor count=0
    while read -r anchor; do
        equal "$(grep -o "id=\"$anchor\"" book/one.html | wc -l)" 1
        count=$((count + 1))
    done < <(grep -o 'locator" href="one.html#[^"]*' book/book-index.html | cut -d# -f2)
    equal $count 7
}

test_a_long_index_has_a_heading_for_each_letter() {
    echo 'lang: ru' >book.yaml
    { printf '[%s]{.index}\n' XOR ёж Ель 3D && printf '[вес %s]{.index}\n' {1..30}; } | chapter
    LC_ALL=C weft_passes build --to html
    equal "$(grep -o '<h2 id=[^<]*' book/book-index.html | cut -d'>' -f2 | xargs)" 'Знаки и числа В Е X'
}

test_no_empty_index_or_bibliography() {
    references
    echo 'Just words.' | chapter
    weft_passes build --to html
    is_absent book/book-index.html
    is_absent book/bibliography.html
    echo '[words]{index="a!"}' | chapter
    weft_fails check
    says 'one.md:1:1: error: this index entry is empty'
}

test_an_entry_copied_from_a_web_page_is_read() {
    echo 'bibliography: r.bib' >book.yaml
    echo '@book{k,~~author~=~{Ann Lee},~year~=~1984~}' | sed 's/~/\xc2\xa0/g' >r.bib
    echo '[@k]' | chapter
    weft_passes build --to html
    shows book/one.html '(Lee, 1984)'
}
