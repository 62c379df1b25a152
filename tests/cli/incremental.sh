# shellcheck shell=bash disable=SC2016 # the backquotes and dollars are Markdown
# A build that starts from the cache gives what a clean build gives, whatever was edited.

# Each input of the sample book holds one digit, so an edit keeps the size of its file.
INPUTS=(paragraph cell chunk header source data flag setting option compiler other_compiler
    module script filter image template style words page new_chapter font installed_font)
ACCIDENTS=(deleted_output edited_output deleted_ledger damaged_cache moved_book)
declare -A digit

# quietly PATH: saves standard input there, and leaves the file's modification time as it was.
quietly() {
    touch -r "$1" "$SCRATCH/time" 2>/dev/null || touch "$SCRATCH/time"
    write "$1"
    touch -r "$SCRATCH/time" "$1"
}

# if_odd INPUT PATH: saves standard input there, or removes the file.
if_odd() {
    if ((digit[$1] % 2)); then quietly "$2"; else rm -f "$2"; fi
}

set_up_tools() {
    local family
    REAL_CC=$(command -v cc) FALLBACK_FONT=$(fc-match -f '%{file}' 'DejaVu Sans')
    mkdir "$SCRATCH/fonts"
    for family in 'Linux Libertine O' 'Linux Biolinum O' 'JetBrains Mono' 'TeX Gyre Termes Math'; do
        cp "$(fc-match -f '%{file}' "$family")" "$SCRATCH/fonts"
    done
    write "$SCRATCH/fonts.conf" <<END
<fontconfig><dir>$SCRATCH/fonts</dir><cachedir>$SCRATCH/font-cache</cachedir></fontconfig>
END
    export FONTCONFIG_FILE=$SCRATCH/fonts.conf PATH=$SCRATCH/first:$SCRATCH/second:$PATH
    unset CC
}

compiler_script() {
    printf '#!/bin/sh\nexec %s -DCOMPILER=%s "$@"\n' "$REAL_CC" "$1"
}

