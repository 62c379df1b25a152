# shellcheck shell=bash
# Making the books, timing commands in them, and checking what they made.

GCC_FLAGS='-O0 -g -fsanitize=address,undefined'

die() {
    echo "bench: $*" >&2
    exit 1
}

# enter NAME: moves into a new, empty folder.
enter() {
    cd "$WORK" && rm -rf "$1" && mkdir -p "$1/chapters" && cd "$1" || exit
}

# generate TOOL CHAPTERS prose|computed [AWK OPTION...]: writes that book and moves into it.
generate() {
    enter "$1"
    awk -v tool="$1" -v chapters="$2" -v computed="$([ "$3" = prose ] || echo 1)" "${@:4}" \
        -v flags="$GCC_FLAGS" -v program_file="$BENCH/program.c" -f "$BENCH/book.awk" \
        "$ROOT"/docs/*.md "$ROOT"/chapters/*.md
}

# wanted TOOL: whether the peer was asked for and is installed.
wanted() {
    [[ ,$PEERS, == *,$1,* ]] || return 1
    case $1 in
    quarto) command -v quarto && Rscript -e 'library(knitr); library(rmarkdown)' ;;
    org) command -v emacs ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# median: of the numbers on standard input.
median() {
    sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

# measure PREPARE COMMAND...: runs both up to $RUNS times, fewer once ten seconds have gone. Sets
# the command's medians: $MICROSECONDS, $CPU_SECONDS, and its largest process's peak $KIBIBYTES.
measure() {
    local prepare=$1 deadline=$((SECONDS + 10)) times=() run started
    shift
    : >"$WORK/usage"
    for ((run = 0; run < RUNS && (run == 0 || SECONDS < deadline); run++)); do
        "$prepare"
        started=${EPOCHREALTIME/./}
        /usr/bin/time -qaf '%M %U %S' -o "$WORK/usage" "$@" >"$LOG" 2>&1 ||
            [ $? = "${STATUS:-0}" ] || die "$* failed: $(tail "$LOG")"
        times+=($((${EPOCHREALTIME/./} - started)))
    done
    MICROSECONDS=$(printf '%s\n' "${times[@]}" | median)
    KIBIBYTES=$(awk '{ print $1 }' "$WORK/usage" | median)
    CPU_SECONDS=$(awk '{ printf "%.2f\n", $2 + $3 }' "$WORK/usage" | median)
}

# report WORK SIZE TOOL: prints the last measurement, and a peer's as multiples of weft's last.
report() {
    if [ "$3" = weft ]; then
        OWN_MICROSECONDS=$MICROSECONDS OWN_KIBIBYTES=$KIBIBYTES
    fi
    awk -v time="$MICROSECONDS" -v peak="$KIBIBYTES" -v own_time="$OWN_MICROSECONDS" \
        -v own_peak="$OWN_KIBIBYTES" -v cpu="$CPU_SECONDS" 'BEGIN {
            printf "%-22s %7s  %-7s %8.3f %7s %6.0f", ARGV[1], ARGV[2], ARGV[3], time / 1e6, cpu,
                   peak / 1024
            if (ARGV[3] != "weft")
                printf " %10.2f %11.2f", time / own_time, peak / own_peak
            print ""
        }' "$@"
}

# holds FILE TEXT...: stops the benchmark unless the tool wrote each text. Typst and weft may
# hyphenate a word or wrap a line, so spaces and hyphens do not count.
holds() {
    local file=$1 text
    shift
    case $file in
    *.pdf) pdftotext "$file" - ;;
    *) cat "$file" ;;
    esac | tr -d ' \n-' >"$WORK/text"
    for text in "$@"; do
        grep -qF -- "${text//[ -]/}" "$WORK/text" || die "$PWD/$file lacks '$text'"
    done
}
