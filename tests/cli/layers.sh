# shellcheck shell=bash
# The shape of the source: docs/architecture.md gives the rules.

LAYERS=(base world doc math parse tangle run verify draw type script resolve lab html pdf build serve cli)

test_each_folder_includes_only_those_before_it() {
    local allowed='' layer
    for layer in "${LAYERS[@]}"; do
        allowed+="${allowed:+|}$layer"
        if grep -sE '^#include "[a-z]+/' "$ROOT/src/$layer"/*.[ch] | grep -vE "\"($allowed)/"; then
            fail "src/$layer includes a later folder"
        fi
    done
    for layer in "$ROOT"/src/*; do
        [[ $(basename "$layer") =~ ^($allowed)$ ]] || fail "$layer has no place in the order"
    done
}

test_only_the_command_line_prints_or_exits() {
    cd "$ROOT/src" || exit
    if grep -E '^[^"*]*\b((printf|puts|exit)\(|std(out|err)\b)' ./*/*.c | grep -vE '^\./(cli/|base/arena)'; then
        fail "these lines print or exit outside cli/"
    fi
}
