# shellcheck shell=bash disable=SC2016 # the backquotes are Markdown
# Programs that fail, by mistake or on purpose.

# shellcheck source=tests/cli/programs.bash
. "$ROOT/tests/cli/programs.bash"

names_nothing_generated() {
    does_not_say chapter.c .weft weft_put weft_step WEFT_ /tmp/ 0x
}

test_one_build_reports_compile_errors_and_false_claims() {
    chapter <<'END'
```c {#step}
total += missing;
```

```c {.run}
double rate = 0.5;
struct { int x; } point = {1};
```

`{c} rate => 0.7`, `{c} rat`,
`{c} point`, `{c} &rate`

```c {.run}
static double scaled(double x) { return rate * x; }
int total = 0;
    <<step>>
printf("%d\n", rate);
```
END
    cell link <<<'int elsewhere(void);
elsewhere();'
    cell clash <<<'static double sin;
sin = sqrt(2);'
    cell russian <<<'int скорость = путь;'
    weft_fails check
    says "'путь' undeclared"
    says "one.md:2:10: error: 'missing' undeclared" "one.md:10:14: error" "one.md:10:25: error: 'rat'" \
        "one.md:11:6: error: only a number or a string" "one.md:11:19: error: only a number" \
        "one.md:14:41: error: 'rate' undeclared" "'rate' is a plain variable" one.md:17: \
        "link.md:4:1: error: 'elsewhere' is declared but never defined" \
        "clash.md:4:15" "the standard library already uses this name"
    names_nothing_generated
}

test_a_plain_variable_is_never_taken_for_a_name_of_the_library() {
    cell direct <<<'double gamma = 0, omega = sqrt(4.0);
static int is_damped(void) { return gamma > 0; }'
    cell macro <<<'#define HIGH (y1 > 0)
double y1 = 0;
static int is_high(void) { return HIGH; }'
    cell variable <<<'int daylight = 12;
static int hours(void) { return daylight + 0 * (int)time(0); }'
    cell early <<<'printf("%d\n", y0 > 0);
double y0 = 0;'
    cell lab <<<'double y1 = 0;'
    printf '\n::: {.lab}\n`{c} y1 > 0`\n:::\n' >>chapters/lab.md
    cell cascade <<<'const double g = 9.81;
double fall(double t) { return g * t * t / 2; }'
    cell fine <<<'static double (*pick(void))(double) { double (*f)(double) = exp; return f; }
for (int index = 0; index < 1; index++)
    if (index) puts("no"); else printf("%zu\n", index + strlen(""));
double y1 = 2, exp = 3, gamma = 1, time = 0;
int index = 0;
typedef struct { double y0, y1; } Line;
static double rise(Line line, double gamma) {
    double y0 = line.y0, y1 = line.y1;
    return gamma * (y1 - y0) + (time(0) < 0);
}'
    weft_fails check
    says "direct.md:5:37: error: 'gamma' undeclared" "'gamma' is a plain variable" \
        "macro.md:6:35: error: 'y1' undeclared" variable.md:5:33: early.md:4:16: "a lab cannot see"
    equal "$(grep -c error: "$STDERR")" 6
    does_not_say fine.md
}

test_a_value_that_fails_hides_no_other() {
    cell one <<<'int a[2] = {1, 2}, *none = 0;
double d = -4;'
    cat >>chapters/one.md <<'END'
`{c} a[2]`
`{c} missing`
`{c} *none`
[Not zero]{holds="sqrt(d)"}, [set]{holds="&d"}, [small]{holds="1e-400L"}
`{c} d => 3`
END
    weft_fails check
    says one.md:7: one.md:8: one.md:9: "one.md:10:19: error: this condition is NaN" "the text says 3"
    equal "$(grep -c error: "$STDERR")" 5
}

test_a_value_after_main_does_not_pass_an_older_variable_off_as_its() {
    chapter <<'END'
```c {.run}
double mean = 5;
int i = 1;
```

```c {.run}
int main(void) { double mean = 28.75; for (int i = 0; i < 1; i++) printf("%g\n", mean); }
```

`{c} mean`
`{c} i => 1`
END
    weft_fails check
    says "one.md:10:6: error: 'mean' is both" "(chapters/one.md:7)" "(chapters/one.md:2)"
    does_not_say one.md:11:
}

test_redeclarations_and_unfinished_cells() {
    chapter <<'END'
```c {.run}
static int count;
static int f(void);
static int f(void) { return 1; }
int plain = 0;
```

```c {.run}
static int count;
static int f(void) { return 2; }
static int plain;
```

```c {.run}
int count = 2;
```

```c {.run}
if (plain) {
```

```c {.run}
plain = 1
```

```c {.run}
#if 1
```
END
    weft_fails check
    says "one.md:9:12: error: 'count' is already declared" "assign to it" \
        "one.md:10:12: error: 'f' is already declared" one.md:11:12 one.md:15:5 \
        "one.md:19:12: error: this '{' is not closed" "one.md:23:9: error: expected ';'" \
        "one.md:27:1: error: this #if has no #endif"
    does_not_say one.md:4:
}

