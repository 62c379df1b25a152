# Writes the benchmark's book into the current folder, in one tool's dialect.
#
#   -v tool=weft|quarto|org|typst|mdbook|gcc   -v chapters=N   -v computed=0|1
#   -v single=1 puts all chapters into one file (weft only)
#
# Words are drawn from the input text at their frequency there, and one in twenty gets a prefix
# and a suffix, so that the vocabulary keeps growing as a real book's does. Every tool gets the
# same words, formulas and programs.

{
    for (i = 1; i <= NF; i++)
        if ($i ~ /^[a-z][a-z]+$/)
            vocabulary[word_count++] = $i
}

function random(limit) {
    seed = seed * 16807 % 2147483647
    return seed % limit
}

function pick(list, parts) {
    return parts[1 + random(split(list, parts, " "))]
}

function word(stem) {
    stem = vocabulary[random(word_count)]
    if (random(20) || length(stem) < 4)
        return stem
    return pick("re un pre over sub inter non co") stem pick("s ed ing er ness able ly ment")
}

function words(count, text) {
    for (text = word(); --count > 0;)
        text = text (random(12) ? " " : ", ") word()
    return text
}

function capital(text) {
    return toupper(substr(text, 1, 1)) substr(text, 2)
}

function stressed(text, mark) {
    mark = tool == "org" ? "/" : tool == "typst" ? "_" : "*"
    return mark text mark
}

function sentence(text) {
    text = capital(words(6 + random(8)))
    if (!random(6))
        text = text " " stressed(word())
    return text " " words(3 + random(8)) "."
}

# Each shape is given in TeX and in Typst's notation. @1 and @2 are letters, @3 is a number.
function formula(shapes, first, count, text) {
    text = shapes[2 * (first + random(count)) + (tool == "typst" ? 2 : 1)]
    gsub(/@1/, pick("a b c h p q u v w"), text)
    gsub(/@2/, pick("r s t x y z"), text)
    gsub(/@3/, 2 + random(97), text)
    return text
}

function inline_math(text) {
    text = formula(SHAPES, 0, 6)
    return tool == "mdbook" ? "\\\\(" text "\\\\)" : tool == "org" ? "\\(" text "\\)" : "$" text "$"
}

function display_math(text) {
    text = formula(SHAPES, 6, 4)
    if (tool == "typst")
        return "$ " text " $"
    return tool == "mdbook" ? "\\\\[" text "\\\\]" : tool == "org" ? "\\[" text "\\]" : "$$" text "$$"
}

function number(k, typed) {
    typed = sprintf("0.%04d", random(10000))
    if (!computed)
        return typed
    if (tool == "quarto")
        return "`r sprintf(\"%.4f\", rows[" k + 1 ", 2])`"
    if (tool == "org")
        return "src_emacs-lisp[:results raw]{(format \"%.4f\" (cadr (nth " k " kept)))}"
    return "`{c %.4f} loss[" k "]`"
}

function put(text) {
    print text > file
}

function heading(level, text) {
    put(substr(tool == "typst" ? "==" : tool == "org" ? "**" : "##", 1, level) " " capital(text) "\n")
}

function table(row) {
    put(tool == "typst" ? "#table(columns: 3, table.header[Name][Count][Note]," \
                        : "| Name | Count | Note |\n|---" (tool == "org" ? "+---+" : "|---|") "---|")
    for (row = 0; row < 6; row++)
        put(sprintf(tool == "typst" ? "[%s], [%d], [%s]," : "| %s | %d | %s |", word(), random(1000),
                    words(4)))
    put(tool == "typst" ? ")\n" : "")
}

