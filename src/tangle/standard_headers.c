#include "tangle/standard_headers.h"

#include "base/text.h"

#include <string.h>

/* A name that ends in "*" stands for all that start so. */
static const struct {
    const char *header, *names;
} headers[] = {
    {"<assert.h>", "assert static_assert"},
    {"<ctype.h>", "isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct "
                  "isspace isupper isxdigit tolower toupper"},
    {"<errno.h>", "errno EDOM ERANGE EILSEQ EINVAL ENOENT ENOMEM EACCES EPERM"},
    {"<float.h>", "DECIMAL_DIG FLT_* DBL_* LDBL_*"},
    {"<inttypes.h>", "strtoimax strtoumax imaxabs PRId* PRIi* PRIo* PRIu* PRIx* PRIX* SCN*"},
    {"<limits.h>", "CHAR_* SCHAR_* UCHAR_MAX SHRT_* USHRT_MAX INT_MIN INT_MAX UINT_MAX LONG_* "
                   "ULONG_MAX LLONG_* ULLONG_MAX"},
    {"<math.h>",
     "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 "
     "fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 "
     "log1p log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow remainder remquo "
     "rint round scalbln scalbn sin sinh sqrt tan tanh tgamma trunc j0 j1 jn y0 y1 yn fpclassify "
     "isfinite isinf isnan isnormal signbit isgreater isgreaterequal isless islessequal "
     "islessgreater isunordered float_t double_t NAN INFINITY HUGE_VAL* FP_* M_*"},
    {"<stdarg.h>", "va_list va_start va_arg va_end va_copy"},
    {"<stdbool.h>", "bool true false"},
    {"<stddef.h>", "NULL size_t ptrdiff_t wchar_t max_align_t offsetof"},
    {"<stdint.h>", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t "
                   "uintptr_t intmax_t uintmax_t SIZE_MAX PTRDIFF_* int_fast* int_least* "
                   "uint_fast* uint_least* INT8_* INT16_* INT32_* INT64_* UINT8_* UINT16_* "
                   "UINT32_* UINT64_* INTMAX_* UINTMAX_* INTPTR_* UINTPTR_*"},
    {"<stdio.h>",
     "printf fprintf sprintf snprintf dprintf vprintf vfprintf vsprintf vsnprintf scanf fscanf "
     "sscanf vscanf vfscanf vsscanf puts fputs putchar putc fputc getchar getc fgetc fgets ungetc "
     "getline getdelim fopen freopen fdopen fmemopen open_memstream popen pclose fclose fflush "
     "fread fwrite fseek ftell fgetpos fsetpos rewind feof ferror clearerr fileno perror remove "
     "rename tmpfile setbuf setvbuf stdin stdout stderr FILE fpos_t ssize_t EOF BUFSIZ "
     "FILENAME_MAX SEEK_* _IO*"},
    {"<stdlib.h>",
     "malloc calloc realloc aligned_alloc free abort exit _Exit quick_exit atexit getenv system "
     "atof atoi atol atoll strtod strtof strtold strtol strtoll strtoul strtoull rand srand "
     "rand_r random srandom drand48 lrand48 mrand48 srand48 qsort bsearch abs labs llabs div ldiv "
     "lldiv div_t ldiv_t lldiv_t mblen mbtowc wctomb mbstowcs wcstombs RAND_MAX EXIT_*"},
    {"<string.h>",
     "memchr memcmp memcpy memmove memset strcat strchr strcmp strcoll strcpy strcspn strdup "
     "strerror strlen strncat strncmp strncpy strndup strnlen strpbrk strrchr strsep strspn "
     "strstr strtok strtok_r strxfrm strcasecmp strncasecmp"},
    {"<time.h>", "time clock difftime mktime localtime gmtime strftime asctime ctime nanosleep "
                 "tm timespec timespec_get clock_gettime time_t clock_t CLOCKS_PER_SEC CLOCK_*"},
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
            if (text_equal(headers[i].header, "<math.h>")) {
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
    bool may_be_family = g_ascii_isupper(*word) || *word == '_' || strstr(word, "int_");
    char family[sizeof "uint_least*"] = "";
    for (size_t i = 0; !number && may_be_family && word[i] && i + 2 < sizeof family; i++) {
        family[i] = word[i];
        family[i + 1] = '*';
        number = GPOINTER_TO_SIZE(g_hash_table_lookup(table, family));
    }
    return number ? 1U << (number - 1) : 0;
}

void survey_headers(HeaderSurvey *survey, Strings words) {
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (*word == '<' || *word == '"')
            survey->included |= header_of(word);
        else if (!g_hash_table_contains(survey->declared, word))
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
