# shellcheck shell=bash disable=SC2016 # the backquotes are Markdown
# A chapter's cells as one program, and the values between them.

# shellcheck source=tests/cli/programs.bash
. "$ROOT/tests/cli/programs.bash"

test_cells_share_state_and_values_follow_reading_order() {
    chapter <<'END'
# Count `{c} 1 + 1 => 2`

```c {.run}
typedef struct { int x; } Point;
static int twice(int n) { return 2 * n; }
struct Pair { int a, b; } pair = {3, 4};
int n = 1;
printf("first %d\n", n);
```

Now `{c} n => 1`[^note], and [it is small]{holds="n < 2"}.

```c {.run .hide}
n = twice(n);
fprintf(stderr, "second %d\n", n);
```

| value |
|---|
| `{c} n | 4 => 6` |

```c {.run}
static int sum(struct Pair p) { return p.a + p.b; }
double n = 0.5;
const char *word = "text";
unsigned long long big = 18446744073709551615ull;
struct { unsigned bits : 3; } field = {5};
```

$x = `{c} n => 0.5`$, `{c} sum(pair) => 7`, `{c} word`, `{c} big`, `{c} field.bits => 5`,
`{c} (Point){.x = 9}.x => 9`.

[^note]: Still `{c} n => 1`.
END
    weft_passes build --to html
    shows book/one.html "first 1" "second 2" "text, 18446744073709551615"
    cc book/code/one.c -lm -o readers
    equal "$(./readers 2>/dev/null)" "first 1"
    lacks book/code/one.c weft '#line'
}

test_directives_take_effect_in_reading_order() {
    chapter <<'END'
```c {.run}
#define N 3
#define TWICE (2 * N)
int width = 7;
printf("a%d ", TWICE);
static int early(void) { return N; }
#ifdef LATE
printf("never ");
#else
printf("b%d ", width);
#endif
```

`{c} N => 3`

```c {.run}
#undef N
#define N 4
#define LATE
#define width 8
#ifndef ONCE
#define ONCE
printf("once ");
#endif
#define DEFINE_GETTER(name, n) static int get_##name(void) { return n; }
DEFINE_GETTER(late, N)
printf("c%d %d %d %d\n", TWICE, early(), get_late(), width);
```

`{c} N => 4`
END
    weft_passes build --to html
    shows book/one.html "a6 b7" "once c8 3 4 8"
    cc book/code/one.c -lm -o readers
    equal "$(./readers)" "a6 b7 once c8 3 4 8"
}

test_layouts_and_hidden_directives_are_those_of_plain_c() {
    write late.h <<<'#ifndef LATE_H
#define LATE_H
#include <math.h>
#ifndef M_PI
#define M_PI 3
#endif
#undef N
#define N \
    4
#endif'
    chapter <<'END'
```c {.run}
#define PACKED __attribute__((packed))
#define N 1
assert(M_PI > 3);
struct A { char c; int i; } __attribute__((packed)) a;
struct B { char c; int i; } PACKED b;
struct { char c; int i; } c;
#pragma pack(push, 1)
struct { char c; int i; } d;
#pragma pack(pop)
for (int i = 0; i < 1; i++) printf("%zu %zu %zu %zu, ", sizeof a, sizeof b, sizeof c, sizeof d);
#pragma pack(2)
struct { char c; int i; } e;
printf("%zu, %d ", sizeof e, N);
#pragma push_macro("N")
static int two(void) {
#undef N
#define N 2
    return N;
}
printf("%d ", N);
{
#undef N
#define N 3
}
static int three(void) { return N; }
#pragma pop_macro("N")
printf("%d ", N);
#pragma push_macro("N")
#ifdef LATE_H
printf("never ");
#endif
#include "late.h"
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat"
printf("%d %d %lld\n", two(), three(), (long)N);
#pragma GCC diagnostic pop
#pragma GCC push_options
#pragma GCC optimize("O1")
int unused(void) { return 0; }
#pragma GCC pop_options
```

`{c} sizeof(struct { char c; int i; }) => 6`
END
    weft_passes build --to html
    shows book/one.html "5 5 8 5, 6, 1 2 1 2 3 4"
    cc book/code/one.c -o readers
    equal "$(./readers)" "5 5 8 5, 6, 1 2 1 2 3 4"
}

test_a_directive_that_cannot_keep_its_place_is_an_error() {
    cell fast <<<'puts("exact");
#pragma GCC optimize("fast-math")'
    cell quiet <<<'assert(0);
#define NDEBUG'
    cell operator <<<'int n;
_Pragma("pack(1)") struct { char c; int i; } r;'
    weft_fails check
    says "fast.md:5:1: error: this directive would also change" "quiet.md:5:1: error: this directive" \
        "operator.md:5:1: error: this _Pragma"
}