test_failures_at_run_time_name_their_line() {
    cell heap <<<'static int last(int *a, int n) {
    return a[n];
}
printf("%d\n", last(calloc(3, sizeof(int)), 3));'
    cell overflow <<<'volatile int n = INT_MAX;
printf("%d\n", n + 1);'
    cell assertion <<<'int n = 1;
assert(n == 2);'
    cell status <<<'puts("no such file");
exit(3);'
    cell loop timeout=0.2 <<<'for (;;) {}'
    cell fast .optimised <<<'*(volatile int *)8 = 1;'
    cell twice <<<'char *block = malloc(4);
free(block);
free(block);'
    cell unused <<<'int *block = calloc(2, sizeof *block);
int unused = block[2];'
    cell columns <<<'weft_row("t", 1, 2);
weft_row("t", 1);'
    cell early <<<'return 0;'
    echo '`{c} 1`' >>chapters/early.md
    cell value <<<'static int at(int *p) { return *p; }'
    echo '`{c} at(0)`' >>chapters/value.md
    weft_fails check
    says "heap.md:5:5: error: read of 4 bytes outside an allocated block" "called from chapters/heap.md:7" \
        "overflow.md:5:" "undefined behaviour: signed integer overflow" \
        "assertion.md:5:1: error: assertion failed: n == 2" \
        "status.md:3:1: error: the program exited with status 3" "no such file" \
        "loop.md:3:1: error: this cell timed out after 0.2 s" \
        "fast.md:3:1: error: the program crashed: Segmentation fault" \
        "columns.md:3:1: error: a row of 't' has 1" "early.md:3:1: error: the program stopped here" \
        "twice.md:6:1: error: a block is freed twice" unused.md:5: \
        "value.md:4:" "called from chapters/value.md:6"
    names_nothing_generated
}

test_a_loop_that_solutions_repeat_is_reported_once() {
    cell one timeout=0.3 <<<'for (;;) {}'
    printf '\n::: {.solution}\n```c {.run}\nputs("%s");\n```\n:::\n' a b >>chapters/one.md
    weft_fails check -j 1
    equal "$(grep -c error: "$STDERR")" 1
    says "timed out"
}

test_an_uninitialised_read_fails_the_build() {
    cell one <<<'double sum;
for (int i = 0; i < 3; i++)
    sum += i;
printf("%g\n", sum);'
    cell two <<<'double never;'
    echo '`{c} never`' >>chapters/two.md
    cell three <<<'int n;
if (rand() < 0)
    n = 1;
printf("%d\n", n);'
    cell four <<<'double *sums = malloc(2 * sizeof *sums);
for (int i = 0; i < 2; i++)
    sums[i] += i;'
    echo '`{c} sums[1]`' >>chapters/four.md
    cell fine <<<'double last;
for (int i = 0; i < 3; i++)
    last = i;
printf("%g\n", last);'
    weft_fails check
    says one.md:6: two.md:6: three.md:7: uninitialized "four.md:8:6: error: this value comes from memory"
    does_not_say fine.md
}

test_results_from_unset_memory_that_no_compiler_sees() {
    cell local <<<'double sums[3];
for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
        sums[i] += j;
printf("%g\n", sums[1]);'
    cell heap <<<'int *counts = malloc(3 * sizeof *counts);
for (int i = 0; i < 3; i++)
    counts[i]++;'
    echo '`{c} 1`, `{c} counts[1]`' >>chapters/heap.md
    cell input stdin=x <<<'int n;
scanf("%d", &n);
weft_row("t", n);'
    cell sieve <<<'char composite[30];
int primes = 0;
for (int i = 2; i < 30; i++) {
    primes += !composite[i];
    for (int j = 2 * i; j < 30; j += i)
        composite[j] = 1;
}
printf("%d\n", primes);'
    cell block <<<'char *seen = malloc(2);
puts(seen[1] ? "seen" : "new");'
    cell fast .optimised <<<'volatile char *seen = malloc(2000);
puts(seen[999] ? "seen" : "new");'
    cell sound <<<'static int kept;
char *grown = realloc(strdup("ab"), 9), half[8];
half[0] = grown[1];
printf("%c %p %lx %lu\n", half[0], (void *)&kept, (unsigned long)&kept, (unsigned long)"x");'
    echo '`{c} (long)"x"`' >>chapters/sound.md
    cell frames <<<'void show(int k) {
    char text[300];
    int list[k + 3];
    if (k < 9)
        text[1] = list[0] = 1;
    if (k < 5)
        show(k + 4);
    printf("%p %p %lu\n", (void *)text, (void *)list, (unsigned long)&k);
}
show(0);'
    cell mask <<<'struct timespec now;
