# shellcheck shell=bash
# Every claimed number of this repository's own book is really checked.

# change_claims TURN TURNS: copies the chapters, with the last digit changed in every TURNS-th claim.
# Prints the error that each change must cause. It finds the claims without weft's parser.
change_claims() {
    (cd "$ROOT" && find chapters -name '*.md' | sort) | LC_ALL=C awk -v turn="$1" -v turns="$2" '
        function change(file, number, line,    done, code, claim, place) {
            while (match(line, /`\{c[^`]*=>[^`]*`/)) {
                done = done substr(line, 1, RSTART - 1)
                code = substr(line, RSTART, RLENGTH - 1)
                line = substr(line, RSTART + RLENGTH)
                if (match(code, /=>[^"]*[0-9]/) && claims++ % turns == turn) {
                    place = RSTART + RLENGTH - 1
                    # Five away, since the next digit may be the other side of a tie.
                    code = substr(code, 1, place - 1) (substr(code, place, 1) + 5) % 10 \
                        substr(code, place + 1)
                    claim = substr(code, RSTART + 2)
                    gsub(/^ +| +$/, "", claim)
                    print file ":" number " " claim
                }
                done = done code "`"
            }
            return done line
        }
        {
            for (number = 1; (getline text <(ENVIRON["ROOT"] "/" $0)) > 0; number++)
                print change($0, number, text) >$0
            close($0)
        }' | sort
}

# To save time, the claims take their turns in four groups. TURNS=1000 gives each its own.
test_every_changed_claim_of_the_book_is_caught() {
    local turns=${TURNS:-4} turn
    cp -r "$ROOT"/{book.yaml,chapters,figures,data} .
    [ ! -d "$ROOT/.weft" ] || cp -r "$ROOT/.weft" .
    for ((turn = 0; turn < turns; turn++)); do
        change_claims "$turn" "$turns" >changed.txt
        [ -s changed.txt ] || break
        weft_fails check
        sed -En 's/^([^ :]+:[0-9]+):[0-9]+: error: the text says (.*), but `.*/\1 \2/p' "$STDERR" |
            sort >caught.txt
        same_files changed.txt caught.txt
    done
    [ "$turn" -gt 0 ] || fail "the book has no claims"
}
