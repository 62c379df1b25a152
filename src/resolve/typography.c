#include "resolve/typography.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Language *language;
    gunichar previous;
    int open_doubles;
    bool open_single;
} Setter;

static bool opens_quote(const Setter *setter) {
    GUnicodeType type = g_unichar_type(setter->previous);
    return g_unichar_isspace(setter->previous) || type == G_UNICODE_OPEN_PUNCTUATION ||
           type == G_UNICODE_DASH_PUNCTUATION || setter->previous == '/';
}

static const char *double_quote(Setter *setter, const char *next) {
    bool opens = opens_quote(setter) && !g_ascii_isspace(*next);
    if (!opens && !setter->open_doubles && g_unichar_isdigit(setter->previous))
        return "″";
    setter->open_doubles = MAX(setter->open_doubles + (opens ? 1 : -1), 0);
    bool inner = setter->open_doubles > opens;
    setter->previous = opens ? '(' : ')';
    return setter->language->quotes[2 * inner + !opens];
}

static const char *single_quote(Setter *setter, const char *next) {
    bool opens = opens_quote(setter) && !g_ascii_isspace(*next) && !g_ascii_isdigit(*next);
    bool closes = !opens && setter->open_single && !g_unichar_isalnum(g_utf8_get_char(next));
    setter->previous = opens ? '(' : ')';
    if (!opens && !closes)
        return "’";
    setter->open_single = opens;
    return setter->language->quotes[2 + closes];
}

/* The mark that replaces the `*length` bytes at `at`, or NULL. */
static const char *replacement(Setter *setter, const char *at, size_t *length) {
    *length = 1;
    if (*at == '"')
        return double_quote(setter, at + 1);
    if (*at == '\'')
        return single_quote(setter, at + 1);
    *length = strspn(at, *at == '-' ? "-" : ".");
    /* An option such as --strict keeps its hyphens. */
    bool is_option = g_unichar_isspace(setter->previous) && g_ascii_isalpha(at[*length]);
    bool is_sign = *at == '-' && *length == 1 && g_ascii_isdigit(at[1]) &&
                   (g_unichar_isspace(setter->previous) || setter->previous == '(');
    setter->previous = (gunichar)*at;
    if (is_sign)
        return "−";
    if (*length == 3)
        return *at == '-' ? "—" : "…";
    return *at == '-' && *length == 2 && !is_option ? "–" : NULL;
}

static void set_text(Setter *setter, Node *node) {
    Buffer out = {.arena = setter->arena};
    const char *copied = node->text;
    for (const char *at = node->text; *at;) {
        size_t length = strcspn(at, "\"'-.");
        if (length) {
            at += length;
            setter->previous = g_utf8_get_char(g_utf8_prev_char(at));
            continue;
        }
        const char *mark = replacement(setter, at, &length);
        if (mark) {
            buffer_add_bytes(&out, copied, (size_t)(at - copied));
            buffer_add(&out, mark);
            copied = at + length;
        }
        at += length;
    }
    if (out.length) {
        buffer_add(&out, copied);
        node->text = buffer_text(&out);
    }
}

static void set_children(Setter *setter, Node *parent) {
    bool in_code_tag = false;
    FOR_EACH_CHILD(node, parent) {
        if (node_is_block(node)) {
            if (node->kind != NODE_HTML_BLOCK)
                set_children(&(Setter){setter->arena, setter->language, ' ', 0, false}, node);
        } else if (node->kind == NODE_HTML_TAG) {
            if (text_equal(node->as.tag.name, "code") || text_equal(node->as.tag.name, "kbd"))
                in_code_tag = !node->as.tag.closing;
        } else if (node->kind == NODE_TEXT && !in_code_tag) {
            set_text(setter, node);
        } else if (node->kind == NODE_SOFT_BREAK || node->kind == NODE_LINE_BREAK) {
            setter->previous = ' ';
        } else if (node->first && node->kind != NODE_MATH &&
                   !(node->kind == NODE_LINK && !node->target && link_shows_address(node))) {
            set_children(setter, node);
        } else {
            setter->previous = 'x';
        }
    }
}

void typography_apply(Arena *arena, Chapter *chapter) {
    set_children(&(Setter){arena, chapter->language, ' ', 0, false}, chapter->root);
}