test_values_leave_no_trace() {
    write data/two.txt <<<"ab"
    chapter <<'END'
```c {.run stdin="xy"}
static int calls;
static int next(void) { weft_row("calls", calls); return ++calls; }
#define NEXT next()
FILE *file = fopen("data/two.txt", "r");
srand(1);
int first = rand();
srand(1);
```

`{c} next() => 1`, `{c} NEXT => 1`, [same]{holds="rand() == first"}, `{c} printf("noise\n") => 6`,
`{c} getchar() => 120`, `{c} fgetc(file) => 97`.

```c {.run}
printf("%d %d %c", calls, rand() == first, getchar());
printf("%c\n", fgetc(file));
```

```output
0 1 xa
```
END
    weft_passes check
}

test_a_value_that_changes_a_file_is_rejected() {
    local name change
    for name in append:'fputs("x", kept) + fflush(kept)' unnamed:'fputs("x", unnamed) + fflush(unnamed)' \
        create:'fclose(fopen("new", "w"))' remove:'remove("kept")' harmless:'fgetc(unnamed)'; do
        change=${name#*:}
        printf '```c {.run}\nFILE *kept = fopen("kept", "w"), *unnamed = tmpfile();\n```\n\n`{c} %s`\n' \
            "$change" | chapter "${name%%:*}"
    done
    weft_fails check
    equal "$(grep -c 'md:5:.*must not change a file' "$STDERR")" 4
    does_not_say harmless.md
}

test_a_long_double_shows_no_digit_that_it_lost() {
    chapter <<'END'
`{c} 1.0L / 3 => 0.333333333333333`, `{c} 1.0L / 3`, `{c} 0x1p60L => 1152921504606846976`
END
    chapter format <<<'`{c %.19f} 1.0L / 3`'
    chapter whole <<<'`{c} 9007199254740993.0L`'
    chapter huge <<<'`{c} 1e400L => ∞`'
    weft_fails check
    equal "$(grep -c 'only 15 digits of this long double' "$STDERR")" 2
    says "huge.md:1:6: error: this long double is beyond"
    does_not_say one.md
}

test_names_that_iso_c_leaves_free_stay_free() {
    chapter <<'END'
```c {.run}
static double gamma = 0.25, y1 = 2;
static int index = 1;
static int getline(char *line, int size) { return line[size]; }
weft_row("t", index);
printf("%g %d\n", y1 * sqrt(gamma), getline("ab", index));
```
END
    weft_passes build --to html
    cc book/code/one.c -lm -o readers
    equal "$(./readers)" "1 98"
}

test_every_standard_header_comes_when_it_is_needed() {
    cell one <<<'double complex z = 3 + 4 * I;
alignas(16) atomic_int count = 1;
static jmp_buf back;
static thread_local sig_atomic_t stop;
static noreturn void leave(void) { longjmp(back, 1); }
if (not setjmp(back) and fegetround() == FE_TONEAREST)
    leave();
char16_t unit = towupper(97);
printf("%g %zu %d %s\n", cabs(z), wcslen(L"ab"), unit, setlocale(LC_ALL, 0));'
    cell words <<<'static int gates(int a, int b) {
    int and = a & b, or = a | b, not = !a, complex = 1, I = 2, signal = 3;
    return and + or - not * complex + I * signal;
}
__attribute__((noreturn)) static void stop(void) { abort(); }
static int fail(void) { stop(); }'
    weft_passes build --to html
    shows book/one.html "5 2 65 C"
    lacks book/code/words.c iso646 complex.h signal.h stdnoreturn
}

test_sources_join_the_readers_copy_unless_that_changes_it() {
    write count.h <<<'int count(void);'
    write count.c <<<'#include "count.h"
static int calls;
int count(void) { return ++calls; }'
    chapter <<'END'
```c {.run sources=count.c flags=-DN=4}
#include "count.h"
printf("%d\n", N + count());
```
END
    sed 's/^printf/static int calls;\ncalls = 7;\nprintf/' chapters/one.md | chapter clash
    weft_passes build --to html
    cd book/code || return
    cc one.c -lm -o readers
    equal "$(./readers)" 5
    lacks clash.c '#include "count.c"'
    for copy in one.c clash.c; do
        equal "$(sh -c "$(sed -n '1s|^// ||p' $copy)")" 5
    done
}

# prints_as_plain_c STEM...: with each compiler, the book shows what its readers' copy prints.
prints_as_plain_c() {
    local compiler stem
    for compiler in $(compilers); do
        CC=$compiler weft_passes build --to html
        for stem in "$@"; do
            "$compiler" -w "book/code/$stem.c" -lm -o "$SCRATCH/plain"
            shows "book/$stem.html" "$(cd "$SCRATCH" && ./plain 2>&1)"
        done
    done
}

