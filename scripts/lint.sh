#!/bin/sh
# Runs the linters on all code, and the type checks on the source.
set -eu
cd "$(dirname "$0")/.."

tracked() {
    git ls-files -z -- "$@"
}

flags=$(make -s compile-flags)

echo "clang-format"
tracked '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror

echo "gcc and clang with -Werror"
make -s BUILD=build/gcc CC=gcc CFLAGS='-O2 -Werror' all
make -s BUILD=build/clang CC=clang CFLAGS='-O0 -Werror' all

echo "luacheck"
tracked '*.lua' | xargs -0 luacheck --quiet

echo "shellcheck"
tracked '*.sh' '*.bash' .ci/run | xargs -0 shellcheck --external-sources

echo "ESLint and tsc"
npm run --silent lint
npm run --silent types

echo "clang-tidy"
tidy() {
    # shellcheck disable=SC2086 # the flags are separate words
    xargs -0 -P "$(nproc)" -I {} clang-tidy --quiet {} -- $1 -fno-caret-diagnostics
}
tracked '*.c' ':!src/*/embedded/*' | tidy "$flags"
tracked 'src/run/embedded/*.c' | tidy '-Wall -Wextra -Werror -DWEFT_BUILD'
tracked 'src/lab/embedded/*.c' | tidy '-Wall -Wextra -Werror -DWEFT_BUILD -std=c17 -Isrc --target=wasm32-wasi'
