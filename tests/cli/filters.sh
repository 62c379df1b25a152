# shellcheck shell=bash
# shellcheck disable=SC2016 # backticks in these strings are Markdown

# filter: saves standard input as the book's one filter.
filter() {
    echo 'filters: [f.lua]' >book.yaml
    write f.lua
}

every_kind_of_node() {
    echo '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' | write chapters/a.svg
    chapter <<'END'
# Title {#sec-t}

*a* **b** ~~c~~ `d` [e](https://example.org) ![f](a.svg) <b>g</b> $x^2$ @sec-t @me\
[h]{.given lang=pt} one[^n] two[^n]

[^n]: The *note*.

> 3. [x] item
> 4. other

---

| a | b |
|:-:|--:|
| c | d |

: Table {#tbl-a}

::: {.callout-tip title="Hint"}
<div>raw</div>

:::

![Picture](a.svg){#fig-a}

```c {#lst-a caption="Listing"}
int f(void) {}
```
END
}

test_returning_every_node_changes_nothing() {
    every_kind_of_node
    weft_passes build --to html -o plain
    filter <<'END'
for tag in ([[Document Header Para BlockQuote List HorizontalRule CodeBlock RawBlock Div Table Figure Str
    SoftBreak LineBreak Emph Strong Strikeout Code Link Image Span RawInline Note Math Value Reference
    Cite]]):gmatch("%S+") do
    _G[tag] = function(node) return node end
end
END
    weft_passes build --to html -o filtered
    same_files plain/one.html filtered/one.html
}

test_the_theorem_filter_works_in_both_formats() {
    filter <"$ROOT/figures/filters/theorems.lua"
    echo 'By @thm-xor, and says @someone.' | chapter a
    chapter b <<'END'
::: {.theorem #thm-xor title="No *line*"}
XOR is not linear.
:::

::: proof
Try one.
:::
END
    weft_passes build
    has book/a.html 'href="b.html#thm-xor"'
    shows book/b.html 'Theorem 1 (No line). XOR is not linear.' 'Proof. Try one.'
    prints book/book.pdf 'By Theorem 1, and says @someone.' 'Theorem 1 (No line). XOR is not linear.'
    echo '@thm-nor' | chapter a
    weft_fails check
    says "a.md:1:1: error: no theorem, lemma or definition has the label 'thm-nor'"
}

test_filters_make_blocks_that_are_numbered_and_run() {
    filter <<'END'
function CodeBlock(block)
    if block.language ~= "csv" then return end
    local rows = {}
    for line in block.text:gmatch("[^\n]+") do
        local cells = {}
        for cell in line:gmatch("[^,]+") do cells[#cells + 1] = weft.inlines(cell) end
        rows[#rows + 1] = cells
    end
    local grid = weft.Table(rows, { id = block.identifier })
    grid.caption = block.caption
    return {
        weft.CodeBlock("int n = 6;", "c", { class = "run hide" }),
        grid,
        weft.Div(weft.BulletList { weft.chapter.meta.who, { "<", weft.Emph("b") } }, { class = "exercise" }),
        weft.blocks("Sum: `{c} n + 1`"),
    }
end
END
    printf -- '---\nwho: Ada\n---\n```csv {#tbl-x caption=Sizes}\nname,size\n*big*,`{c} n * 7 => 42`\n```\n' | chapter
    weft_passes build --to html
    shows book/one.html 'Table 1.1 Sizes' 42 'Exercise 1.1' Ada '&lt;b' 'Sum: 7'
    lacks book/one.html 'int n'
    sed -i 's/42/41/' chapters/one.md
    weft_fails check
    says 'one.md:6:'
    weft_passes update
    has chapters/one.md '*big*,`{c} n * 7 => 42`'
}

test_update_leaves_a_filters_own_claims_alone() {
    echo 'function HorizontalRule() return weft.blocks("`{c} 2 + 2 => 5`") end' | filter
    printf '# One\n\n***\n' | chapter
    cp chapters/one.md before.md
    weft_fails update
    says 'one.md:3:1'
    same_files before.md chapters/one.md
}

test_footnotes_survive_copying_and_dropping() {
    filter <<'END'
function Div(div) return div.classes:includes("drop") and {} or { div.content, div.content } end
END
    printf '::: drop\nA[^n]\n:::\n\n::: twice\nB[^n] C[^m]\n:::\n\n[^n]: First note.\n[^m]: Second note.\n' | chapter
    weft_passes build --to html
    shows book/one.html 'B1 C2 1 First note.' '2 Second note.'
    equal "$(grep -o 'href="#note-[0-9]' book/one.html | cut -d- -f2 | xargs)" '1 2 1 2'
    equal "$(grep -c 'First note' book/one.html)" 1
}

test_errors_name_the_scripts_line_and_the_chapters() {
    printf '# One\n\n*a*\n' | chapter
    printf 'function Emph(node)\n    return node.missing.field\nend\n' | filter
    weft_fails check
    says 'f.lua:2:5: error: attempt to index a nil value' 'one.md:3:1: note: f.lua failed on this Emph'
    printf '\nfunction Emhp() end\nfunction Para() os.exit(0) end\n' | filter
    weft_fails check
    says "f.lua:2:1: error: 'Emhp' is no kind" "did you mean 'Emph'?" "f.lua:3:1: error" "global 'os'"
    echo 'function Para(' | filter
    weft_fails check
    says 'f.lua:1:'
}

test_no_result_can_spoil_the_tree() {
    every_kind_of_node
    local kind result message
    while IFS='|' read -r kind result message; do
        printf '\nfunction %s(n) %s end\n' "$kind" "$result" | filter
        weft_fails build --to html --keep-going
        says "f.lua:2:1: error: this function returned $message"
    done <<'END'
Emph|return weft.Para("x")|Para where only inlines can stand
Div|return true|a boolean where a node should be
Div|return { content = "x" }|a table that is neither a node nor a list
Div|return { tag = "Dvi" }|a node with the unknown tag 'Dvi'
Div|return { tag = "Value" }|a Value that was not made from Markdown
Div|n.content = { n } return n|nodes that hold themselves
Div|local t = {} t[1] = t return t|nodes that hold themselves
Div|return "\xff"|text that is not valid UTF-8
Div|n.identifier = 'a"b' return n|'a"b' as a name
Div|n.classes = "x" return n|classes that are a string
Div|return weft.Header(7, "x")|a level that is not a whole number from 1 to 6
Div|return weft.Header(1, "x")|a Header of level 1
Div|return weft.Item("x")|Item where only blocks can stand
Div|return weft.BulletList {}|an empty List
Div|local t = ("x"):rep(1 << 20) for _ = 1, 40 do t = { t, t } end return t|more than the limit of 256 MiB
Table|n.content[2].content:remove() return n|a Table whose rows differ in length
Header|return {}|a chapter that does not start with its title
Document|return {}|no Document
END
}
