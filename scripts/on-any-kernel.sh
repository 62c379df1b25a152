#!/bin/sh
# Usage: on-any-kernel.sh WEFT COMMAND...
# Runs a command that builds this project's own book or tests. Those are trusted, so where the
# kernel cannot confine programs they run unconfined, and this says so.
set -eu

weft=$1
shift
probe=$(mktemp -d)
mkdir "$probe/chapters"
# shellcheck disable=SC2016 # the backquotes are Markdown
echo '`{c} 1`' >"$probe/chapters/probe.md"
if "$weft" check "$probe" 2>&1 | grep -q "cannot confine"; then
    echo "This kernel cannot confine programs, so they run with WEFT_UNCONFINED=1." >&2
    export WEFT_UNCONFINED=1
fi
rm -rf "$probe"
exec "$@"
