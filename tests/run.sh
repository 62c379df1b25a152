#!/bin/bash
# Runs the tests against the sanitized build: all of them, or those whose name matches $1.
# Names are unit/PROGRAM, cli/FILE:FUNCTION and browser/FILE.
set -euo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
WEFT=${WEFT:-$ROOT/build/sanitized/weft}
export ROOT WEFT LC_ALL=C.UTF-8
# A sanitizer's finding must not pass for one of weft's own exit statuses.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
export LSAN_OPTIONS=suppressions=$ROOT/tests/leaks.supp:print_suppressions=0
export G_SLICE=always-malloc
unset MAKEFLAGS MAKELEVEL CFLAGS LDFLAGS

list_tests() {
    shopt -s nullglob
    cd "$ROOT/tests"
    local file
    for file in browser/*.test.js; do echo "$file"; done
    for file in unit/test_*.c; do echo "${file%.c}"; done
    for file in cli/*.sh; do sed -n "s|^\(test_[a-z0-9_]*\)().*|${file%.sh}:\1|p" "$file"; done
}

run_test() {
    case $1 in
    unit/*) "$(dirname "$WEFT")/$1" ;;
    browser/*) node "$ROOT/tests/$1" ;;
    cli/*) bash -ec '. "$ROOT/tests/lib.sh"; . "$ROOT/tests/$1.sh"; "$2"' test "${1%:*}" "${1#*:}" ;;
    esac
}

report_test() {
    SCRATCH=$(mktemp -d)
    export SCRATCH STDOUT=$SCRATCH/stdout STDERR=$SCRATCH/stderr
    mkdir "$SCRATCH/work"
    local started=$SECONDS
    if (cd "$SCRATCH/work" && run_test "$1") >"$SCRATCH/log" 2>&1 </dev/null; then
        echo "ok   $1 ($((SECONDS - started)) s)"
    else
        printf 'FAIL %s\n%s\n' "$1" "$(tail -n 60 "$SCRATCH/log" | sed 's/^/     /')"
    fi
    rm -rf "$SCRATCH"
}

export -f run_test report_test
# shellcheck disable=SC2016 # the inner shell expands $1
list_tests | grep -E -- "${1:-}" | xargs -P "$(nproc)" -n 1 bash -c 'report_test "$1"' run |
    awk '{ print; fflush() } /^ok / { passed++ } /^FAIL / { failed++ }
         END { printf "%d passed, %d failed\n", passed, failed; exit failed || !passed }'
