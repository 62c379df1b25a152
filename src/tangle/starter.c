#include "tangle/starter.h"

#include "base/text.h"
#include "base/vec.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    enum { NO_MARKER, BEGINS, ENDS } kind;
    size_t start, end; /* of its words, in the line */
    bool shares_line;  /* with code */
} Marker;

static bool has_word_between(const char *from, const char *to) {
    while (from < to && !g_ascii_isalnum(*from) && *from != ';')
        from++;
    return from < to;
}

#define GAP "(?:[ \\t_:-]|\\xC2\\xA0)*+"
#define VERB "(?:begin|start|(?<ends>end|stop))"

/* A comment that opens as other courses mark solutions: SOLUTION_START, "End of solution". */
static const char other_spelling[] =
    "(?:^[ \\t]*+(?:[#;%]|--|<!--|\\(\\*|\\{-|[*!] )|//|/\\*|[ \\t](?:#|--))"
    "(?:[ \\t/*#;%!<>=\\[-]|\\xC2\\xA0){0,80}+"
    "(?<words>" VERB GAP "(?:of )?solutions?|solutions?" GAP VERB "s?(?: here)?)(?![a-z])"
    /* What may follow without making a sentence of it: "part a", "2.1", a rule. */
    "(?<bare>[ _:#-]*+\\(?(?:(?:part|step|task|exercise|problem|question) ?)?"
    "(?:[a-z]?[0-9][0-9a-z.]*+|[a-z])?(?:\\*\\)|(?<=[0-9a-z])\\))?[ \\t\\r.*/#<>=}\\]-]*+$)?";

static bool has_group(const GMatchInfo *match, const char *name) {
    int start;
    return g_match_info_fetch_named_pos(match, name, &start, NULL) && start >= 0;
}

static Marker find_other_spelling(const GRegex *pattern, const char *line, size_t length) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(pattern, line, (gssize)length, 0, 0, &match, NULL))
        return (Marker){0};
    int start, end;
    g_match_info_fetch_named_pos(match, "words", &start, &end);
    Marker marker = {has_group(match, "ends") ? ENDS : BEGINS, (size_t)start, (size_t)end,
                     has_word_between(line + strspn(line, " \t;"), line + start)};
    /* Beside other words, only capitals make a marker. */
    bool stands_alone = has_group(match, "bare") && !marker.shares_line;
    return stands_alone || memmem(line + start, (size_t)(end - start), "SOLUTION", 8) ? marker
                                                                                      : (Marker){0};
}

static Marker find_marker(const GRegex *other, const char *line, size_t length) {
    static const char word[] = "solution";
    for (size_t at = 0; at + strlen(word) <= length; at++) {
        if (g_ascii_tolower(line[at]) != *word ||
            g_ascii_strncasecmp(line + at, word, strlen(word)))
            continue;
        size_t end = at;
        while (end && strchr(" \t-", line[end - 1]))
            end--;
        bool begins = end >= 5 && g_ascii_strncasecmp(line + end - 5, "begin", 5) == 0;
        bool ends = end >= 3 && g_ascii_strncasecmp(line + end - 3, "end", 3) == 0;
        if (end == at || (!begins && !ends))
            continue;
        Marker marker = {begins ? BEGINS : ENDS, end - (begins ? 5 : 3), at + strlen(word), false};
        marker.shares_line = has_word_between(line + strspn(line, " \t;"), line + marker.start);
        /* Beside other words, only capitals make a marker: "the end solution" is prose. */
        if (!marker.shares_line || strncmp(line + at, "SOLUTION", strlen(word)) == 0)
            return marker;
    }
    return find_other_spelling(other, line, length);
}

static void note_problem(Starter *starter, size_t offset, const char *problem) {
    if (!starter->problem)
        *starter = (Starter){.problem = problem, .problem_offset = offset};
}

static GRegex *compile_other_spelling(void) {
    return g_regex_new(other_spelling, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DUPNAMES, 0, NULL);
}

static void add_prompt(Buffer *out, const char *line, Marker marker, const char *prompt) {
    const char *rest = line + marker.end;
    size_t length = strcspn(rest, "\n");
    buffer_printf(out, "%.*s%s%.*s", (int)marker.start, line, prompt,
                  (int)length + (rest[length] == '\n'), rest);
}

/* Goes on from `out`, which holds a prompt if `code` starts within a region. */
static Starter blank_regions(const GRegex *other, Buffer out, const char *code, const char *prompt,
                             bool may_stay_open) {
    Starter starter = {0};
    const char *opening = out.length ? code : NULL;
    bool blanked = out.length > 0;
    for (const char *line = code, *next; *line; line = next) {
        size_t length = strcspn(line, "\n");
        next = line + length + (line[length] == '\n');
        Marker marker = find_marker(other, line, length);
        size_t offset = (size_t)(line - code) + marker.start;
        if (marker.shares_line)
            note_problem(&starter, offset, "this marker needs a comment line of its own");
        if (marker.kind == BEGINS && opening) {
            note_problem(&starter, offset, "a solution region is already open here");
        } else if (marker.kind == BEGINS) {
            add_prompt(&out, line, marker, prompt);
            opening = line + marker.start;
            blanked = true;
        } else if (marker.kind == ENDS) {
            if (!opening)
                note_problem(&starter, offset, "no 'BEGIN SOLUTION' stands before this");
            opening = NULL;
        } else if (!opening) {
            buffer_add_bytes(&out, line, (size_t)(next - line));
        }
    }
    if (opening && !may_stay_open)
        note_problem(&starter, (size_t)(opening - code), "no 'END SOLUTION' follows this");
    starter.text = blanked ? buffer_text(&out) : NULL;
    return starter;
}

/* With no partner, "end of solution" or "begin solution of the system" is an ordinary comment. */
static bool has_only_a_remark(const GRegex *other, const char *code) {
    size_t markers = 0, remarks = 0;
    for (const char *line = code; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        if (!find_marker(other, line, length).kind)
            continue;
        markers++;
        remarks +=
            memmem(line, length, "of solution", 11) || memmem(line, length, "solution of ", 12);
    }
    return markers == 1 && remarks == 1;
}

Starter starter_code(Arena *arena, const char *code, const char *prompt) {
    if (!strcasestr(code, "solution"))
        return (Starter){0};
    g_autoptr(GRegex) other = compile_other_spelling();
    if (has_only_a_remark(other, code))
        return (Starter){0};
    return blank_regions(other, (Buffer){.arena = arena}, code, prompt, false);
}

Starter starter_excerpt(Arena *arena, const char *code, Span place, const char *prompt) {
    const char *file = place.source->text;
    if (!strcasestr(file, "solution"))
        return starter_code(arena, code, prompt);
    g_autoptr(GRegex) other = compile_other_spelling();
    Buffer out = {.arena = arena};
    for (uint32_t number = span_line(place); --number > 0;) {
        Span line = source_line(place.source, number);
        Marker marker = find_marker(other, file + line.start, line.end - line.start);
        if (marker.kind == BEGINS)
            add_prompt(&out, file + line.start, marker, prompt);
        if (marker.kind != NO_MARKER)
            break;
    }
    return blank_regions(other, out, code, prompt, !starter_code(arena, file, prompt).problem);
}
