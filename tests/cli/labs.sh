# shellcheck shell=bash disable=SC2016
# Labs as a build sees them: controls, their faults, print, and the WebAssembly modules.
# tests/browser/lab*.test.js use them live.

# lab: a chapter whose lab reads `rate` and `model`. Standard input follows from line 10.
lab() {
    {
        cat <<'END'
# One

:::: {.lab}
```c {.run .hide}
double rate = weft_param("rate", 0.5);
const char *model = weft_param("model", "line");
weft_row("points", 1, rate);
```

END
        cat
        echo '::::'
    } | chapter
}

usual_lab() {
    lab <<'END'
[Rate $r$]{.slider param=rate min=0 max=1 step=0.1 format="%.2f"}
[Model [a line]{value=line} [a curve]{value=curve}]{.choice param=model}
[Faster]{.button add="rate=0.1"}

Twice that is `{c} 2 * rate`. Press [Slower]{.button add="rate=-0.1"} to go back.

::: {.when param=model value=line}
Straight.
:::

::: {.when param=model value=curve}
Bent.
:::
END
}

# A search path with a C compiler and no clang.
narrow_path() {
    mkdir -p "$SCRATCH/bin"
    local tool
    for tool in cc as ld ld.gold; do
        ln -s "$(command -v "$tool")" "$SCRATCH/bin/$tool"
    done
    echo "$SCRATCH/bin"
}

test_print_shows_labels_and_the_values_that_the_program_got() {
    usual_lab
    weft_passes build --to pdf
    prints book/book.pdf ': 0.50; Model: a line Twice that is 1. Press Slower to go back.' Straight 'starting values'
    lacks "$SCRATCH/pdf.txt" 'a curve' Bent Faster
    printf 'lang: pt-BR\nparams: {rate: 0.3}\n' | write book.yaml
    weft_passes build --to pdf -P model=curve
    prints book/book.pdf ': 0,30; Model: a curve' Bent 'valores iniciais'
    weft_passes build --to pdf -P rate=7
    prints book/book.pdf ': 7,00;'
}

test_each_wrong_control_is_reported_at_its_line() {
    lab <<'END'
[a]{.slider param=rat min=0 max=1}
[b]{.slider param=rate max=1}
[c]{.slider param=rate min=0,1 max=1}
[d]{.slider param=rate min=1 max=5}
[e]{.slider param=model min=0 max=1}
[f]{.slider param=rate min=0 max=1 stpe=0.1}
[g]{.slider param=rate min=0 max=1 step=0}
[h]{.slider param=rate min=0 max=0.6}
[i [x]{value=x} [y]{value=y}]{.choice param=model}
[j [x]{value=line}]{.choice param=model}
[k]{.button}
[l]{.button set="rate"}
[m]{.button add="model=1"}
[n]{.play param=rate}
[o]{.slidr param=rate}
[p]{.slider param=rate min=1 max=0}
[q [r]{.button set="rate=0"}]{.button set="rate=1"}

::: {.when param=model value=lien}
Never.
:::
END
    weft_fails check
    local expected=("reads no parameter 'rat'" 'needs min=' "'0,1' is not a number"
        'starts at 0.5, which is outside' "'model' is a string" "no option 'stpe'"
        'step= must be above zero' 'longer than the whole range' 'none of these options'
        'at least two options' 'needs set= or add=' 'is not name=value' "'model' is a string"
        'needs min=' 'no kind of control' 'max= must be above min='
        'inside a link or another control') index
    for index in "${!expected[@]}"; do
        grep "^chapters/one.md:$((10 + index)):" "$STDERR" >"$SCRATCH/line" || true
        has "$SCRATCH/line" "${expected[index]}"
    done
    says "did you mean 'rate'" "did you mean 'step'" "no control of this lab sets 'model' to 'lien'"
}

test_controls_need_a_lab_with_one_program() {
    chapter <<'END'
# One

[Stray]{.slider param=x min=0 max=1} and [a style]{.button}

::: {.lab}
[Idle]{.slider param=x min=0 max=1}
:::
END
    weft_fails check
    says 'one.md:3:1: error: a control works only inside a lab'
    does_not_say 'one.md:3:42'
    sed -i 3d chapters/one.md
    weft_fails check
    says 'one.md:5:1: error: this lab has no program'
    lab <<'END'
[Rate]{.slider param=rate min=0 max=1}

```c {.run}
int main(void) { puts("frozen"); }
```
END
    weft_fails check
    says 'one.md:12:1: error: a lab has one program'
}

test_a_script_that_reads_the_data_is_an_error_in_a_lab() {
    lab <<'END'
```lua {.figure}
plot.rule{ y = data.column("points", "rate")[1] }
```

```lua {.figure}
plot.points{ data = "points" }
```
END
    weft_fails check
    says "one.md:10:1: error: this figure could not follow the lab's controls"
    does_not_say one.md:14
}