timespec_get(&now, TIME_UTC);'
    echo '`{c} ~0x01010101u => 4278124286`, `{c} DBL_MAX`, `{c} now.tv_nsec`' >>chapters/mask.md
    for compiler in $(compilers); do
        CC=$compiler weft_fails check
        says "local.md:3:1: error: this cell's results come from memory that was never" \
            "heap.md:8:15: error: this value comes from memory" input.md:3:1: sieve.md:3:1: block.md:3:1:
        does_not_say mask.md sound.md frames.md
        [ "$compiler" = clang ] || says fast.md:3:1:
    done
}

test_a_variable_that_a_loop_sets_is_tried_rather_than_doubted() {
    local code='int n = weft_param("n", 3);
double last, list[n];
for (int i = 0; i < n; i++)
    last = list[i] = i;
printf("%g %g\n", last, list[0]);'
    cell never <<<"${code/i < n/i < n - 3}"
    cell timed <<<"${code/i < n/i < n - 3}"'
struct timespec now;
timespec_get(&now, TIME_UTC);
printf("%ld\n", now.tv_nsec);'
    cell most <<<'int n = weft_param("n", 3), most;
for (int i = 1; i <= n; i++)
    if (i > most)
        most = i;
printf("%d\n", most);'
    for compiler in $(compilers); do
        CC=$compiler weft_fails check
        says never.md:8: timed.md:8: "'last' may be"
        # Compilers differ on which of its two reads they name.
        grep -qE "most.md:[68]:.*'most' may be" "$STDERR"
    done
    rm chapters/*
    cell one <<<"$code"
    cell varying stdin=3 <<<"$code"'
int read;
for (int i = 2; i < n; i++)
    scanf("%d", &read);
struct timespec now;
timespec_get(&now, TIME_UTC);
printf("%d %p %ld\n", read, (void *)&now, now.tv_nsec);'
    for compiler in $(compilers); do
        CC=$compiler weft_passes check
    done
    rm chapters/varying.md
    weft_passes check --deep
    weft_passes check
    TMPDIR=/nonexistent weft_passes build --to html
    shows book/one.html "2 0"
}

test_a_frame_too_large_for_the_stack_is_reported_at_a_cell() {
    cell one <<<'double grid[2000][2000];
memset(grid, 0, sizeof grid);'
    echo '`{c} grid[1][1]`' >>chapters/one.md
    weft_fails check
    says "the stack overflowed" "declare a large array static"
    does_not_say one.md:7:
}

test_bad_options() {
    cell one 'timeout=soon expect=fail libs=/x.so sources=../x.c' <<<';'
    cell two 'inputs=absent.txt' <<<';'
    weft_fails check
    says "'soon' is not" "'fail' is not" "'/x.so' is not" "'../x.c' lies outside" \
        "cannot read 'absent.txt'"
}

test_examples_that_must_fail_show_their_diagnostic() {
    chapter <<'END'
```c {.run}
int *block = malloc(sizeof *block);
const int fixed = 1;
```

```c {.run expect=compile-error}
int fine = 0;
fixed = 2;
```

```c {.run expect=crash}
puts("so far");
free(block);
*block = 1;
```

```c {.run expect=exit:3}
int main(void) { fputs("usage\n", stderr); return 3; }
```

```c {.run}
*block = 7;
```

`{c} *block => 7`
END
    weft_passes build --to html
    shows book/one.html "line 2: error: assignment of read-only variable" "so far" \
        "line 3: write of 4 bytes in a block that was freed" usage "status 3"
    lacks book/one.html 0x6 /tmp/ chapter.c
    weft_passes check --explain
    does_not_say "this program runs"
}

test_an_example_that_does_not_fail_is_an_error() {
    cell compiles expect=compile-error <<<'int n = 1;'
    cell runs expect=crash <<<'int n = 1;'
    cell exits expect=exit:1 <<<'volatile int *p = 0; *p = 1;'
    cell broken expect=crash <<<'nonsense();'
    weft_fails check
    says "compiles.md:3:19: error: this example is meant not to compile" \
        "runs.md:3:19: error: this example is meant to crash" "exits.md:3:19" "failed in another way" \
        "broken.md:4:1"
}

test_deep_names_what_depends_on_more_than_the_code() {
    chapter <<'END'
```c {.run}
int local = 0 * (int)clock(), *heap = malloc(64);
printf("%ld\n", (long)time(NULL) / 86400);
```

`{c} (long)&heap`
`{c} heap[9] / 2`
`{c} local + 1`
END
    weft_passes check
    weft_fails check --deep
    says "one.md:1:1: error: this cell prints something else in another run" "one.md:7:6: error: 'heap[9] / 2' is" one.md:6:
    does_not_say one.md:8:
    cell one <<<'printf("%.6f\n", exp(1));'
    weft_passes check --deep
}

test_a_missing_compiler_is_a_missing_tool() {
    cell one <<<';'
    CC=no-such-compiler weft_exits 2 check
    says "cannot find the C compiler 'no-such-compiler'"
}
