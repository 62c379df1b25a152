#include "tangle/syntax.h"

#include <string.h>

static const Delimiter c_delimiters[] = {
    {"//", "\n", TOKEN_COMMENT, .spliced = true},
    {"/*", "*/", TOKEN_COMMENT, .multiline = true},
    {"\"", "\"", TOKEN_STRING, .escapes = true},
    {"'", "'", TOKEN_STRING, .escapes = true},
    {0},
};

static const Delimiter lua_delimiters[] = {
    {"--", "\n", .kind = TOKEN_COMMENT},
    {"\"", "\"", TOKEN_STRING, .escapes = true},
    {"'", "'", TOKEN_STRING, .escapes = true},
    {0},
};

static const Delimiter shell_delimiters[] = {
    {"#", "\n", TOKEN_COMMENT, .starts_word = true},
    {"\"", "\"", TOKEN_STRING, .escapes = true, .multiline = true},
    {"'", "'", TOKEN_STRING, .multiline = true},
    {"${", "}", .kind = TOKEN_DIRECTIVE},
    {0},
};

static const Delimiter make_delimiters[] = {
    {"#", "\n", TOKEN_COMMENT, .spliced = true},
    {"\"", "\"", TOKEN_STRING, .escapes = true},
    {"'", "'", .kind = TOKEN_STRING},
    {"$(", ")", .kind = TOKEN_DIRECTIVE},
    {"${", "}", .kind = TOKEN_DIRECTIVE},
    {0},
};

static const Delimiter python_delimiters[] = {
    {"#", "\n", .kind = TOKEN_COMMENT},
    {"\"\"\"", "\"\"\"", TOKEN_STRING, .escapes = true, .multiline = true},
    {"'''", "'''", TOKEN_STRING, .escapes = true, .multiline = true},
    {"\"", "\"", TOKEN_STRING, .escapes = true},
    {"'", "'", TOKEN_STRING, .escapes = true},
    {0},
};

static const Delimiter javascript_delimiters[] = {
    {"//", "\n", .kind = TOKEN_COMMENT},
    {"/*", "*/", TOKEN_COMMENT, .multiline = true},
    {"\"", "\"", TOKEN_STRING, .escapes = true},
    {"'", "'", TOKEN_STRING, .escapes = true},
    {"`", "`", TOKEN_STRING, .escapes = true, .multiline = true},
    {0},
};

const Syntax syntaxes[] = {
    {
        .names = "c c11 c17 c23 c89 c99 h",
        .delimiters = c_delimiters,
        .keywords = "NULL _Alignas _Alignof _Atomic _Generic _Noreturn _Static_assert "
                    "_Thread_local __attribute__ __typeof__ alignas alignof asm auto break case "
                    "const continue default do else enum extern false for goto if inline "
                    "register restrict return sizeof static static_assert struct switch "
                    "thread_local true typedef typeof union volatile while",
        .types = "FILE _Bool _Complex bool char double float int long short signed unsigned "
                 "va_list void",
        .string_prefixes = "L U u u8",
        .name_marks = "$",
        .features = HAS_CALLS | HAS_C_RULES,
    },
    {
        .names = "c++ cc cpp cuda cxx hh hpp hxx",
        .delimiters = c_delimiters,
        .keywords = "NULL _Alignas _Alignof _Atomic _Generic _Noreturn _Static_assert "
                    "_Thread_local __attribute__ __typeof__ alignas alignof and asm auto break "
                    "case catch class co_await co_return co_yield concept const const_cast "
                    "consteval constexpr constinit continue decltype default delete do "
                    "dynamic_cast else enum explicit export extern false final for friend goto "
                    "if inline mutable namespace new noexcept not nullptr operator or override "
                    "private protected public register reinterpret_cast requires restrict "
                    "return sizeof static static_assert static_cast struct switch template this "
                    "thread_local throw true try typedef typeid typename typeof union using "
                    "virtual volatile while",
        .types = "FILE _Bool _Complex bool char double float int long short signed unsigned "
                 "va_list void",
        .string_prefixes = "L U u u8",
        .name_marks = "$",
        .features = HAS_CALLS | HAS_C_RULES | HAS_RAW_STRINGS,
    },
    {
        .names = "lua",
        .delimiters = lua_delimiters,
        .keywords = "and break do else elseif end false for function goto if in local nil not "
                    "or repeat return then true until while",
        .types = "",
        .string_prefixes = "",
        .name_marks = "",
        .features = HAS_CALLS | HAS_LONG_BRACKETS,
    },
    {
        .names = "bash dash ksh sh shell zsh",
        .delimiters = shell_delimiters,
        .keywords = "break case cd continue do done elif else esac eval exec exit export fi for "
                    "function if in local readonly return select set shift source then trap "
                    "unset until while",
        .types = "",
        .string_prefixes = "",
        .name_marks = "-./",
        .features = HAS_VARIABLES | HAS_HERE_DOCUMENTS,
    },
    {
        .names = "gnumakefile mak make makefile mk",
        .delimiters = make_delimiters,
        .keywords = "-include define else endef endif export ifdef ifeq ifndef ifneq include "
                    "override unexport vpath",
        .types = "",
        .string_prefixes = "",
        .name_marks = "%-./",
        .features = HAS_VARIABLES | HAS_TARGETS,
    },
    {
        .names = "ipython ipython3 py py3 python python3",
        .delimiters = python_delimiters,
        .keywords = "False None True and as assert async await break class continue def del "
                    "elif else except finally for from global if import in is lambda nonlocal "
                    "not or pass raise return try while with yield",
        .types = "bool bytes complex dict float frozenset int list object set str tuple",
        .string_prefixes = "B F R b br f fr r rb rf u",
        .name_marks = "",
        .features = HAS_CALLS | HAS_DECORATORS,
    },
    {
        .names = "cjs javascript js jsx mjs node ts tsx typescript",
        .delimiters = javascript_delimiters,
        .keywords = "async await break case catch class const continue debugger default delete "
                    "do else export extends false finally for from function if import in "
                    "instanceof let new null of return static super switch this throw true try "
                    "typeof undefined var void while yield",
        .types = "Array Boolean Date Error JSON Map Math Number Object Promise RegExp Set "
                 "String Symbol",
        .string_prefixes = "",
        .name_marks = "$",
        .features = HAS_CALLS | HAS_REGEXES,
    },
    {
        .names = "json json5 jsonc jsonl",
        .delimiters = javascript_delimiters,
        .keywords = "false null true",
        .types = "",
        .string_prefixes = "",
        .name_marks = "",
        .features = HAS_KEYS,
    },
    {0},
};

bool word_list_has(const char *list, const char *word, size_t length) {
    const char *low = list, *high = list + strlen(list);
    while (low < high) {
        const char *entry = low + (high - low) / 2;
        while (entry > low && entry[-1] != ' ')
            entry--;
        size_t same = 0;
        while (same < length && entry[same] > ' ' && entry[same] == word[same])
            same++;
        if (same == length && entry[same] <= ' ')
            return true;
        if (same == length || entry[same] > (unsigned char)word[same]) {
            high = entry;
        } else {
            for (low = entry; *low > ' ';)
                low++;
            low += *low == ' ';
        }
    }
    return false;
}

const Syntax *syntax_find(const char *language) {
    for (const Syntax *syntax = syntaxes; syntax->names; syntax++)
        if (word_list_has(syntax->names, language, strlen(language)))
            return syntax;
    return NULL;
}