test_nothing_numbered_can_come_and_go() {
    lab <<'END'
::: {.when param=model value=line}
$$x$$ {#eq-x}
:::
END
    weft_fails check
    says 'one.md:11:1: error: nothing in a .when can be numbered'
}

test_without_the_tools_labs_stay_static() {
    usual_lab
    local path
    path=$(narrow_path)
    PATH=$path weft_passes build --to html
    PATH=$path weft_passes build --to html
    says 'one.md:3:1: warning: the labs stay static' 'clang lld wasi-libc'
    shows book/one.html 'Twice that is 1.' 'starting values' 0.50
    lacks book/one.html lab.js
    printf '#!/bin/sh\necho "no such target" >&2\nexit 1\n' >"$path/clang"
    chmod +x "$path/clang"
    PATH=$path weft_passes build --to html
    says 'the labs stay static' 'no such target'
    PATH=$path weft_passes check
    does_not_say static
    PATH=$path weft_passes build --to pdf
    does_not_say static
}

test_check_reports_labels_that_cannot_be_redrawn() {
    local format
    {
        printf '[Rate]{.slider param=rate min=0 max=1}\n\n'
        for format in '$A_{%d}$' '$A^%d$' '$\sqrt %d$' '$\left(%d\right)$' '$A_{1} = %d^2$' 'no. %d'; do
            printf '```lua {.figure}\nplot.points{ data = "points", text = "#1", format = [[%s]] }\n```\n' "$format"
        done
    } | lab
    weft_fails check
    says "one.md:12:1: error: a lab cannot redraw labels in the format '\$A_{%d}\$'" one.md:{15,18,21}:1:
    equal "$(grep -c error: "$STDERR")" 4
}

test_a_value_that_could_run_into_a_digit_is_an_error() {
    lab <<'END'
[Rate]{.slider param=rate min=0 max=1}

$2 `{c} rate - 1`$,
$\frac{1}{`{c} rate` `{c} rate - 1`^2}$,
$2 \cdot `{c} rate - 1`$, $2{}`{c} rate - 1`$, $2 `{c %+g} rate`$, $2 `{c} model`$,
$\frac 2 `{c} rate`$, $2^`{c} rate`$
END
    weft_fails check
    says 'one.md:12:4: error: at other settings of the lab, this value could run together' one.md:13:
    equal "$(grep -c error: "$STDERR")" 2
}

# Of four labs after the same solutions, only the first uses none.
check_which_labs_students_get() {
    local call
    rm book.yaml
    printf 'static int fourth(int x) {\n// BEGIN SOLUTION\nx *= 4;\n// END SOLUTION\nreturn x;\n}\n' >own.h
    chapter <<'END'
# One

::: {.exercise}
```c {.run}
#include "own.h"
int second(int x) {
    // BEGIN SOLUTION
    x *= 2;
    x += 2;
    // END SOLUTION
    return x;
}
static int third(int x) {
    <<triple>>
    return x;
}
```
:::

::: {.solution}
```c {#triple}
x *= 3;
```
:::

```c {.run}
static int first(int x) { assert(x < 9); return x; }
```
END
    for call in first second third fourth; do
        printf '\n::: {.lab}\n```c {.run}\nint x = weft_param("x", 2);\n```\n\n%s\n:::\n' \
            "[X]{.slider param=x min=0 max=9} gives \`{c} $call(x)\`." >>chapters/one.md
    done
    weft_passes build --to html --profile student -o students
    equal "$(grep -c 'stays static for students' "$STDERR")" 3
    equal "$(ls students/assets/labs)" one-1.js
    weft_passes build --to html
    same_files book/assets/labs/one-1.js students/assets/labs/one-1.js
}

# One test, so that the engine is compiled only once.
test_modules_are_cached_shared_and_kept_from_students() {
    write bin/clang <<END
#!/bin/sh
echo "\$*" >>"$PWD/calls"
exec $(command -v clang) "\$@"
END
    chmod +x bin/clang
    export PATH=$PWD/bin:$PATH WEFT_UNCONFINED=1
    printf 'translations: [ru]\nparams: {secret: 424242}\n' | write book.yaml
    chapter <<'END'
# One

::: {.exercise}
```c {.run}
double unused = weft_param("secret", 1);
static double twice(double x) {
    // BEGIN SOLUTION
    return x + x;
    // END SOLUTION
}
```
:::

::: {.lab}
```c {.run}
double x = weft_param("x", 2);
```

[Open]{.slider param=x min=0 max=9} gives `{c} twice(x)`.
:::

:::: {.solution}
::: {.lab}
```c {.run}
double y = weft_param("y", 3);
```

[Hidden]{.slider param=y min=0 max=9} gives `{c} y`.
:::
::::
END
    weft_passes build --to html
    equal "$(grep -c chapter.c calls)" 2
    equal "$(grep -c draw/plot.c calls)" 1
    same_files book/assets/lab.js book/ru/assets/lab.js
    exists book/assets/labs/one-2.js
    lacks book/assets/labs 424242

    rm calls
    cp -r book first
    echo 'More words.' >>chapters/one.md
    weft_passes build --to html
    is_absent calls
    same_files first/assets/labs book/assets/labs

    weft_passes build --to html --profile student -o students
    says 'one.md:14:1: warning: this lab stays static for students'
    lacks students Hidden 'x + x' one-1.js one-2.js
    is_absent students/assets/labs
    check_which_labs_students_get

    lab <<'END'
[Rate]{.slider param=rate min=0 max=1}

```c {.run}
if (rate > 1)
    system("true");
```
END
    weft_fails build --to html
    says 'error: this lab cannot be compiled for the browser' "no 'system'"
}
