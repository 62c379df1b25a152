# shellcheck shell=bash
# shellcheck disable=SC2016 # backticks and dollars are Markdown here
# The ledger, book/results.tsv.

small_book() {
    chapter <<'END'
# Ledger

```c {.run #start}
double a = 0.5;
printf("a\t%g\n\nend\n", a);
```

First `{c} a`, [which is positive]{holds="a > 0"}.

```c {.run}
a /= -3;
puts("done");
```

Then `{c} a`, or `{c} a => -0.2`.
END
}

# Books keep their ledgers for years: this fixture must never be changed.
test_a_ledger_of_format_1_is_read() {
    small_book
    write book/results.tsv <"$ROOT/tests/fixtures/ledger-1.tsv"
    weft_passes check
    sed -i '1s/^/\xef\xbb\xbf/; s/\t*$/\r/' book/results.tsv
    weft_passes check
    sed -i 's/166667/166668/' book/results.tsv
    weft_fails check
    says 'one.md:15:6: error: `a` is now −0.166667, but the ledger has −0.166668'
}

test_only_printed_changes_reach_the_ledger() {
    small_book
    weft_passes build --to html
    same_files book/results.tsv "$ROOT/tests/fixtures/ledger-1.tsv"
    sed -i 's/^First `{c} a`/More words.\n\nAt first $`{c} a`$/; s/a \/= -3/a \/= -3.000000000001/' \
        chapters/one.md
    weft_passes check
    weft_passes build --to html
    same_files book/results.tsv "$ROOT/tests/fixtures/ledger-1.tsv"
}

test_check_fails_until_a_build_records_the_change() {
    small_book
    weft_passes build --to html
    sed -i 's/a = 0.5/a = 0.6/' chapters/one.md
    weft_fails check
    says 'one.md:3:1: error: a line of' 'one.md:8:7: error: `a` is now 0.6, but the ledger has 0.5'
    weft_passes build --to html
    says 'one.md:8:7: note: `a` is now 0.6, but the ledger had 0.5'
    weft_passes check
}

test_an_added_or_removed_number_is_the_only_difference() {
    small_book
    weft_passes build --to html
    sed -i 's/^First `{c} a`/First `{c} a * 2`/' chapters/one.md
    weft_fails check
    says '`a * 2` is 1, which is not in the ledger' '`a` was 0.5, and is no longer in the book'
    equal "$(grep -c ': error:' "$STDERR")" 2
}

test_a_later_format_is_refused_and_kept() {
    small_book
    printf '# weft ledger, format 2\nnew things\n' | tee later.tsv | write book/results.tsv
    weft_fails check
    says 'this ledger has format 2'
    weft_fails build --to html
    same_files later.tsv book/results.tsv
}

test_a_damaged_ledger_fails_check_and_is_rebuilt() {
    small_book
    weft_passes build --to html
    echo '=======' >>book/results.tsv
    weft_fails check
    says 'results.tsv:11:1: error: this is not a line of a weft ledger'
    weft_passes build --to html
    weft_passes check
}

test_a_false_claim_is_not_also_a_change_in_the_ledger() {
    echo '`{c} 0.25 => 0.25`' | chapter
    weft_passes build --to html
    echo '`{c} 0.25 => 0.35`' | chapter
    weft_fails check
    says 'the text says 0.35'
    does_not_say ledger
    weft_passes check chapters/one.md
    says 'warning: claims are not checked in a single file'
}
