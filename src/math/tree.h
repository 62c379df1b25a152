/* A formula as a tree in the shape of MathML. The parser has applied TeX's rules for styles and
 * spacing, so the page and the PDF agree on both and neither writer knows any TeX.
 *
 * Lengths are in ems of the node's own style. It is safe to recurse over a tree. */
#pragma once

#include "doc/node.h"

typedef enum {
    /* Leaves */
    MATH_SYMBOL,    /* `as.symbol`: a letter or a sign */
    MATH_OPERATOR,  /* `as.symbol`: one that is larger in a display, such as ∑ */
    MATH_DELIMITER, /* `as.symbol`, stretched upright; the character 0 is an invisible one */
    MATH_ARROW,     /* `as.symbol`, stretched to the width of its limits */
    MATH_NUMBER,    /* `as.word` */
    MATH_NAME,      /* `as.word`, such as "sin", in the math font */
    MATH_TEXT,      /* `as.word`, in the book's text fonts */
    MATH_REFERENCE, /* `as.reference`: the number of another formula */
    MATH_SPACE,     /* `as.space` */

    MATH_ROW,       /* any children */
    MATH_FENCED,    /* a row with a delimiter at each end, and perhaps more between */
    MATH_VALUE,     /* a row that shows `as.value` */
    MATH_FRACTION,  /* numerator, denominator; `as.has_bar` */
    MATH_ROOT,      /* radicand, perhaps an index */
    MATH_SCRIPTS,   /* base, then the subscript and superscript that `as.scripts` says it has */
    MATH_ACCENT,    /* base; `as.accent` */
    MATH_ENCLOSURE, /* base; `as.enclosure` */
    MATH_PHANTOM,   /* base; `as.phantom` */
    MATH_TABLE,     /* lines; `as.table` */
    MATH_LINE,      /* one row for each column of its table; `as.line` */
} MathKind;

/* TeX's classes, which decide the space between neighbours. */
typedef enum {
    ATOM_ORDINARY,
    ATOM_OPERATOR,
    ATOM_BINARY,
    ATOM_RELATION,
    ATOM_OPEN,
    ATOM_CLOSE,
    ATOM_PUNCTUATION,
    ATOM_INNER,
    ATOM_NONE, /* a space, which its neighbours look past */
} MathAtom;

typedef enum {
    MATH_STYLE_INHERITED, /* only while parsing */
    MATH_STYLE_DISPLAY,
    MATH_STYLE_TEXT,
    MATH_STYLE_SCRIPT,
    MATH_STYLE_SCRIPT_SCRIPT,
} MathStyle;

/* One family, to which bold and italic may be added. */
typedef enum {
    ALPHABET_UPRIGHT = 0,
    ALPHABET_BOLD = 1,
    ALPHABET_ITALIC = 2,
    ALPHABET_SANS = 4,
    ALPHABET_MONO = 8,
    ALPHABET_SCRIPT = 16,
    ALPHABET_FRAKTUR = 32,
    ALPHABET_DOUBLE = 64,
} MathAlphabet;

/* When a node's scripts stand under and over it. */
typedef enum { LIMITS_NEVER, LIMITS_IN_DISPLAY, LIMITS_ALWAYS } MathLimits;

typedef enum {
    ENCLOSE_OVERLINE,
    ENCLOSE_UNDERLINE,
    ENCLOSE_BOX,
    ENCLOSE_RISING,  /* \cancel */
    ENCLOSE_FALLING, /* \bcancel */
    ENCLOSE_CROSS,   /* \xcancel */
    ENCLOSE_FILL,    /* \colorbox */
} MathEnclosure;

/* Which values would be misread in their place, and so stand in brackets. */
typedef enum {
    BRACKET_NEGATIVE = 1, /* 2 · (−3) */
    BRACKET_PRODUCT = 2,  /* (3 × 10⁻⁵)², (10⁻⁵)² */
} MathBrackets;

typedef struct {
    float before, after; /* padding */
} MathColumn;

typedef struct {
    uint8_t span; /* how many columns it takes; 0 for an empty one that another reaches over */
    Alignment alignment : 8;
    bool is_prose; /* \intertext: its children are words, which wrap at the table's width */
    uint8_t left_rules, right_rules, top_rules, bottom_rules;
} MathCell;

