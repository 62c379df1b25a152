# shellcheck shell=bash
# shellcheck disable=SC2016 # dollar signs and backquotes here are TeX and Markdown
# Figures: Lua scripts, their files, and what goes wrong in them.

# figure: a chapter whose figure has standard input as its script, from line 4 on.
figure() {
    {
        printf '# One\n\n```lua {.figure #fig-a}\n'
        cat
        echo '```'
    } | chapter
}

# with_loss: the same after a cell that makes the rows "loss" and the grid "field"; from line 13 on.
with_loss() {
    {
        cat <<'END'
# One

```c {.run}
double f(double x, double y) { return x + y; }
for (int epoch = 1; epoch <= 4; epoch++) {
    double error = 1.0 / epoch;
    weft_row("loss", epoch, error, epoch % 2 ? "odd" : "$even$");
}
weft_grid("field", f, -1, 1, -1, 1, 5);
```

END
        echo "\`\`\`lua {.figure ${1:-#fig-a}}"
        cat
        echo '```'
    } | chapter
}

test_a_plot_in_a_column_is_drawn_at_its_width() {
    chapter <<'END'
# One

::: {#fig-both layout-ncol=2}
```lua {.figure #fig-a}
plot.line{ y = {1, 2} }
```

Both
:::
END
    weft_passes build
    grep -q '<svg[^>]*viewBox="0 0 176 ' book/figures/fig-a.svg || fail "it is not half as wide"
    exists book/figures/narrow/fig-a.svg
}

test_rows_become_a_plot_in_both_formats() {
    with_loss <<<'plot.line{ data = "loss", group = "#3" }'
    weft_passes build
    prints book/book.pdf epoch error odd '$even$' 0.4
    equal "$(find book/figures -maxdepth 1 -name '*.svg' | wc -l)" 2
    exists book/figures/narrow/fig-a.svg
    exists book/figures/narrow/fig-a-dark.svg
    ! cmp -s book/figures/*.svg || fail "the dark file is the light one"
}

test_error_bars_need_numbers() {
    figure <<'END'
plot.errors{ x = {1}, y = {2} }
plot.errors{ x = {1}, y = {2}, error = "spread" }
END
    weft_fails check
    says one.md:{4,5}':1: error: plot.errors needs x, and numbers for y and for error or y2'
}

test_png_files_for_slides() {
    figure <<<'plot.points{ {1, 2}, {3, 4} }'
    weft_passes build --to png
    has book/figures/*.png PNG
}

test_files_do_not_depend_on_other_figures_or_threads() {
    for stem in a b c d; do
        chapter $stem <<END
# $stem

\`\`\`lua {.figure #fig-$stem}
plot.heatmap{ function(x, y) return x * y + math.random() end, x = {0, 1}, y = {0, 1} }
\`\`\`
END
    done
    weft_passes build --to html -j 4
    equal "$(md5sum book/figures/*.svg | cut -d' ' -f1 | sort -u | wc -l)" 2
}

test_a_script_file_gets_parameters_and_modules() {
    write figures/common.lua <<<'return { prefix = "from the module" }'
    write figures/a.lua <<<'canvas.text{ require("common").prefix .. " " .. params.word .. params.n + 1, at = {0, 0} }'
    chapter <<<$'# One\n\n![Caption](../figures/a.lua){#fig-a word=number n=41}'
    weft_passes build
    prints book/book.pdf "from the module number42"
    cp -r book/figures before
    write figures/common.lua <<<'return { prefix = "changed" }'
    weft_passes build
    prints book/book.pdf "changed number42"
    ! diff -rq before book/figures || fail "the files are stale"
}

test_labels_and_ticks_follow_the_language() {
    write book.yaml <<<'lang: ru'
    figure <<'END'
plot.line{ x = {0, 1}, y = {0.5, 0.75}, label = lang .. " " .. number(2.5) }
plot.axes{ x = { en = "epoch", ru = "эпоха" }, y = { label = { en = "only English" } } }
END
    weft_passes build
    prints book/book.pdf эпоха 0,55 "ru 2,5"
    says "one.md:5:1: warning: a label has no text for 'ru'"
}

test_rows_become_a_table() {
    with_loss '#tbl-a caption="Errors"' <<'END'
plot.table{ data = "loss", where = { epoch = {2, 3} },
            columns = { "epoch", { "error", label = "*mean* error", format = "%.3f" }, "#3" } }
END
    printf '\nSee @tbl-a.\n' >>chapters/one.md
    weft_passes build --to html
    shows book/one.html "Table 1.1" Errors "mean error" 0.500 0.333 '$even$'
    lacks book/one.html 0.250 plot.table
    has book/one.html "<em>mean</em>"
}

test_a_script_can_read_the_data() {
    with_loss <<'END'
local rows, grid = data.rows("loss"), data.grid("field")
print(#rows, rows[2].error, rows[3][3], data.column("loss", "epoch")[4], grid[5][5], grid.x_min)
print(rows[1].eror)
END
    weft_fails check
    says "note: 4 0.5 odd 4 2.0 -1.0" "one.md:15:1: error: 'loss' has no column 'eror'"
}

test_misspellings_are_errors_at_their_place() {
    with_loss <<'END'
plot.line{ data = "los" }
plot.line{ data = "loss",
           y = "eror" }
plot.points{ data = "loss", lable = "x" }
plot.line{ data = "loss", colour = "bleu" }
plot.axes{ y = { scale = "logg" } }
plot.regions{ data = "loss" }
plot.line{ data = "field" }
plot.line{ data = "loss", width = "thick" }
plot.line{ data = "absent", optional = true }
plot.line{ y = "error" }
plot.panel{ "title" }
plot.points{ data = "loss", where = { it = 1 } }
END
    weft_fails check
    says "one.md:13:20: error: the program made no data named 'los'" "did you mean 'loss'?" \
        "one.md:15:17: error: 'loss' has no column 'eror'" "did you mean 'error'?" \
        "one.md:16:29: error: plot.points has no option 'lable'" "did you mean 'label'?" \
        "one.md:17:37: error: there is no colour 'bleu'" "did you mean 'log'?" \
        "plot.regions needs a grid, but 'loss' is rows" "needs rows, but 'field' is a grid" \
        "'width' must be a number, not a string" "names a column but no data" \
        "plot.panel takes only named options" "'loss' has no column 'it'"
    does_not_say absent
}

test_lua_errors_name_the_line() {
    figure <<<$'local x = 1\nplot.lien{}'
    weft_fails check
    says "one.md:5:1: error: plot has no function 'lien'" "did you mean 'line'?"
    figure <<<$'\nif true then\nlocal x = 1'
    weft_fails check
    says "one.md:6:1: error: 'end' expected (to close 'if' at line 5)"
    figure <<<'plot.curve{ function(t) return math.cos(t), math.sin(t) end, from = 0, to = 7 }'
    weft_fails check
    says "one.md:4:1: error: the function must return one number"
    figure <<<'local x = 1'
    weft_fails check
    says "draws nothing"
    write figures/broken.lua <<<$'\n\nreturn nil + 1'
    figure <<<'require "broken"'
    weft_fails check
    says "figures/broken.lua:3:1: error: attempt to perform arithmetic on a nil value" \
        "used at chapters/one.md:3"
}

test_tex_errors_in_labels() {
    figure <<'END'
plot.line{ y = {1, 2}, label = [[$\alpah$]] }
plot.axes{ x = "$\theta$" }
END
    weft_fails check
    says "one.md:4:1: error: in the label's formula" '\alpha' "one.md:5:1: error: Lua took a backslash"
}

test_scripts_cannot_reach_outside() {
    echo 'return 1' >secret.lua
    mkdir inner
    cd inner || return
    figure <<'END'
assert(not (io or os or debug or package or dofile or loadfile or string.dump))
assert(not load("\27Lua"))
require "../secret"
END
    weft_fails check
    says "one.md:6:1: error: there is no module '../secret'"
}

test_scripts_repeat_themselves() {
    figure <<'END'
local keys, items = {}, {}
for key in pairs{ pear = 1, apple = 1, [3] = 1, fig = 1, 1 } do keys[#keys + 1] = key end
for i = 1, 500 do items[i] = i end
table.sort(items, function(a, b) return a % 2 < b % 2 end)
print(table.concat(keys, " "), next{ b = 1, a = 1 }, items[1], items[250], items[251], math.random(1e9))
plot.line{ y = {1} }
END
    weft_passes check
    says "1 3 apple fig pear a 2 500 1 "
    grep note "$STDERR" >first
    weft_passes check
    has "$STDERR" "$(cat first)"
}

test_a_script_cannot_catch_its_time_limit() {
    figure <<<$'\nwhile true do pcall(function() while true do end end) end'
    weft_fails check
    says "one.md:5:1: error: the script ran for over 5 seconds"
}

test_the_time_limit_reaches_into_pattern_matching() {
    figure <<<$'local text = ("a"):rep(300)\ntext:find(("a-"):rep(20) .. "b")'
    weft_fails check
    says "one.md:5:1: error: the script ran for over 5 seconds"
}

test_a_script_has_a_memory_limit() {
    figure <<<$'local all = {}\nfor i = 1, 1e6 do all[i] = ("x"):rep(1 << 20):rep(16) end'
    weft_fails check
    says "one.md:5:1: error: the script needs over 256 MiB"
    figure <<<'local t = {}; t.x = t; plot.line(t)'
    weft_fails check
    says "nested over"
}

test_huge_data_makes_small_files() {
    chapter <<'END'
# One

```c {.run}
double waves(double x, double y) { return sin(9 * x * y) + cos(7 * x); }
for (int i = 0; i < 100000; i++) weft_row("cloud", sin(i) * i, cos(i * 1.7));
weft_grid("waves", waves, 0, 1, 0, 1, 500);
```

```lua {.figure}
plot.points{ data = "cloud" }
```

```lua {.figure}
plot.line{ data = "cloud" }
```

```lua {.figure}
plot.regions{ data = "waves" }
```
END
    weft_passes build --to html
    equal "$(find book/figures -name '*.svg' -size -400k | wc -l)" 10
}

test_cached_files_follow_what_only_labels_show() {
    figure <<<'canvas.text{ [[$\mine{x}$]], at = {0, 0} }'
    for meaning in cancel bcancel mathbf mathrm; do
        printf 'macros:\n  mine: \\%s{#1}\n' $meaning >book.yaml
        weft_passes build --to html
        md5sum <book/figures/fig-a.svg >>sums
    done
    equal "$(sort -u sums | wc -l)" 4
}