test_the_sanitizers_change_no_result() {
    cell library <<<'static int calls;
int compare(const void *a, const void *b) { return calls++, *(int *)a - *(int *)b; }
int list[] = {5, 2, 8, 1, 9, 3, 7, 4};
qsort(list, 8, sizeof *list, compare);
const char *a = "apple", *c = "cherry";
printf("[%d %d %d %d %d %d]", calls, strcmp(a, c), strncmp(c, a, 3), strcasecmp(a, "K"),
       memcmp("apple", "cherry", 2), !aligned_alloc(64, 100));'
    cell depth <<<'long sum(long n) {
    long parts[2] = {n, 0};
    return n ? (parts[1] = sum(n - 1), parts[0] + parts[1]) : 0;
}
printf("[%ld]", sum(100000));'
    prints_as_plain_c library depth
    cell library <<<'int same(const void *a, const void *b) { return 0; }
int list[3] = {0};
qsort(list, 4, sizeof *list, same);'
    weft_fails check
    says library.md:6: "past the end of a local array"
}

test_a_programs_own_library_functions_serve_it_alone() {
    write length.c <<<'int calls;
int strlen(char *s) { return ++calls; }'
    cell one sources=length.c <<<'extern int calls;
int strlen(char *s);
int fork(int n) { return n + 1; }
static char pool[64];
void *malloc(size_t size) { return pool + size; }
char word[] = "abc";
strlen(word);'
    echo '`{c} word`, `{c} calls => 1`, `{c} fork(1) => 2`, `{c} (char *)malloc(9) - pool => 9`' >>chapters/one.md
    cell two <<<'int fork[5];
int twice(int n) { return 2 * n; }
int main(void) { fork[0] = 2; }'
    echo '`{c} twice(fork[0]) => 4`' >>chapters/two.md
    for compiler in $(compilers); do
        CC=$compiler weft_passes check
    done
}

test_rarer_forms_of_c() {
    cell forms <<<'int power(base, n)
int base, n;
{ return n ? base * power(base, n - 1) : 1; }
const enum { MON, TUE } day = TUE;
int is_late(int d) { return d >= TUE; }
void note(int number) { printf("[%d ", number); }
signal(2, note);
raise(2);
printf("%d %d %g]", power(2, 5), is_late(day), (double)clog(1));'
    cell whole <<<'double (*signal)(double) = sqrt;
int main(argc, argv) int argc; char **argv; { printf("[%g]", signal(4.0 * argc)); }'
    cell streams <<<'freopen("log.txt", "w", stdout);
puts("hidden");
fprintf(stderr, "[%d]", 6 * 7);'
    prints_as_plain_c forms whole streams
}

test_addresses_are_the_same_in_every_build() {
    setarch -R true || return 0 # this kernel always moves them
    cell one <<<'int local = 1;
printf("%p\n", (void *)&local);'
    weft_passes build --to html
    mv book "$SCRATCH/first"
    rm -r .weft
    mkdir "$SCRATCH/a-folder-with-a-much-longer-name"
    TMPDIR=$SCRATCH/a-folder-with-a-much-longer-name weft_passes build --to html
    same_files "$SCRATCH/first/one.html" book/one.html
}

test_a_value_that_assigns_is_rejected() {
    chapter <<'END'
```c {.run}
int n = 1;
```

`{c} n++`
`{c} n = 2`
`{c} n <<= 2`
`{c} n; n`
`{c} n + "a`
`{c} n <= 1 && n == 1 && n != 2 && n - -1 => 1`
END
    weft_fails check
    says "one.md:5:8: error: an expression in the text must not change" one.md:6: one.md:7: \
        "one.md:8:7: error: only one C expression" "one.md:9:10: error: this mark has no partner"
    does_not_say one.md:10:
}

test_solutions_and_labs_reach_no_later_cell() {
    chapter <<'END'
```c {.run}
static int shared = 1;
int n = 10;
shared = 2;
puts("before");
```

::: {.exercise}
Double it.

::: {.solution}
```c {.run}
static int helper(void) { return 1; }
#define ONLY_HERE
n *= 2;
puts("inside");
```

```output
inside
```

`{c} n + helper() => 21`
:::
:::

::: {.lab}
```c {.run}
int n = shared;
shared = 50;
```

`{c} n => 1`
:::

```c {.run}
static int helper(void) { return 2; }
#ifdef ONLY_HERE
n = 0;
#endif
```

`{c} n + helper() + shared => 14`
END
    weft_passes build --to html
    lacks book/code/one.c inside
    cc book/code/one-solution-1.c -lm -o readers
    equal "$(./readers | tail -n 1)" inside
}

