# shellcheck shell=bash
# Completion for weft in bash, and in zsh through bashcompinit. It asks weft's own help.

_weft() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --to) choices='html pdf png' ;;
    --profile) choices='student teacher' ;;
    *)
        if [ "$COMP_CWORD" = 1 ]; then
            choices="$("$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p') --help --version"
        elif [[ $word == -* ]]; then
            choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+')
        fi
        ;;
    esac
    # shellcheck disable=SC2207 # no choice holds a space
    COMPREPLY=($(compgen -W "${choices:-}" -- "$word"))
}

complete -o default -F _weft weft
