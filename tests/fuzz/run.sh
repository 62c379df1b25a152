#!/bin/bash
# Fuzzes each target for a while. Usage: run.sh FUZZER SECONDS [TARGET]...
# A find is saved in tests/fuzz/seeds/TARGET/, where `make test` replays it from then on.
set -uo pipefail
seeds=$(dirname "$0")/seeds fuzzer=$1 seconds=$2 status=0
shift 2
[ $# -gt 0 ] || set -- "$seeds"/*

for target in "${@##*/}"; do
    corpus=$(dirname "$fuzzer")/corpus/$target
    mkdir -p "$corpus"
    if FUZZ_TARGET=$target G_SLICE=always-malloc "$fuzzer" -max_total_time="$seconds" -timeout=10 \
        -max_len=1024 -artifact_prefix="$seeds/$target/" "$corpus" "$seeds/$target" 2>"$corpus.log"; then
        echo "$target: $(tail -n 1 "$corpus.log")"
    else
        echo "$target: FOUND A FAULT; see $corpus.log"
        status=1
    fi
done
exit $status
