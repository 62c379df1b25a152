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

/* A comment that holds only a marker in other courses' capitals, such as SOLUTION_START. */
static Marker find_other_spelling(const char *line, size_t length) {
    static const char *const beginnings[] = {"BEGINSOLUTION", "STARTSOLUTION", "SOLUTIONBEGIN",
                                             "SOLUTIONSTART"};
    static const char *const endings[] = {"ENDSOLUTION", "STOPSOLUTION", "SOLUTIONEND",
                                          "SOLUTIONSTOP"};
    char letters[sizeof "BEGINSOLUTION" + 1] = "";
    Marker marker = {0};
    for (size_t at = 0, count = 0; at < length && count + 1 < sizeof letters; at++) {
        if (!g_ascii_isalnum(line[at]))
            continue;
        marker.start = count ? marker.start : at;
        marker.end = at + 1;
        letters[count++] = line[at];
    }
    if (marker.start > strspn(line, " \t"))
        marker.kind = text_is_one_of(letters, beginnings, COUNT_OF(beginnings)) ? BEGINS
                      : text_is_one_of(letters, endings, COUNT_OF(endings))     ? ENDS
                                                                                : NO_MARKER;
    return marker;
}

static Marker find_marker(const char *line, size_t length) {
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
    return find_other_spelling(line, length);
}

static void note_problem(Starter *starter, size_t offset, const char *problem) {
    if (!starter->problem)
        *starter = (Starter){.problem = problem, .problem_offset = offset};
}

Starter starter_code(Arena *arena, const char *code, const char *prompt) {
    Starter starter = {0};
    if (!strcasestr(code, "solution"))
        return starter;
    Buffer out = {.arena = arena};
    const char *opening = NULL;
    bool blanked = false;
    for (const char *line = code, *next; *line; line = next) {
        size_t length = strcspn(line, "\n");
        next = line + length + (line[length] == '\n');
        Marker marker = find_marker(line, length);
        size_t offset = (size_t)(line - code) + marker.start;
        if (marker.shares_line)
            note_problem(&starter, offset, "this marker needs a comment line of its own");
        if (marker.kind == BEGINS && opening) {
            note_problem(&starter, offset, "a solution region is already open here");
        } else if (marker.kind == BEGINS) {
            buffer_printf(&out, "%.*s%s%.*s", (int)marker.start, line, prompt,
                          (int)(next - line - (ptrdiff_t)marker.end), line + marker.end);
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
    if (opening)
        note_problem(&starter, (size_t)(opening - code), "no 'END SOLUTION' follows this");
    starter.text = blanked ? buffer_text(&out) : NULL;
    return starter;
}
