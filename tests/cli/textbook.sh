# shellcheck shell=bash
# This repository's own textbook. The expected numbers were worked out apart from its programs.

# teaches EDITION CHAPTER NUMBER...: the chapter's page and the PDF hold each number. In a
# translation it must have a decimal comma, which no listing or program's output could supply.
teaches() {
    local edition=$1 chapter=$2
    shift 2
    [ "$edition" = book ] || set -- "${@/./,}"
    shows "$edition/$chapter.html" "$@"
    prints "$edition/book.pdf" "$@"
}

check_lessons() {
    local edition
    for edition in book book/pt-BR book/ru; do
        teaches $edition 01-line 0.0625 0.4625 18.5 9.25 29.75 0.74375 1.20625 24.125 \
            0.125 0.525 10.5 28.5 1.425 1.95 1.2375 0.56625 1.475 1.275
        teaches $edition 03-xor 0.000293131 0.999698418 0.999698079 0.000450507 \
            0.497911 0.366729 0.0100264 0.000336785 \
            −0.9999843473 −0.7369244237 0.5112106444 −8.228281380 −8.235630082 3.621941092 \
            −6.933762647 −6.934002780 10.36589210 −17.39665271 17.01206808 −8.202395300
        has $edition/results.tsv $'settled\t127' $'solved[2]\t51' $'solved[4]\t100'
    done
    shows book/03-xor.html "from epoch 127 on"
    prints book/book.pdf "from epoch 127 on" "only 51 of the seeds"
    shows book/pt-BR/index.html "modelo de linguagem"
    shows book/ru/index.html "языковой моделью"
}

# Each chapter's program, built as the preface says, prints the lines that its page shows.
check_readers_code() {
    local source stem lines
    for source in chapters/0*.md; do
        stem=$(basename "$source" .md)
        (cd book/code && cc "$stem.c" -lm -o "$SCRATCH/program" && "$SCRATCH/program") >printed.txt
        mapfile -t lines < <(sed 's/>/\&gt;/g' printed.txt)
        [ "${#lines[@]}" -gt 0 ] || fail "$stem.c prints nothing"
        has "book/$stem.html" "${lines[@]}"
    done
    for source in book/code/*-*-{solution,lab}-*.c; do
        [ ! -e "$source" ] || cc "$source" -lm -o "$SCRATCH/program"
    done
}

check_other_rates() {
    weft_passes build --lang en --to html -P rate=0.1 -o slower
    shows slower/01-line.html 0.4125 0.15375 11.325

    local line
    line=$(grep -n -m 1 '=> 0.0625' chapters/01-line.md | cut -d : -f 1)
    sed -i 's/weft_param("rate", 0.5)/weft_param("rate", 0.3)/' chapters/01-line.md
    weft_fails build --lang en
    grep -m 1 ': error: ' "$STDERR" >first.txt
    has first.txt "chapters/01-line.md:$line:" 0.0625 0.0375
    shows book/01-line.html 1.20625
}

check_worksheet() {
    weft_passes sheets chapters/sheets/line-fitting.md --count 3
    local sheets=book/sheets/line-fitting
    pdfinfo $sheets/01.pdf | grep -q '^Pages: *1$' || fail "the worksheet is not one page"
    prints $sheets/01.pdf "50 cm wide and 24 cm high"
    lacks "$SCRATCH/pdf.txt" Solution
    prints $sheets/02.pdf "40 cm wide and 19 cm high"
    prints $sheets/key.pdf "heights are now 67.5 and 27"

    local lang
    for lang in pt ru; do
        weft_passes sheets chapters/sheets/line-fitting-$lang.md --count 1
        pdfinfo $sheets-$lang/01.pdf | grep -q '^Pages: *1$' || fail "the $lang sheet is not one page"
        prints $sheets-$lang/key.pdf 67,5 1,45
    done
}

# One test, since the first build takes most of the time.
test_the_textbook_teaches_its_lessons() {
    cp -r "$ROOT"/{book.yaml,chapters,figures,data} .
    (cd "$ROOT" && cp --parents book/results.tsv book/{pt-BR,ru}/results.tsv "$OLDPWD")
    weft_passes check --strict
    does_not_say warning
    weft_passes build
    does_not_say note:
    check_lessons
    check_readers_code
    check_worksheet
    check_other_rates
}
