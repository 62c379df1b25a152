# shellcheck shell=bash
# The text of a chapter: numbering, references, typography, mistakes and limits.

test_references_are_numbered_by_chapter() {
    printf '# First\n\nSee @tbl-t, @eq-e, @sec-deep, @lst-l, @exr-x, [-@tbl-t] and [this](b.md#part).\n' | chapter a
    chapter b <<'END'
# Second

## Part

### Deep {#sec-deep}

| a |
|---|
| b |

: A table {#tbl-t}

$$x$$ {#eq-e}

```c {#lst-l caption="Code"}
int x;
```

::: {#exr-x}
Write to me@fig-x.org or @name.
:::
END
    weft_passes build
    local text='See Table 2.1, Equation 2.1, Section 2.1.1, Listing 2.1, Exercise 2.1, 2.1 and this.'
    shows book/a.html "$text"
    prints book/book.pdf "$text" 'me@fig-x.org or @name.'
    has book/a.html 'href="b.html#part"' 'href="b.html#tbl-t"'
}

test_broken_references_are_errors() {
    chapter <<'END'
# One {#sec-one}

@sec-onw, [a](two.md), [b](#nowhere)

## Again {#sec-one}
END
    weft_fails build
    says "one.md:3:1: error: nothing has the label '@sec-onw'" "did you mean '@sec-one'?" \
        'one.md:3:11: error: the link' 'one.md:3:24: error: the link' \
        "one.md:5:1: error: the label 'sec-one' is used twice"
}

test_heading_ids_are_stable_in_any_script() {
    printf '# Книга\n\n## Скрытый слой!\n\n## Скрытый слой\n\n[туда](#скрытый-слой-1)\n' | chapter
    weft_passes build --to html
    has book/one.html 'id="скрытый-слой"' 'id="скрытый-слой-1"'
}

test_quotes_and_words_follow_the_language() {
    printf -- '---\nlang: ru\n---\n# Раз {#sec-a}\n\n"Это "так"" --- см. @sec-a. @Sec-a...\n' | chapter a
    printf '# Two\n\n"It'"'"'s *so*" -- use --strict, -1, 2-3 and `"x"`.\n' | chapter b
    weft_passes build --to html
    shows book/a.html '«Это „так“» — см. гл. 1. Гл. 1…'
    shows book/b.html '“It’s so” – use --strict, −1, 2-3 and &quot;x&quot;.'
}

test_slips_in_attributes_are_errors() {
    chapter <<'END'
```c {.rnu}
```

```c {.run
```

::: {.soluton}
:::

[a]{hold="1"} [b] {holds="0"} [c]{holds=“a > b”}

:::

::: aside
END
    weft_fails build
    says "one.md:1:8: error: unknown attribute '.rnu'" "did you mean '.run'?" \
        'one.md:4:6: error: cannot read these attributes' "did you mean '.solution'?" \
        "did you mean 'holds='?" 'one.md:10:19: error: this condition is not attached' \
        'one.md:10:34: error: this condition' "one.md:12:1: error: this ':::' closes no div" \
        'one.md:14:1: error: this div is never closed'
}

test_fences_in_lists_and_quotes_are_live_and_quoted_ones_inert() {
    chapter <<'END'
- ```c {.run}
  int a = 6;
  ```

> ```c {.run}
> a *= 7;
> ```

````markdown
```c {.run}
a = 0;
```
`{c} nothing`
````

It is `{c} a`.
END
    weft_passes build --to html
    shows book/one.html 'It is 42.'
}

test_no_fence_hides_a_claim() {
    printf '```c {.run caption="Slope `{c} 1 => 2`"}\nint a = 1;\n```\n\n`{c} a => 3`\n' | chapter a
    printf '```c\nint a;\n\n`{c} a => 3`\n' | chapter b
    weft_fails check
    says a.md:1:37: a.md:5:11: 'b.md:1:1: error: this fence is never closed'
}

test_a_draft_marks_errors_in_place() {
    printf '# One\n\nFirst @fig-x.\n\nSecond.\n' | chapter
    weft_fails build --keep-going
    prints book/book.pdf "First @fig-x. chapters/one.md:3: nothing has the label '@fig-x' Second."
    shows book/one.html 'chapters/one.md:3: nothing has the label'
    is_absent book/results.tsv
}

repeat() { printf -- "$1%.0s" $(seq "$2"); }

test_limits_are_refused_clearly() {
    repeat '> ' 5000 | chapter a
    repeat '![[]()' 20000 | chapter b
    { repeat '|a' 3000 && echo && repeat '|-' 3000; } | chapter c
    repeat '::: a\n' 500 | chapter d
    { repeat '*a **b ' 400 && repeat 'c** d* ' 400; } | chapter e
    weft_fails build --keep-going
    says 'a.md:1:1: error: quotes and lists are nested too deep' 'too many brackets are open' \
        'c.md:2:1: error: this table has too many columns' 'd.md:92:1: error: this is nested too deep'
    grep -q 'e.md:1:.*nested too deep' "$STDERR"
}

test_no_slip_lets_a_false_number_through() {
    chapter <<'END'
`{с} 1 => 2` `{.c} 1` `{c: %.2f} 1` `{cpp} 1 => 2`

[a]{.holds="0"} [b](holds="1 == 2")

```c .run
```

```lua {.figure alt="`{c} 1 => 2`"}
plot.curve{ math.sin, from = 0, to = 1 }
```

`{c}` `{c, d} e` `{count} => total` `{cpp} int x`
END
    weft_fails check
    says '1:1: error: this value starts with a Cyrillic letter' '1:14: error: this looks like a value' \
        '1:23: error: this looks' '1:37: error: this looks' '3:4: error: this condition' \
        '3:20: error: this condition' "5:6: error: a fence's options stand in braces" \
        '8:22: error: alternative text cannot hold a value' '8 errors'
}

test_no_words_are_dropped_in_silence() {
    chapter <<'END'
One[^a], two[^typo] and [^a-z].

[^a]: Kept.

[^a]: Taken.

[^b]: Not cited.

| a | b \| c |
|---|---|
| 1 | 2 | lost |
| 1 \| 2 | 3 | |

$x$ {#eq-inline}

```
[^c]: Code.
```

A vector<int> if a<b and c>d, <kbd>K</kbd><br>.
END
    weft_passes check
    says '1:13: warning: there is no footnote [^typo]' '5:1: warning: this footnote is not printed' \
        '7:1: warning: this footnote' '11:11: warning: this is not printed' \
        '14:5: warning: this label belongs to nothing' \
        '20:9: warning: this is read as an HTML tag' '20:19: warning: this is read as'
    equal "$(grep -c ': warning:' "$STDERR")" 7
}

test_the_spellings_of_neighbouring_tools_work() {
    echo 'plot.curve{ math.sin, from = 0, to = 1 }' | write figures/sine.lua
    chapter <<'END'
# One

## In C# ## {#sec-c}

See @tbl:t, @fig-a, @fig-b, @eq-fence and @eq:bare.

| a |
|---|
| b |
: Right below {#tbl:t}

```lua {#fig-a caption="No class"}
plot.curve{ math.sin, from = 0, to = 1 }
```

![After a space](../figures/sine.lua) {#fig-b}

> ```math {#eq-fence}
> a_1 * b_2 * c
> ```

\begin{align*}
x &= 1 \\
- y &= 2 \label{eq:bare}
\end{align*}
END
    weft_passes build --to html
    shows book/one.html 'See Table 1.1, Figure 1.1, Figure 1.2, Equation 1.1 and Equation 1.2.' \
        'a1∗b2∗c' '−y'
    shows book/one.html 'In C#'
    lacks book/one.html 'plot.curve' '{#' '&gt;</mo>' '##'
}

test_indented_boxes_of_mkdocs_are_divs() {
    chapter <<'END'
# One

+ A true item
!!! tip "Of $x$"
    ```c {.run}
    int a = 6;
    ```

    === "C"
        It is *`{c} a`*.

??? example

    Second.

!!! That is all.

??? solution
    secret
END
    weft_passes build --profile student
    shows book/one.html 'A true item' 'Tip Of x' 'It is 6.' 'Example' '!!! That is all.'
    prints book/book.pdf 'C It is 6. Example Second. !!! That'
    lacks book/one.html secret '===' '```'
}

test_a_stray_backtick_does_not_hide_a_value() {
    chapter <<'END'
The students` mean is `{c} 2 => 3` today.

Open `{c} 2 and

closed {c %.1f} 2` and

none {c} 2 => 3.

The set {c}, an escaped \`{c} x\`, $\begin{array}{c} x => 1 \end{array}$ and a note.^[Like this.]
END
    weft_fails check
    says '1:24: error: this looks like a value, but would be printed as text' '3:7: error: this looks' \
        '5:8: error: this looks' '7:6: error: this looks' '4 errors' 'and not as a footnote'
}

test_formulas_in_the_brackets_of_latex() {
    chapter <<'END'
Inline \(a_1 * b_2\), but plain \[1\], \[^2\], \[--to=pdf\] and \(see page 2\) here.

So \[ c_1 * d_2 = 0 \], then.

\[
e_1 * f_2
- g
\]
END
    weft_passes build --to html
    shows book/one.html 'a1∗b2' 'plain [1], [^2], [' 'to=pdf] and (see page 2) here' 'c1∗d2=0' 'e1∗f2−g'
    equal "$(grep -o '<math display="block"' book/one.html | wc -l)" 2
}

test_lettered_lists_keep_their_labels() {
    chapter <<'END'
1. Prove:
   a. one
   b. two:
      (i) three
      (ii) four

      five
   c. six
2. (a) seven
   (b) eight

(i) outer
    a. inner

       ::: {.callout-note}
       Note
       :::
    b. inner
(ii) outer
    (a) inner

Найдите.
а) раз
б) два
ё) три

A. First
B. Second

Prose.

A. Smith calls f(a, b,
c) with three.

As in
(a) and more.

i. e. no list.

Two reasons:
(i) this, and
(ii) that.
More prose.

Deep:
        a. lazy

<pre>

a. kept
</pre>
END
    weft_passes build
    equal "$(grep -o 'data-marker="[^"]*' book/one.html | cut -d '"' -f 2 | xargs)" \
        'a. b. (i) (ii) c. (a) (b) (i) a. b. (ii) (a) а) б) ё) A. B.'
    shows book/one.html 'A. Smith calls f(a, b, c) with' 'As in (a) and more.' 'i. e. no list.' 'Two reasons: (i) this' \
        'Deep: a. lazy' ' a. kept'
    lacks "$SCRATCH/page.txt" '+ '
    pdftotext -layout book/book.pdf - | tr -s ' ' >layout.txt
    has layout.txt ' b. two:' ' (ii) four' ' c. six' '(b) eight' 'б) два'
}

test_a_labelled_div_is_one_figure_or_table() {
    write figures/a.svg <<<'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300"/>'
    chapter <<'END'
See @fig-two, @fig-right, @fig-next, @tbl-x and @lst-x.

::: {#fig-two layout-ncol=2}
![Left](../figures/a.svg)
![Right](../figures/a.svg){#fig-right}

Both together
:::

![Next](../figures/a.svg){#fig-next}

::: {#tbl-x}
| a |
|---|
| b |

```c {.run .hide}
int rows = 1;
```

My table of `{c} rows => 1`
:::

::: {#tbl-y}
| a |
|---|

: Its own
:::

::: {#lst-x}
Words
:::
END
    weft_passes build
    local expected=('See Figure 1.1, Figure 1.1b, Figure 1.2, Table 1.1 and Listing 1.1.'
        'Figure 1.1a Left' 'Figure 1.1 Both together' 'Table 1.1 My table'
        'Table 1.2 Its own' 'Listing 1.1 Words')
    shows book/one.html "${expected[@]}"
    prints book/book.pdf "${expected[@]}"
    pdftotext -layout book/book.pdf - | grep -q 'Left .* Right' || fail "the parts are not in a row"
}

test_no_break_spaces_around_attributes_are_spaces() {
    printf '## Head {#sec-a}\xc2\xa0\n\n```\xc2\xa0c\xc2\xa0{.run}\nint x = 41;\n```\n\n@sec-a: `{c} x + 1`\n' |
        chapter
    weft_passes build --to html
    shows book/one.html 'Section 1.1: 42'
}

test_a_claim_does_not_pretend_to_follow_a_radix_format() {
    echo '`{c %o} 8 => 8` `{c %x} 255 => 0xff` `{c %.1f} 0.5 => 0.5`' | chapter
    weft_fails check
    says "1:14: error: a claim is read in decimal, not in the format '%o'"
    equal "$(grep -c ': error:' "$STDERR")" 1
}

test_a_caret_in_brackets_over_two_lines_keeps_its_words() {
    printf 'слово [^один\nдва три] конец\n' | chapter
    weft_passes build --to html
    shows book/one.html 'слово [^один два три] конец'
}
