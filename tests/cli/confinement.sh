# shellcheck shell=bash disable=SC2016 # the backquotes are Markdown
# What a book's programs cannot do, tried only on files and listeners that these tests make.

# shellcheck source=tests/cli/programs.bash
. "$ROOT/tests/cli/programs.bash"

# Ends the test early on a kernel that cannot confine.
needs_confinement() {
    unset WEFT_UNCONFINED
    chapter <<<'`{c} 1`'
    "$WEFT" check 2>"$STDERR" >"$STDOUT" || { says "cannot confine" && exit 0; }
}

# waits_until COMMAND...: for up to ten seconds.
waits_until() {
    for _ in $(seq 200); do
        "$@" && return
        sleep 0.05
    done
    fail "never true: $*"
}

test_programs_reach_only_their_own_files() {
    needs_confinement
    write "$SCRATCH/private.txt" <<<"private"
    write notes.txt <<<"notes"
    write named.txt <<<"named"
    write data/x.txt <<<"x"
    ln -s "$SCRATCH/private.txt" data/link.txt
    write .token <<<"hidden"
    ln -s ../.token data/token
    cell one inputs=named.txt <<END
#include <sys/stat.h>
#include <unistd.h>
assert(!fopen("notes.txt", "r") && !fopen("$PWD/notes.txt", "r") && !fopen("data/link.txt", "r"));
assert(!fopen("$SCRATCH/private.txt", "r") && !fopen("$SCRATCH/new.txt", "w"));
assert(unlink("$SCRATCH/private.txt") && truncate("$SCRATCH/private.txt", 0));
assert(chmod("$SCRATCH/private.txt", 0) && link("$SCRATCH/private.txt", "mine"));
assert(fopen("data/x.txt", "r") && !fopen("data/x.txt", "w") && !fopen("data/y.txt", "w"));
assert(fopen("named.txt", "r") && !fopen("named.txt", "a") && fopen("own.txt", "w"));
assert(!fopen("data/token", "r") && !fopen(".token", "r"));
assert(tmpfile() && !getenv("SCRATCH") && setsid() < 0);
END
    weft_passes check
    says "refused access to 'notes.txt'" 'inputs="notes.txt"'
    equal "$(cat "$SCRATCH/private.txt")" private

    cell one <<<"assert(fopen(\"$SCRATCH/private.txt\", \"r\"));"
    weft_passes check --unconfined
    weft_fails check
    says "refused access to '$SCRATCH/private.txt'" --unconfined
}

test_the_compiler_cannot_quote_other_files() {
    needs_confinement
    write "$SCRATCH/private.h" <<<"#error hidden words"
    ln -s "$SCRATCH/private.h" shortcut.h
    cell one expect=compile-error <<<"#include \"$SCRATCH/private.h\""
    cell two expect=compile-error <<<'#include "shortcut.h"'
    cell three expect=compile-error <<<"__asm__(\".incbin \\\"$SCRATCH/private.h\\\"\");"
    weft_passes build --to html
    lacks book "hidden words"
}

test_only_harmless_flags_are_allowed() {
    needs_confinement
    cell one 'flags="-fplugin=x.so -Wl,-T,x -I../up @file -Bbin -D@file -O1 -DA=1 -Wall"' <<<';'
    weft_fails check
    says "'-fplugin=x.so' is not" "'-Wl,-T,x' is not" "'-I../up' is not" "'@file' is not" --unconfined
    equal "$(grep -c error: "$STDERR")" 6
}

test_programs_reach_no_listener_and_no_other_process() {
    needs_confinement
    cat >"$SCRATCH/listener.c" <<'END'
#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, (void *)&address, size) || listen(listener, 4))
        return 1;
    getsockname(listener, (void *)&address, &size);
    dprintf(1, "%d", ntohs(address.sin_port));
    sleep(60);
}
END
    cc "$SCRATCH/listener.c" -o "$SCRATCH/listener"
    "$SCRATCH/listener" >"$SCRATCH/port" &
    # shellcheck disable=SC2064 # the number is meant to be fixed now
    trap "kill $!" EXIT
    waits_until test -s "$SCRATCH/port"
    cell one <<END
