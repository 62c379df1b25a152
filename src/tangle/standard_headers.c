#include "tangle/standard_headers.h"

#include "base/text.h"

#include <string.h>

/* Every header of C17 but <tgmath.h>, which would change what the names of <math.h> mean.
 * A name that ends in "*" stands for all that start so; one that starts with "~" is from
 * keyword_word(). `I` is too often a variable, and never comes alone. */
static const struct {
    const char *header, *names;
} headers[] = {
    {"<assert.h>", "assert static_assert"},
    {"<complex.h>", "~complex _Complex _Complex_I CMPLX* cabs cacos cacosh carg casin casinh catan "
                    "catanh ccos ccosh cexp cimag cpow cproj creal csin csinh csqrt ctan ctanh "
                    "~clog clogf clogl ~conj conjf conjl"},
    {"<ctype.h>", "isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct "
                  "isspace isupper isxdigit tolower toupper"},
    {"<errno.h>", "errno EDOM ERANGE EILSEQ EINVAL ENOENT ENOMEM EACCES EPERM"},
    {"<fenv.h>",
     "feclearexcept fegetenv fegetexceptflag fegetround feholdexcept feraiseexcept fesetenv "
     "fesetexceptflag fesetround fetestexcept feupdateenv fenv_t fexcept_t FE_*"},
    {"<float.h>", "DECIMAL_DIG FLT_* DBL_* LDBL_*"},
    {"<inttypes.h>", "strtoimax strtoumax wcstoimax wcstoumax imaxdiv imaxdiv_t imaxabs PRId* "
                     "PRIi* PRIo* PRIu* PRIx* PRIX* SCN*"},
    {"<iso646.h>", "~and ~or ~not ~xor ~compl ~bitand ~bitor and_eq or_eq not_eq xor_eq"},
    {"<limits.h>",
     "MB_LEN_MAX CHAR_* SCHAR_* UCHAR_MAX SHRT_* USHRT_MAX INT_MIN INT_MAX UINT_MAX LONG_* "
     "ULONG_MAX LLONG_* ULLONG_MAX"},
    {"<locale.h>", "setlocale localeconv lconv LC_*"},
    {"<math.h>",
     "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 "
     "fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 "
     "log1p log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow remainder remquo "
     "rint round scalbln scalbn sin sinh sqrt tan tanh tgamma trunc j0 j1 jn y0 y1 yn fpclassify "
     "isfinite isinf isnan isnormal signbit isgreater isgreaterequal isless islessequal "
     "islessgreater isunordered float_t double_t NAN INFINITY HUGE_VAL* FP_* M_* MATH_ERR* "
     "math_errhandling"},
    {"<setjmp.h>", "jmp_buf setjmp longjmp"},
    {"<signal.h>", "~signal ~raise sig_atomic_t SIG_DFL SIG_ERR SIG_IGN SIGABRT SIGFPE SIGILL "
                   "SIGINT SIGSEGV SIGTERM"},
    {"<stdalign.h>", "alignas alignof"},
    {"<stdarg.h>", "va_list va_start va_arg va_end va_copy"},
    {"<stdatomic.h>", "atomic_* ATOMIC_* memory_order* kill_dependency"},
    {"<stdbool.h>", "bool true false"},
    {"<stddef.h>", "NULL size_t ptrdiff_t wchar_t max_align_t offsetof"},
    {"<stdint.h>", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t "
                   "uintptr_t intmax_t uintmax_t SIZE_MAX SIG_ATOMIC_* WINT_* INT_FAST* INT_LEAST* "
                   "UINT_FAST* UINT_LEAST* PTRDIFF_* int_fast* int_least* "
                   "uint_fast* uint_least* INT8_* INT16_* INT32_* INT64_* UINT8_* UINT16_* "
                   "UINT32_* UINT64_* INTMAX_* UINTMAX_* INTPTR_* UINTPTR_*"},
    {"<stdio.h>",
     "printf fprintf sprintf snprintf dprintf vprintf vfprintf vsprintf vsnprintf scanf fscanf "
     "sscanf vscanf vfscanf vsscanf puts fputs putchar putc fputc getchar getc fgetc fgets ungetc "
     "getline getdelim fopen freopen fdopen fmemopen open_memstream popen pclose fclose fflush "
     "fread fwrite fseek ftell fgetpos fsetpos rewind feof ferror clearerr fileno perror remove "
     "rename tmpnam L_tmpnam TMP_MAX FOPEN_MAX tmpfile setbuf setvbuf stdin stdout stderr FILE "
     "fpos_t ssize_t EOF BUFSIZ "
     "FILENAME_MAX SEEK_* _IO*"},
    {"<stdlib.h>",
     "malloc calloc realloc aligned_alloc free abort exit _Exit quick_exit at_quick_exit "
     "MB_CUR_MAX atexit getenv system "
     "atof atoi atol atoll strtod strtof strtold strtol strtoll strtoul strtoull rand srand "
     "rand_r random srandom drand48 lrand48 mrand48 srand48 qsort bsearch abs labs llabs div ldiv "
     "lldiv div_t ldiv_t lldiv_t mblen mbtowc wctomb mbstowcs wcstombs RAND_MAX EXIT_*"},
    {"<stdnoreturn.h>", "~noreturn"},
    {"<string.h>",
     "memchr memcmp memcpy memmove memset strcat strchr strcmp strcoll strcpy strcspn strdup "
     "strerror strlen strncat strncmp strncpy strndup strnlen strpbrk strrchr strsep strspn "
     "strstr strtok strtok_r strxfrm strcasecmp strncasecmp"},
    {"<threads.h>", "thrd_* mtx_* cnd_* tss_t tss_dtor_t tss_create tss_delete tss_get tss_set "
                    "call_once once_flag thread_local ONCE_FLAG_INIT "
                    "TSS_DTOR_ITERATIONS"},
    {"<time.h>",
     "TIME_UTC time clock difftime mktime localtime gmtime strftime asctime ctime nanosleep "
     "tm timespec timespec_get clock_gettime time_t clock_t CLOCKS_PER_SEC CLOCK_*"},
    {"<uchar.h>", "char16_t char32_t mbrtoc16 mbrtoc32 c16rtomb c32rtomb"},
    {"<wchar.h>",
     "wint_t mbstate_t WEOF WCHAR_* btowc wctob fgetwc fgetws fputwc fputws fwide getwc getwchar "
     "putwc putwchar ungetwc wprintf fwprintf swprintf vwprintf vfwprintf vswprintf wscanf fwscanf "
     "swscanf vwscanf vfwscanf vswscanf mbrlen mbrtowc mbsinit mbsrtowcs wcrtomb wcs* wmem*"},
    {"<wctype.h>",
     "wctype wctype_t wctrans wctrans_t towctrans towlower towupper iswalnum iswalpha iswblank "
     "iswcntrl iswctype iswdigit iswgraph iswlower iswprint iswpunct iswspace iswupper iswxdigit"},
    {"\"weft.h\"", "weft_row weft_grid weft_param"},
};