typedef struct {
    VEC(MathColumn) columns;
    float stretch; /* of the strut; 0 for lines with neither strut nor padding */
    float line_gap;
    bool has_numbers; /* its last column holds the numbers of its lines, if any */
    bool is_lettered; /* those numbers are the formula's, with a letter */
} MathTable;

typedef struct MathNode MathNode;

struct MathNode {
    MathKind kind : 8;
    MathAtom atom : 8;
    MathStyle style : 4;
    MathLimits limits : 4;
    unsigned gap : 8; /* the space before it in its row, in eighteenths of an em */
    uint32_t colour;  /* 0xFFRRGGBB, or 0 for that of the text around the formula */
    MathNode *first, *next;

    union {
        struct {
            uint32_t character; /* without its alphabet: see math_styled */
            MathAlphabet alphabet;
            float size;   /* a delimiter's height; 0 makes it fit its fenced row */
            bool negated; /* struck through, where Unicode has no such character */
        } symbol;
        struct {
            const char *text;
            MathAlphabet alphabet;
        } word;
        struct {
            const char *label;
            const Node *target; /* set by resolve/ */
        } reference;
        struct {
            float width;
            float height, depth; /* of a rule, which is a space that is filled */
        } space;
        struct {
            const Node *node;
            MathBrackets brackets;
        } value;
        bool has_bar;
        struct {
            bool has_sub, has_sup;
            bool stacked; /* under and over the base */
        } scripts;
        struct {
            uint32_t character; /* a combining one, or a brace */
            bool wide, under;
        } accent;
        struct {
            MathEnclosure kind;
            uint32_t fill; /* the colour of ENCLOSE_FILL */
        } enclosure;
        struct {
            bool hidden, no_height, no_depth, no_width;
            Alignment overhang; /* without a width: the edge of the base that stays in place */
        } phantom;
        const MathTable *table;
        struct {
            float extra;          /* space below it */
            const Node *stand_in; /* what links to it lead to, if it has a label; set by resolve/ */
        } line;
        MathCell cell; /* of a row in a line */
    } as;
};

enum { MATH_MINUS = 0x2212, MATH_PRIME = 0x2032, MATH_NEGATION = 0x338 };

#define MATH_NULL_DELIMITER 0.12f /* the width of an invisible delimiter */
/* A line of a table is at least a strut tall, and keeps its ink this far from the next line's. */
#define MATH_STRUT_HEIGHT 0.84f
#define MATH_STRUT_DEPTH 0.36f
#define MATH_CELL_PADDING 0.1f

/* Of a scripts node; NULL if it has none. */
MathNode *math_subscript(const MathNode *scripts);
MathNode *math_superscript(const MathNode *scripts);

/* The style in which TeX sets scripts, and the parts of a fraction. */
MathStyle math_script_style(MathStyle style);
MathStyle math_fraction_style(MathStyle style);
/* 0 for full size, 1 in a script, 2 in a script of a script. */
int math_script_level(MathStyle style);

/* The node itself, or what it holds if it is nothing but braces around one node. */
const MathNode *math_unwrapped(const MathNode *node);

/* Whether a display is one table, whose last column belongs at the right margin. */
bool math_has_margin_numbers(const MathNode *tree);

/* Whether the lines of a display are numbered 1.2a, 1.2b and so on. */
bool math_is_lettered(const Node *formula);
/* What to print beside a display as a whole, or NULL. */
const char *math_own_number(const Node *formula);

/* The innermost row that holds all of this one. */
const MathNode *math_outer_row(const MathNode *row);

/* How many brackets of its row are open after a node, given how many were before it. */
int math_bracket_depth_after(const MathNode *node, int depth);
/* A quad or more, which parts two formulas on one line. */
bool math_is_wide_space(const MathNode *node);
bool math_is_symbol(const MathNode *node, uint32_t character);

/* Whether a line may end between this node of a row and the next: after a relation or a binary
 * operator. */
bool math_may_break_after(const MathNode *node);

/* What a number, name, text or reference reads. */
const char *math_word(const MathNode *node);

/* Adds the characters of a tree in reading order, for a place that takes only text. */
void math_add_plain_text(Buffer *out, const MathNode *node);

/* Adds a character as UTF-8. */
void math_add_character(Buffer *out, uint32_t character);

/* Unicode's character for a letter or digit in an alphabet (𝐖, ℝ), or else the character itself. */
uint32_t math_styled(uint32_t character, MathAlphabet alphabet);