write_tools() {
    compiler_script "${digit[compiler]}" | quietly "$SCRATCH/second/cc"
    if_odd other_compiler "$SCRATCH/first/cc" < <(compiler_script "1${digit[compiler]}")
    chmod +x "$SCRATCH"/*/cc
    if_odd installed_font "$SCRATCH/fonts/fallback.ttf" <"$FALLBACK_FONT"
}

write_book() {
    local fonts=('Linux Biolinum O' 'Linux Libertine O') letters=(é ж λ ø)
    quietly book.yaml <<END
params: {setting: ${digit[setting]}}
filters: [figures/filter.lua]
fonts: {sans: ${fonts[digit[font] % 2]}}
END
    quietly chapters/one.md <<END
# One

Paragraph ${letters[digit[paragraph]]} has \$x^2\$, a rare ⠿ and ![a box](../figures/box.svg).

\`\`\`c {.run flags=-DFLAG=${digit[flag]} sources=lib/more.c}
#include "lib/number.h"
int more(void);
int all[] = {${digit[cell]}, HEADER, FLAG, COMPILER, more(), fgetc(fopen("data/number", "r")),
             (int)weft_param("setting", 0), (int)weft_param("option", 0),
             <<chunk>>
};
for (int i = 0; i < 9; i++) {
    printf("%d ", all[i]);
    weft_row("all", i, all[i]);
}
\`\`\`

The first is \`{c} all[0]\`.

![All](../figures/all.lua){#fig-all}
END
    printf '# Two\n\nSee @fig-all.\n\n```c {#chunk}\n%s\n```\n' "${digit[chunk]}" |
        quietly chapters/two.md
    if_odd new_chapter chapters/added.md <<<'# Added'
    quietly lib/number.h <<<"#define HEADER ${digit[header]}"
    quietly lib/more.c <<<"int more(void) { return ${digit[source]}; }"
    quietly data/number <<<"${digit[data]}"
    quietly figures/common.lua <<<"return ${digit[module]}"
    quietly figures/all.lua <<END
plot.axes{ x = require "common" .. " and ${digit[script]}" }
plot.line{ data = "all" }
END
    quietly figures/filter.lua <<<"function Header(node) return { node, 'Filter ${digit[filter]}' } end"
    quietly figures/box.svg <<END
<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10"><rect width="${digit[image]}" height="5"/></svg>
END
    if_odd template templates/page.html <<<'<main>{{content}}</main>'
    quietly templates/mine.css <<<"p { order: ${digit[style]} }"
    printf 'key\ten\nfigure\tPicture%s\n' "${digit[words]}" | quietly templates/words/book.tsv
    quietly templates/page.yaml <<<"size: 1${digit[page]}pt"
}

# Leaves the messages, but not the ledger's news or the summary, in the file "said".
build_here() {
    local parameters=()
    ((digit[option] % 2 == 0)) || parameters=(-P "option=${digit[option]}")
    weft_passes build "${parameters[@]}" "$@"
    grep ': warning: ' "$STDERR" >said || true
}

# Sets $CLEAN to a folder with a clean build of the book as it now stands.
build_cleanly() {
    CLEAN=$SCRATCH/clean/$(printf %s "${digit[@]}")
    [ ! -d "$CLEAN" ] || return 0
    mkdir -p "$CLEAN"
    (cd "$CLEAN" && write_book && build_here)
}

# A build with -P leaves the ledger as it was.
is_like_clean_build() {
    build_here
    build_cleanly
    local unlike=()
    ((digit[option] % 2 == 0)) || unlike=(-x results.tsv)
    # An edited output is set aside, with a warning.
    find book -name '*.edited-*' -delete
    sed -i '/had been edited/d' said
    diff -r "${unlike[@]}" book "$CLEAN/book" || fail "the book is stale"
    diff said "$CLEAN/said" || fail "the warnings are stale"
}

set_digit() {
    echo "$1 becomes $2"
    digit[$1]=$2
    write_tools
    write_book
    ((RANDOM % 5)) || build_here --to html
    is_like_clean_build
}

edit() {
    local before=$CLEAN old=${digit[$1]}
    set_digit "$1" $(((old + 1) % 4))
    ! diff -rq "$before/book" "$CLEAN/book" >/dev/null || fail "the book does not show its $1"
    ((RANDOM % 3)) || set_digit "$1" "$old"
}

suffer() {
    local outputs file
    mapfile -t outputs < <(find book -type f ! -path '*/code/*' ! -name '.*' ! -name results.tsv | sort)
    file=${outputs[RANDOM % ${#outputs[@]}]}
    echo "$1 ($file)"
    case $1 in
    deleted_output) rm "$file" ;;
    edited_output) tr 'a-y' 'b-z' <"$file" >"$SCRATCH/edited" && quietly "$file" <"$SCRATCH/edited" ;;
    deleted_ledger) rm -f book/results.tsv ;;
    moved_book) mv "$PWD" "$PWD+" && cd "$PWD+" || return ;;
    damaged_cache)
        rm "$file"
        for file in .weft/store/*; do
            case $((RANDOM % 3)) in
            0) truncate -s $((RANDOM % 100)) "$file" ;;
            1) printf X | dd of="$file" bs=1 seek=$((16 + RANDOM % 64)) conv=notrunc status=none ;;
            esac
        done
        ;;
    esac
    is_like_clean_build
}

start_book() {
    local input
    for input in "${INPUTS[@]}"; do digit[$input]=0; done
    set_up_tools
    set_digit paragraph 0
}

# Each round has every kind of edit once, in a new order. SEED and ROUNDS try more.
test_random_edits_give_what_a_clean_build_gives() {
    local round steps index
    RANDOM=${SEED:-1}
    mkdir book && cd book || return
    start_book
    for ((round = 0; round < ${ROUNDS:-1}; round++)); do
        steps=("${INPUTS[@]/#/edit:}" "${ACCIDENTS[@]/#/suffer:}")
        while ((${#steps[@]})); do
            index=$((RANDOM % ${#steps[@]}))
            "${steps[index]%:*}" "${steps[index]#*:}"
            steps=("${steps[@]:0:index}" "${steps[@]:index+1}")
        done
    done
}

test_explain_names_what_changed() {
    chapter one <<<'# One'
    chapter two <<<'# Two'
    weft_passes build --to html --explain
    says "the cache holds no build with these options"
    weft_passes build --to html --explain
    says "nothing ran"
    does_not_say "is built because"
    echo 'More.' >>chapters/two.md
    write book.yaml <<<'title: New'
    weft_passes build --to html --explain
    says "'chapters/two.md' changed" "'book.yaml' changed"
    does_not_say one.md "nothing ran"
    rm book/one.html
    weft_passes build --to html --explain
    says "'book' does not hold its last build"
    weft_passes build --to html
    does_not_say note
}

test_an_unchanged_book_repeats_its_warnings_without_being_built() {
    chapter one <<<'Ёж: $0.99^{100} \approx 0.368$.'
    chapter two <<<'Again $0.99^{100} \approx 0.368$.'
    weft_passes build --to html
    says "one.md:1:25: warning:" "two.md:1:27: warning:" hint:
    grep -v verified "$STDERR" >first
    weft_passes build --to html --explain
    says "nothing ran"
    grep -v 'verified\|nothing ran' "$STDERR" | diff first -
}

# Any compiler or program needs a scratch folder, which cannot be made under a missing TMPDIR.
test_an_edit_starts_only_what_it_must() {
    local name
    for name in one two three; do
        printf '# Title\n\n```c {.run}\nputs("%s");\n```\n' $name | chapter $name
    done
    write "$SCRATCH/compiler" <<END
#!/bin/sh
grep -rho 'puts(".*")' . >>"$SCRATCH/compiled"
exec cc "\$@"
END
    chmod +x "$SCRATCH/compiler"
    export CC=$SCRATCH/compiler WEFT_UNCONFINED=1
    weft_passes build --to html
    equal "$(grep -c puts "$SCRATCH/compiled")" 3
    rm "$SCRATCH/compiled"

    sed -i '1a\\nA new paragraph.' chapters/two.md
    TMPDIR=/nonexistent weft_passes build --to html
    shows book/two.html "A new paragraph."
    sed -i 's/"two"/"second"/' chapters/two.md
    weft_passes build --to html
    says "1 program run, 2 cached"
    equal "$(cat "$SCRATCH/compiled")" 'puts("second")'
}

test_the_pages_of_an_earlier_build_stay_or_go_together() {
    printf '# One\n\n::: {.exercise}\nAsk.\n\n::: {.solution}\nAnswer.\n:::\n:::\n' | chapter one
    chapter two <<<'# Two'
    weft_passes build
    weft_passes build --to pdf
    exists book/one.html
    weft_passes build --profile student
    weft_passes build --to pdf
    is_absent book/one.html
    is_absent book/two.html
}