/* Every word of every program is looked up, so the lists become a table on first use. It holds
 * the index of each name's header, plus one, and never changes afterwards. */
static gpointer make_table(gpointer unused) {
    (void)unused;
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        gpointer number = GSIZE_TO_POINTER(i + 1);
        g_hash_table_insert(table, (gpointer)headers[i].header, number);
        g_auto(GStrv) names = g_strsplit(headers[i].names, " ", 0);
        for (char **name = names; *name; name++) {
            g_hash_table_insert(table, g_strdup(*name), number);
            if (text_is_among(headers[i].header, "<complex.h> <math.h>")) {
                g_hash_table_insert(table, g_strconcat(*name, "f", NULL), number);
                g_hash_table_insert(table, g_strconcat(*name, "l", NULL), number);
            }
        }
    }
    return table;
}

static HeaderSet header_of(const char *word) {
    static GOnce once = G_ONCE_INIT;
    GHashTable *table = g_once(&once, make_table, NULL);
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(table, word));
    bool may_be_family = g_ascii_isupper(*word) || *word == 'w' || strchr(word, '_');
    char family[sizeof "memory_order*"] = "";
    for (size_t i = 0; !number && may_be_family && word[i] && i + 2 < sizeof family; i++) {
        family[i] = word[i];
        family[i + 1] = '*';
        number = GPOINTER_TO_SIZE(g_hash_table_lookup(table, family));
    }
    return number ? 1U << (number - 1) : 0;
}

static bool is_operand(const Lexeme *lexeme) {
    return lexeme->kind == TOKEN_NUMBER || lexeme->kind == TOKEN_STRING ||
           (lexeme->kind == TOKEN_NAME && !lexeme_is(lexeme, "return else do " C_TYPE_WORDS));
}

#define EVERYDAY_FUNCTIONS "signal raise clog conj"

const char *keyword_word(Arena *arena, const Lexeme *at) {
    if (!strchr("abcnorsx", *at->text) ||
        !lexeme_is(at, "complex noreturn and or not xor compl bitand bitor " EVERYDAY_FUNCTIONS))
        return NULL;
    const Lexeme *before = at->partner > 0 ? at - 1 : at + 1;
    bool is_keyword = is_operand(at + 1) || lexeme_is(at + 1, C_TYPE_WORDS);
    if (lexeme_is(at, EVERYDAY_FUNCTIONS))
        is_keyword = lexeme_is(at + 1, "(") && !lexeme_is(before, ".") &&
                     !(lexeme_is(before, ">") && before->partner > 0 && lexeme_is(before - 1, "-"));
    else if (lexeme_is(at, "complex"))
        is_keyword = lexeme_is(at + 1, "float double long") ||
                     (lexeme_is(before, "float double") && !lexeme_is(at + 1, "= ; ["));
    else if (lexeme_is(at + 1, "( ! -"))
        is_keyword = lexeme_is(at, "not compl")
                         ? lexeme_is(at + 1, "(") && !lexeme_is(before, ". >")
                         : is_operand(before) || lexeme_is(before, ") ]");
    return is_keyword ? arena_printf(arena, "~%s", at->text) : NULL;
}

void survey_headers(HeaderSurvey *survey, Strings words) {
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (*word == '<' || *word == '"')
            survey->included |= header_of(word);
        else if (!g_hash_table_contains(survey->declared, word + (*word == '~')))
            survey->needed |= header_of(word) & ~survey->included;
    }
}

Strings header_names(Arena *arena, HeaderSet set) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (set & 1U << i)
            vec_push(arena, &names, headers[i].header);
    return names;
}

Strings contested_names(Arena *arena, const HeaderSurvey *survey) {
    static const char *const extras[] = {"finite", "gamma",  "getline", "index", "j0", "j1", "jn",
                                         "random", "rindex", "select",  "y0",    "y1", "yn"};
    Strings names = {0};
    for (size_t i = 0; survey->needed && i < COUNT_OF(extras); i++)
        if (g_hash_table_contains(survey->declared, extras[i]))
            vec_push(arena, &names, extras[i]);
    return names;
}
