#!/bin/bash
# Times weft and its peers on the same generated book; see docs/performance.md.
#
#   run.sh [-s SIZES] [-p PEERS] [-r RUNS] [-b OUTSIDE_BOOK] [ROW...]
#
# Sizes and peers are separated by commas. A peer that is not installed is skipped.
set -euo pipefail

BENCH=$(cd "$(dirname "$0")" && pwd)
ROOT=$(cd "$BENCH/../.." && pwd)
WEFT=${WEFT:-$ROOT/build/weft}
SIZES=2,20,200 PEERS=gcc,typst,mdbook,org,quarto RUNS=11 OUTSIDE=
SIZED_ROWS=(cold pdf html unchanged paragraph cell commands)
OTHER_ROWS=(sheets textbook outside chapter table plot serve)
export LC_ALL=C.UTF-8

# shellcheck source=tests/bench/measure.sh
. "$BENCH/measure.sh"

remove_outputs() { rm -rf book book.pdf .weft _book _freeze .quarto ./*_files chapters/*.{html,out}; }
edit_paragraph() { sed -i '3s/^/Again /' "$(find . -name '001.*md' -not -path './_*')"; }
edit_cell() { sed -i 's/RATE 0\.[0-9]*/&1/' chapters/001.md; }
stem_of() { printf %03d "$1"; }

# Quarto and Org take minutes beyond this.
wanted_slow() { [ "$2" -le 20 ] && wanted "$1"; }

# What chapter N's program prints last, by plain gcc.
last_result() (
    generate gcc "$1" computed
    gcc "chapters/$(stem_of "$1").c" -o last -lm
    ./last | tail -n 1 | cut -d ' ' -f 2
)

row_cold() {
    local last result
    last=$(stem_of "$1") result=$(last_result "$1")
    generate weft "$1" computed
    measure remove_outputs "$WEFT" build
    holds "$LOG" "$1 programs run"
    holds "book/$last.html" "$result" "fig-p$last"
    holds book/book.pdf "$result" "end of chapter$1."
    report "cold, HTML and PDF" "$1" weft
    if wanted gcc; then
        generate gcc "$1" computed
        printf '%s\n' chapters/*.c >programs
        measure remove_outputs xargs -a programs -P "$(nproc)" -I {} \
            sh -c "gcc $GCC_FLAGS {} -o {}.out -lm && {}.out"
        holds "$LOG" "$result"
        report "  programs only" "$1" gcc
    fi
    if wanted_slow org "$1"; then
        generate org "$1" computed
        measure remove_outputs emacs -Q --batch --eval "(progn (require 'ob-C)
            (setq org-confirm-babel-evaluate nil make-backup-files nil)
            (dolist (file (directory-files \"chapters\" t \"org$\"))
              (find-file file) (org-html-export-to-html)))"
        holds "chapters/$last.html" "${result%%0}" "end of chapter$1."
        [ "$(grep -c 'executing C' "$LOG")" = "$1" ] || die "Org did not run each program once"
        report "  HTML, no plots" "$1" org
    fi
    if wanted_slow quarto "$1"; then
        generate quarto "$1" computed
        measure remove_outputs quarto render
        holds "_book/$last.html" "$result" "fig-p$last"
        holds _book/*.pdf "$result" "end of chapter$1."
        report "" "$1" quarto
        cp -aT . "$WORK/built-quarto-$1"
    fi
}

row_pdf() {
    generate weft "$1" prose
    measure remove_outputs "$WEFT" build --to pdf
    holds book/book.pdf "end of chapter$1."
    report "prose, cold, to PDF" "$1" weft
    wanted typst || return 0
    generate typst "$1" prose
    measure remove_outputs typst compile book.typ
    holds book.pdf "end of chapter$1."
    report "" "$1" typst
}

# mdBook has one kind of build, and it stands for comparison in three rows.
compare_mdbook() {
    wanted mdbook || return 0
    generate mdbook "$1" prose
    measure remove_outputs mdbook build
    holds "book/$(stem_of "$1").html" "end of chapter$1."
    holds book/searchindex*.js "chapter$1"
    report "  prose, to HTML" "$1" mdbook
}

row_html() {
    generate weft "$1" prose
    measure remove_outputs "$WEFT" build --to html
    holds "book/$(stem_of "$1").html" "end of chapter$1." "<math"
    holds book/assets/search*.js "chapter$1"
    report "prose, cold, to HTML" "$1" weft
    compare_mdbook "$1"
}

# built TOOL CHAPTERS: moves into the computed book as a whole build leaves it.
built() {
    local kept=$WORK/built-$1-$2
    if [ ! -d "$kept" ]; then
        generate "$1" "$2" computed
        if [ "$1" = weft ]; then "$WEFT" build; else quarto render; fi >"$LOG" 2>&1 ||
            die "$1 failed: $(tail "$LOG")"
        cp -a . "$kept"
    fi
    enter "$1"
    cp -a "$kept/." .
}

row_unchanged() {
    built weft "$1"
    measure true "$WEFT" build
    holds "$LOG" "0 programs run, $1 cached"
    report "nothing changed" "$1" weft
    compare_mdbook "$1"
    wanted_slow quarto "$1" || return 0
    built quarto "$1"
    measure true quarto render
    holds _book/*.pdf "end of chapter$1."
    report "" "$1" quarto
}

row_paragraph() {
    built weft "$1"
    measure edit_paragraph "$WEFT" build --to html
    holds "$LOG" ", 0 programs run"
    holds book/001.html "Again"
    report "one paragraph, to HTML" "$1" weft
    compare_mdbook "$1"
    wanted_slow quarto "$1" || return 0
    built quarto "$1"
    measure edit_paragraph quarto render 001.qmd --to html
    holds _book/001.html "Again"
    report "  that chapter only" "$1" quarto
}

row_cell() {
    built weft "$1"
    measure edit_cell "$WEFT" build --to html
    holds "$LOG" ", 1 program run, $(($1 - 1)) cached"
    report "one cell, to HTML" "$1" weft
}

outdate_claims() { sed -Ei 's/\{c.*\} loss\[9\][ =>0-9.]*/{c} loss[9] => 9.9999/' chapters/*.md; }

row_commands() {
    built weft "$1"
    measure true "$WEFT" check
    report "check, cached" "$1" weft
    outdate_claims
    "$WEFT" update >"$LOG" 2>&1
    measure outdate_claims "$WEFT" update
    ! grep -q 9.9999 chapters/*.md || die "weft update left a claim"
    report "update, cached" "$1" weft
    local file
    for file in chapters/*.md; do sed -i "s|{.run}|{file=${file%.md}.c}|" "$file"; done
    measure remove_outputs "$WEFT" tangle -o book
    holds "book/chapters/$(stem_of "$1").c" root_mean_square
    report "tangle" "$1" weft
}

row_sheets() {
    enter weft
    cp "$BENCH/sheet.md" .
    measure remove_outputs "$WEFT" sheets sheet.md --count 30
    holds book/sheets/sheet/key.pdf "The slope is"
    report "worksheets and key" 30 weft
}

# Times the book in the current folder cold, unchanged, and after an edit of the chapter $2.
time_book() {
    local size
    measure remove_outputs "$WEFT" build "${@:3}"
    size=$(find book -name '*.html' | wc -l)
    holds book/book.pdf 1
    report "$1, cold" "$size" weft
    measure true "$WEFT" build "${@:3}"
    report "  nothing changed" "$size" weft
    EDITED=$2 measure append_paragraph "$WEFT" build --to html "${@:3}"
    report "  paragraph, to HTML" "$size" weft
}

append_paragraph() { printf '\nAgain.\n' >>"$EDITED"; }

row_textbook() {
    enter weft
    cp -r "$ROOT"/{book.yaml,chapters,figures,data} .
    time_book "our textbook" chapters/index.md
}

# A book that was written for another tool has errors here, so weft writes it as a draft.
row_outside() {
    [ -n "$OUTSIDE" ] || return 0
    enter weft
    cp -r "$OUTSIDE/." .
    STATUS=1 time_book "outside book" "$(find chapters -name '*.md' | sort | sed -n 1p)" --keep-going
}

row_chapter() {
    local size
    for size in 20 200; do
        generate weft "$size" prose -v single=1
        measure remove_outputs "$WEFT" build
        holds book/book.pdf "end of chapter$size."
        report "one chapter, words" $((size * 2000)) weft
    done
}

row_table() {
    local size
    for size in 2000 20000; do
        enter weft
        seq "$size" | awk 'BEGIN { print "# Table\n\n| n | square | name |\n|--:|--:|---|" }
                           { printf "| %d | %d | row%d |\n", $1, $1 * $1, $1 }' >chapters/one.md
        measure remove_outputs "$WEFT" build
        holds book/book.pdf "row$size"
        report "one table, rows" "$size" weft
    done
}

row_plot() {
    local size
    for size in 20000 200000; do
        enter weft
        sed "s/POINTS/$size/" "$BENCH/plot.md" >chapters/one.md
        measure remove_outputs "$WEFT" build
        holds book/book.pdf "A random walk"
        report "one plot, points" "$size" weft
    done
}

# Saves a paragraph a thousand times, and each time asks for the page until it shows the edit.
row_serve() {
    local url edit started times=()
    built weft 20
    cp chapters/001.md original.md
    "$WEFT" serve --port 0 >"$LOG" 2>&1 &
    SERVER=$!
    until url=$(grep -o 'http://[0-9.:]*' "$LOG"); do kill -0 "$SERVER" && sleep 0.1; done
    for edit in {1..1000}; do
        started=${EPOCHREALTIME/./}
        sed "3s/^/Edit$edit /" original.md >chapters/001.md
        until [[ $(curl -s --noproxy '*' "$url/001.html") == *"Edit$edit "* ]]; do
            kill -0 "$SERVER"
        done
        times+=($((${EPOCHREALTIME/./} - started)))
        case $edit in 10 | 100 | 1000)
            MICROSECONDS=$(printf '%s\n' "${times[@]}" | median)
            KIBIBYTES=$(awk '/^VmHWM/ { print $2 }' "/proc/$SERVER/status")
            CPU_SECONDS='' report "served, after edits" "$edit" weft
            ;;
        esac
    done
    kill "$SERVER"
    SERVER=
}

while getopts s:p:r:b: option; do
    case $option in
    s) SIZES=$OPTARG ;;
    p) PEERS=$OPTARG ;;
    r) RUNS=$OPTARG ;;
    b) OUTSIDE=$(realpath "$OPTARG") ;;
    *) exit 2 ;;
    esac
done
shift $((OPTIND - 1))
[ $# -gt 0 ] || set -- "${SIZED_ROWS[@]}" "${OTHER_ROWS[@]}"
for row in "$@"; do
    declare -F "row_$row" >/dev/null || die "the rows are ${SIZED_ROWS[*]} ${OTHER_ROWS[*]}"
done
[ -x /usr/bin/time ] || die "GNU time is not installed"

WORK=$(mktemp -d)
LOG=$WORK/log SERVER=
trap '[ -z "$SERVER" ] || kill "$SERVER"; rm -rf "$WORK"' EXIT

printf '%-22s %7s  %-7s %8s %7s %6s %10s %11s\n' work size tool seconds CPU MiB time/weft memory/weft
for row in "$@"; do
    if [[ " ${SIZED_ROWS[*]} " == *" $row "* ]]; then
        for size in ${SIZES//,/ }; do "row_$row" "$size"; done
    else
        "row_$row"
    fi
done