# program.c is a whole program. As a cell, it loses its headers and the frame of `main`, and hands
# its rows to the plot.
function program(as_cell, text, line, in_main) {
    while ((getline line < program_file) > 0) {
        sub(/RATE 0.05/, "RATE " 0.05 + chapter / 10000, line)
        if (as_cell && line ~ /^int main/)
            in_main = 1
        else if (as_cell && (line ~ /^#include/ || in_main && line ~ /^}/))
            continue
        else
            text = text (in_main ? substr(line, 5) : line) "\n"
        if (as_cell && line ~ /printf/)
            text = text "    weft_row(\"loss" chapter "\", round, loss[round]);\n"
    }
    close(program_file)
    return text
}

function code(name) {
    name = sprintf("p%03d", chapter)
    if (!computed) {
        put("```c\n" program() "```\n")
    } else if (tool == "weft") {
        put("```c {.run}\n" program(1) "```\n")
        put("```lua {.figure #fig-" name " caption=\"The loss falls.\"}")
        put("plot.line{ data = \"loss" chapter "\" }\n```\n")
    } else if (tool == "org") {
        # A value that named the block itself would compile and run it again.
        put("#+name: keep\n#+begin_src emacs-lisp :var rows=0 :exports none\n(setq kept rows)")
        put("#+end_src\n\n#+begin_src C :exports both :post keep(*this*) :libs -lm :flags " flags)
        put(program() "#+end_src\n")
    } else {
        printf "%s", program() > (name ".c")
        close(name ".c")
        put("```c\n" program() "```\n\n```{r}\n#| echo: false\n#| label: fig-" name)
        put("#| fig-cap: The loss falls.")
        put("stopifnot(system(\"gcc " flags " " name ".c -o " name " -lm\") == 0)")
        put("printed <- system(\"./" name "\", intern = TRUE)\nwriteLines(printed)")
        put("rows <- read.table(text = printed)\nplot(rows, type = \"l\")\n```\n")
    }
}

function write_chapter(paragraph, text) {
    heading(1, words(3))
    for (paragraph = 0; paragraph < 25; paragraph++) {
        if (paragraph % 5 == 1)
            heading(2, words(3))
        text = sentence() " " sentence() "\n" sentence()
        if (paragraph % 5 != 4)
            text = text " " capital(words(5)) " " inline_math() " " words(3) "."
        if (paragraph >= 15)
            text = text " " capital(words(4)) " " number(paragraph - 15) " " words(2) "."
        put(text "\n" sentence() "\n")
        if (paragraph % 5 == 4)
            put(display_math() "\n")
        if (paragraph == 7)
            table()
        if (paragraph == 12)
            code()
    }
    put("The end of chapter" chapter ".\n")
}

function start_book() {
    if (tool == "weft")
        print "title: Benchmark" > "book.yaml"
    if (tool == "typst")
        print "#set heading(numbering: \"1.1\")\n#set par(justify: true)\n" \
              "#set page(numbering: \"1\")\n#outline()" > "book.typ"
    if (tool == "mdbook")
        print "[book]\ntitle = \"Benchmark\"\nsrc = \"chapters\"\n" \
              "[output.html]\nmathjax-support = true" > "book.toml"
    if (tool == "quarto") {
        print "# Preface {.unnumbered}" > "index.qmd"
        print "project: {type: book}\nexecute: {freeze: auto}\nformat: {html: default, typst: default}\n" \
              "book:\n  title: Benchmark\n  author: weft\n  chapters:\n    - index.qmd" > "_quarto.yml"
    }
}

function list_chapter(name) {
    if (tool == "typst")
        print "#pagebreak()\n#include \"" file "\"" > "book.typ"
    if (tool == "mdbook")
        print "- [Chapter " chapter "](" name ".md)" > "chapters/SUMMARY.md"
    if (tool == "quarto")
        print "    - " file > "_quarto.yml"
}

END {
    split("@1_{i} + @3 @2^{2};@1_(i) + @3 @2^(2);" \
          "\\frac{@1}{@2 + @3};@1/(@2 + @3);" \
          "\\sqrt{@1^2 + @3 @2};sqrt(@1^2 + @3 @2);" \
          "\\alpha @1 \\le @3 \\beta;alpha @1 <= @3 beta;" \
          "f(@2) = @3 @1 - @2;f(@2) = @3 @1 - @2;" \
          "\\hat{@2} = \\sigma(@1 @2);hat(@2) = sigma(@1 @2);" \
          "\\sum_{i=1}^{@3} \\frac{(@1_i - @2_i)^2}{n};sum_(i=1)^(@3) (@1_i - @2_i)^2/n;" \
          "\\int_0^{@3} e^{-@1 @2} d @2;integral_0^(@3) e^(-@1 @2) d @2;" \
          "\\frac{\\partial @1}{\\partial @2} = \\left(\\frac{@2}{@3} + 1\\right)^2;" \
          "(partial @1)/(partial @2) = (@2/@3 + 1)^2;" \
          "@1 = \\frac{-@2 \\pm \\sqrt{@2^2 - @3}}{2};@1 = (-@2 plus.minus sqrt(@2^2 - @3))/2",
          SHAPES, ";")
    extension = tool == "quarto" ? "qmd" : tool == "typst" ? "typ" : tool == "org" ? "org" : \
                tool == "gcc" ? "c" : "md"
    seed = 1
    start_book()
    for (chapter = 1; chapter <= chapters; chapter++) {
        name = sprintf("%03d", single ? 1 : chapter)
        file = "chapters/" name "." extension
        if (tool == "quarto")
            file = name ".qmd"
        if (tool == "gcc")
            put(program())
        else
            write_chapter()
        list_chapter(name)
        if (!single)
            close(file)
    }
}
