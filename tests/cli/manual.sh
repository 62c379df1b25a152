# shellcheck shell=bash
# The manual's examples: the fences opened with ````markdown in a page, in order, are a chapter
# that must build. A ````yaml fence is that chapter's book.yaml.

fenced() {
    awk -v opening="\`\`\`\`$1" '$0 == "````" { if (inside) print ""; inside = 0 } inside; $0 == opening { inside = 1 }' "$2"
}

test_the_examples_of_each_page_build() {
    local page book built=0
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        book=$(basename "$page" .md)
        fenced markdown "$page" | write "$book/chapters/$book.md"
        [ -s "$book/chapters/$book.md" ] || continue
        fenced yaml "$page" >"$book/book.yaml"
        cp -r "$ROOT/figures" "$book"
        weft_passes build "$book"
        built=$((built + 1))
    done
    [ "$built" -ge 5 ] || fail "only $built pages have examples"
}

test_every_link_in_the_manual_leads_to_a_file() {
    local page target
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        awk '/^````/ { quoted = !quoted } !quoted' "$page" | sed 's/`[^`]*`//g' |
            grep -oE '\]\([^):#]+[)#]' | sed 's/^](//; s/.$//' >targets || true
        while read -r target; do exists "$(dirname "$page")/$target"; done <targets
    done
}

test_the_reference_names_every_command_and_option() {
    local command option
    for command in $("$WEFT" --help | awk '/^  [a-z]/ { print $1 }'); do
        has "$ROOT/docs/cli.md" "weft $command"
        for option in $("$WEFT" "$command" --help | grep -oE -- '--[a-z-]+'); do
            has "$ROOT/docs/cli.md" "$option"
        done
    done
}
