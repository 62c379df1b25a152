# shellcheck shell=bash
# What a command-line test has to work with. Each test_* function of tests/cli/*.sh runs with
# `set -e` in an empty folder of its own. $WEFT is the binary and $ROOT the repository.

fail() {
    echo "FAILED: $*"
    exit 1
}

# write PATH: saves standard input there.
write() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}

# chapter [STEM]: saves standard input as a chapter, by default chapters/one.md.
chapter() {
    write "chapters/${1:-one}.md"
}

# weft_exits STATUS ARGUMENT...: runs weft, leaving what it printed in $STDOUT and $STDERR.
weft_exits() {
    local expected=$1 status=0
    shift
    "$WEFT" "$@" >"$STDOUT" 2>"$STDERR" || status=$?
    [ "$status" = "$expected" ] || fail "weft $* gave status $status, not $expected: $(cat "$STDERR")"
}

weft_passes() { weft_exits 0 "$@"; }
weft_fails() { weft_exits 1 "$@"; }

# has FILE TEXT...: the file holds each text, literally.
has() {
    local file=$1 text
    shift
    for text in "$@"; do
        grep -qF -- "$text" "$file" || fail "$file lacks '$text': $(head -c 3000 "$file")"
    done
}

# lacks FILE TEXT...: the file exists and holds none of the texts.
lacks() {
    local file=$1 text
    shift
    [ -e "$file" ] || fail "$file does not exist"
    for text in "$@"; do
        ! grep -rqF -- "$text" "$file" || fail "$file has '$text'"
    done
}

# says TEXT... / does_not_say TEXT...: about the last run's standard error.
says() { has "$STDERR" "$@"; }
does_not_say() { lacks "$STDERR" "$@"; }

# shows PAGE TEXT...: the HTML page holds each text once its tags are gone.
shows() {
    local page=$1
    shift
    tr '\n' ' ' <"$page" | sed 's/<[^>]*>//g; s/\xc2\xa0/ /g' >"$SCRATCH/page.txt"
    has "$SCRATCH/page.txt" "$@"
}

# prints PDF TEXT...: the PDF holds each text, whatever its line breaks.
prints() {
    local pdf=$1
    shift
    pdftotext "$pdf" - | sed 's/\xc2\xa0/ /g' | tr -s '\n ' ' ' >"$SCRATCH/pdf.txt"
    has "$SCRATCH/pdf.txt" "$@"
}

exists() { [ -e "$1" ] || fail "$1 does not exist"; }
is_absent() { [ ! -e "$1" ] || fail "$1 exists"; }
equal() { [ "$1" = "$2" ] || fail "'$1' is not '$2'"; }
same_files() { diff -r "$1" "$2" || fail "$1 and $2 differ"; }