#include <netinet/in.h>
#include <signal.h>
struct sockaddr_in address = {AF_INET, htons($(cat "$SCRATCH/port")), {htonl(INADDR_LOOPBACK)}};
printf("connect %d\n", connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address));
printf("signal %d\n", kill($!, 0));
END
    weft_passes build --to html
    shows book/one.html "connect -1" "signal -1"
    says "refused access to the network" --unconfined
    weft_passes build --to html --unconfined
    shows book/one.html "connect 0" "signal 0"
}

test_without_landlock_weft_stops_and_names_the_way_out() {
    cat >"$SCRATCH/old.c" <<'END'
#include <errno.h>
#include <seccomp.h>
#include <unistd.h>
int main(int argc, char **argv) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(pidfd_open), 0);
    seccomp_load(filter);
    return execv(argv[1], argv + 1);
}
END
    cc "$SCRATCH/old.c" -lseccomp -o "$SCRATCH/old"
    cell one <<<'puts("ran");'
    unset WEFT_UNCONFINED
    local real=$WEFT
    WEFT=$SCRATCH/old weft_exits 2 "$real" check
    says "cannot confine" --unconfined
    WEFT=$SCRATCH/old WEFT_UNCONFINED=1 weft_passes "$real" check
}

test_limits() {
    cell output <<<'for (;;) printf("%9999d\n", 1);'
    cell threads '.optimised libs=pthread' <<<'#include <pthread.h>
#include <unistd.h>
static void *rest(void *none) { pause(); return none; }
for (int i = 0; i < 300; i++)
    pthread_create(&(pthread_t){0}, NULL, rest, NULL);
pause();'
    cell files <<<'FILE *file = fopen("big", "w");
fseek(file, 300L << 20, SEEK_SET);
fputs("x", file);
fclose(file);'
    cell memory .optimised <<<'#include <sys/mman.h>
#include <unistd.h>
FILE *file = fopen("block", "w+");
ftruncate(fileno(file), 16 << 20);
for (int i = 0; i < 140; i++)
    mmap(NULL, 16 << 20, PROT_READ, MAP_SHARED | MAP_POPULATE, fileno(file), 0);
pause();'
    weft_fails check
    says "output.md:3:1: error: the program printed more than 4 MiB" \
        "threads.md:3:1: error: the program started more than 256" \
        "files.md:3:1: error: the program wrote more than 256 MiB" \
        "memory.md:3:1: error: the program used more than 2048 MiB"
}

# The program forks, and says so in its scratch folder with both processes' numbers.
start_endless_build() {
    cell one "${1:-}" <<<'#include <unistd.h>
int child = fork();
if (child) {
    FILE *file = fopen("pids", "w");
    fprintf(file, "%d %d\n", getpid(), child);
    fclose(file);
}
for (;;) sleep(1);'
    mkdir -p "$SCRATCH/tmp"
    TMPDIR=$SCRATCH/tmp env --default-signal=INT "$WEFT" build 2>"$STDERR" &
    build=$!
    waits_until has_started
}

has_started() {
    pids=$(cat "$SCRATCH"/tmp/*/*/work/pids 2>/dev/null) && [ -n "$pids" ]
}

nothing_is_left() {
    for pid in $pids; do
        ! grep -qs '^State:.[^Z]' "/proc/$pid/status" || return 1
    done
    [ -z "$(ls -A "$SCRATCH/tmp")" ]
}

test_no_ending_leaves_a_process_or_a_file() {
    for signal in INT KILL; do
        start_endless_build
        kill -$signal "$build"
        wait "$build" || waits_until nothing_is_left
    done
    start_endless_build timeout=1
    wait "$build" || says "timed out"
    waits_until nothing_is_left
    is_absent book
}