test_a_cell_with_main_is_a_program_of_its_own() {
    chapter <<'END'
```c {.run}
int total = 1, other = 5;
```

```c {.run args="one 'two words'" stdin="20\n22"}
#include <stdio.h>
static int total, y1;
static int index(int a) { return a; }
int main(int argc, char **argv) {
    for (int n; scanf("%d", &n) == 1;)
        total += index(n) + y1;
    printf("%d %s\n", argc, argv[2]);
    exit(0);
}
```

`{c} total => 42`, and `{c} other => 5`.
END
    weft_passes build --to html
    shows book/one.html "3 two words"
    cd book/code || return
    equal "$(sh -c "$(sed -n '1s|^// ||p' one-2.c)")" "3 two words"
}

test_headers_sources_flags_and_parameters_reach_the_readers_copy() {
    write book.yaml <<<'params: {rate: 0.25, who: Ann}'
    write lib/add.h <<<'#include "whole.h"
Whole add(int a, int b);'
    write whole.h <<<'typedef int Whole;'
    write lib/add.c <<<'#include "add.h"
int add(int a, int b) { return a + b; }'
    write words.txt <<<"word"
    chapter part/one <<'END'
```c {file=half.h}
static double half(double x) { return fabs(x) / 2; }
```

```c {.run .optimised flags="-DN=4 -Ilib" sources=lib/add.c libs=m inputs=words.txt}
#include "half.h"
#include "add.h"
char word[9];
printf("%g %s ", half(add(N, 2)) * weft_param("rate", 1), weft_param("who", "nobody"));
fputs(fgets(word, 9, fopen("words.txt", "r")), stdout);
```
END
    echo 'chapters: [chapters/part/one.md]' >>book.yaml
    weft_passes build --to html
    shows book/part/one.html "0.75 Ann word"
    cd book/code/part || return
    equal "$(sh -c "$(sed -n '1s|^// ||p' one.c)")" "0.75 Ann word"
}

test_figures_see_the_data_of_their_scope() {
    chapter <<'END'
```lua {.figure caption="Before the cell"}
plot.line{ data = "outer", x = "i", y = "fmax(i, 2)" }
```

```c {.run}
static int side(double x, double y) { return x > y; }
for (int i = 0; i < 3; i++)
    weft_row("outer", i, fmax(i, 2), "a, b");
weft_grid("field", side, 0, 1, 0, 1, 5);
```

::: {.solution}
```c {.run}
weft_row("inner", 1, 2);
weft_row("outer", 1, 2);
```

```lua {.figure caption="Inside"}
plot.line{ data = "inner" }
```
:::

```lua {.figure caption="Outside"}
plot.line{ data = "inner" }
```
END
    weft_fails check
    says one.md:24:
    equal "$(grep -c error: "$STDERR")" 1
}

test_output_stays_text() {
    chapter <<'END'
```c {.run}
printf("<script>*stars*\n```\n\xff|");
```
END
    sed -i 's/^```/````/' chapters/one.md
    weft_passes build --to html
    has book/one.html '&lt;script&gt;*stars*' '�|'
}

test_strict_flags_do_not_trip_over_weft_itself() {
    chapter <<'END'
```c {.run flags="-std=c99 -pedantic-errors -Wall -Wextra -Werror"}
int n = (int)weft_param("n", 1);
weft_row("t", n, 2.0);
```

`{c} n => 1`, `{c} rand() >= 0 => 1`
END
    printf '```c {.run flags=-ansi}\nputs("old");\n```\n' | chapter old
    weft_passes build --to html
    cc -ansi -pedantic-errors book/code/old.c -o readers
}

test_a_value_cannot_read_a_variable_of_a_later_cell() {
    chapter <<'END'
```c {.run}
struct { int size; } box = {1};
```

`{c} box.size`
`{c} result`

```c {.run}
static int result, size;
result = 42;
```
END
    weft_fails check
    says "one.md:6:6: error: 'result' is declared only further down"
    does_not_say one.md:5:
}

test_slips_in_a_value_get_a_hint() {
    chapter <<'END'
`{c} 20 / 8.0 = 2.5`
`{c} 20 / 8.0 -> 2.5`
`{c} 20 / 8.0 ⇒ 2,5`
`{c} 3 >= 2`, `{c} 3 == 2`
`{c} N`

```c {.run}
#define N 3
```
END
    weft_fails check
    equal "$(grep -c "a claim is written with '=>'" "$STDERR")" 3
    says "one.md:5:6: error: 'N' undeclared" "declared only further down"
    does_not_say one.md:4:
}
