# shellcheck shell=bash disable=SC2016

test_formulas_reach_the_page_and_the_pdf() {
    chapter <<'EOF'
# One

So $a_i * b_i * c$ holds.

$$\text{скорость} = \frac{dx}{dt} \in \mathbb{R}$$
EOF
    weft_passes build
    has book/one.html '<msub><mi>a</mi><mi>i</mi></msub>' '<math display="block">' \
        '<mtext>скорость</mtext>' '<mi>ℝ</mi>'
    prints book/book.pdf 'скорость =' 'dx' 'ℝ'
}

test_an_error_is_shown_where_it_was_typed() {
    chapter <<'EOF'
# One

> $$
> a = b +
> я + \alpah
> $$

And $x^$, too.
EOF
    weft_fails build
    says "one.md:5:7: error: unknown TeX command '\\alpah'" "did you mean '\\alpha'?" \
        "one.md:8:7: error: '^' lacks an argument"
}

test_macros_carry_on_through_the_book() {
    write book.yaml <<'EOF'
macros:
  vect: '\mathbf{#1}'
EOF
    chapter 1 <<'EOF'
# One

$$\newcommand{\weights}{\vect{W}}$$
EOF
    chapter 2 <<'EOF'
# Two

$\weights$
EOF
    weft_passes build --to html
    lacks book/1.html '<math'
    has book/2.html '<mi>𝐖</mi>'
}

test_a_faulty_macro_is_reported_in_the_settings() {
    write book.yaml <<'EOF'
macros:
  x2: y
  open: '{'
  list: [a]
EOF
    echo '# One' | chapter
    weft_fails build
    says "book.yaml:2:3: error: 'x2' cannot be the name of a macro" \
        "the braces of the macro '\\open' do not match" "the macro '\\list' must be TeX text"
}

test_tags_and_labels_number_formulas() {
    chapter <<'EOF'
# One

See $\eqref{eq:b}$, $\eqref{eq:a}$ and $\eqref{eq:d}$.

$$a \tag{A} \label{eq:a}$$

$$\begin{equation} b \label{eq:b} \end{equation}$$

$$\begin{align} c \tag{i} \\ d \tag{ii} \label{eq:d} \end{align}$$
EOF
    weft_passes build
    shows book/one.html 'See (1.1), (A) and (ii).'
    prints book/book.pdf 'See (1.1), (A) and (ii).'
}

test_labels_must_exist_once() {
    chapter <<'EOF'
# One

$$a \label{first}$$

$$b \label{first} = \eqref{frist}$$
EOF
    weft_fails build
    says "one.md:5:28: error: no formula has the label 'frist'" "did you mean 'first'?" \
        "one.md:5:1: error: another formula has the label 'first'"
}

test_values_keep_their_meaning_and_their_decimal_comma() {
    echo 'lang: ru' >book.yaml
    chapter <<'EOF'
# Один

```c {.run}
double a = -0.5;
```

$y = `{c} a`^2 + 0,75$ и $\text{имя `{c} "a_{b}^\\$%~#"`}$
EOF
    weft_passes build
    shows book/one.html 'y=(−0,5)2+0,75' 'имя a_{b}^\$%~#'
    has book/one.html '<mn>0,5</mn>' '<mn>0,75</mn>'
    prints book/book.pdf '(−0,5)' '0,75'
}

test_a_long_derivation_goes_on_over_the_page() {
    {
        printf '# One\n\n$$\\begin{aligned}\n'
        printf 'x &= %d \\\\\n' {101..180}
        printf '\\end{aligned}$$\n'
    } | chapter
    weft_passes build --to pdf
    prints book/book.pdf 101 180
    pdftotext book/book.pdf - | tr -d '\n' | tr '\f' '\n' | grep 101 >first_page.txt
    lacks first_page.txt 180
}

test_each_labelled_line_has_its_own_number() {
    chapter <<'EOF'
# One

See \eqref{eq-a}, @eq-b, \eqref{eq-c}, @eq-d, \eqref{e}, \eqref{f}, \eqref{g} and \eqref{h}.

\begin{align} a \label{eq-a} \\ x \\ b \label{eq-b} \end{align}

\begin{align} \label{eq-c} c \notag \\ y \\ d \tag{ii} \label{eq-d} \end{align}

$$\begin{aligned} e \label{e} \\ z \end{aligned}$$

$$\begin{aligned} f \label{f} \\ g \label{g} \label{h} \end{aligned}$$
EOF
    weft_passes build
    local cited='See (1.1), Equation 1.2, (1.3), Equation ii, (1.4), (1.5), (1.6) and (1.6).'
    shows book/one.html "$cited" 'a(1.1)xb(1.2)' 'cy(1.3)d(ii)' 'ez(1.4)' 'f(1.5)g(1.6)'
    has book/one.html 'href="#eq-b"' '<mtr id="eq-b"' 'href="#eq-d"' '<mtr id="eq-d"'
    prints book/book.pdf "$cited"
    pdftotext -layout book/book.pdf - | grep -E '^ +[a-z] {20,}\(' | tr -d ' \n' >lines.txt
    has lines.txt 'a(1.1)b(1.2)y(1.3)d(ii)' 'f(1.5)g(1.6)'
    equal "$(pdfinfo -dests book/book.pdf | awk '/eq-[ab]"/ { print $5 }' | sort -u | wc -l)" 2
    qpdf --check book/book.pdf >/dev/null
}

test_subequations_letter_their_lines() {
    chapter <<'EOF'
# One

See @eq-all, \eqref{a}, \eqref{b} and @eq-next.

\begin{subequations} \label{eq-all}
\begin{align} a \label{a} \\ \intertext{and so} b \label{b} \end{align}
\end{subequations}

$$c$$ {#eq-next}
EOF
    weft_passes build
    shows book/one.html 'See Equation 1.1, (1.1a), (1.1b) and Equation 1.2.' 'a(1.1a)and sob(1.1b)'
    lacks book/one.html '(1.1)'
    prints book/book.pdf 'and so' '(1.1b)'
    lacks "$SCRATCH/pdf.txt" '(1.1)'
}

test_a_line_without_a_number_cannot_be_cited() {
    chapter <<'EOF'
\begin{align} a \\ b \label{b} \nonumber \end{align}

$$c \label{c} \notag$$ \eqref{b}
EOF
    weft_fails check
    says "3:31: error: the formula with the label 'b' has no number"
    does_not_say "'c'"
}

test_a_value_does_not_run_into_a_number() {
    chapter <<'EOF'
$2 `{c} 3`$ $`{c} 2` `{c} 3`^2$ $`{c} 2`0$

$`{c} 2`{}0$ $`{c} 2` `{c %+d} 3`$ $x^2 `{c} 3`$ $`{c} 2`x$
EOF
    weft_fails check
    says '1:4: error: a value would run together' 1:22: 1:41: '3 errors'
}

test_a_power_of_ten_is_bracketed_under_a_power() {
    echo '$`{c} 1e-9`^2$' | chapter
    weft_passes build --to html
    shows book/one.html '(10−9)2'
}

test_a_value_with_a_forced_sign_is_a_term_and_no_factor() {
    echo '$y = 2x `{c %+.1f} -3.0`$, $2 \cdot `{c %+d} -3`$' | chapter
    weft_passes build --to html
    shows book/one.html 'y=2x−3.0' '2⋅(−3)'
}
