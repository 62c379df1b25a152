#include "run/faults.h"

#include "base/owned.h"

#include <string.h>

enum { MOST_LINES = 400, LONGEST_LINE = 1000 };

const char *limit_message(Arena *arena, Ending ending) {
    switch (ending) {
    case ENDED_OVER_MEMORY:
        return arena_printf(arena, "used more than %d MiB of memory", MEMORY_LIMIT_MIB);
    case ENDED_OVER_OUTPUT:
        return arena_printf(arena, "printed more than %d MiB", OUTPUT_LIMIT_MIB);
    case ENDED_OVER_FILES:
        return arena_printf(arena, "wrote more than %d MiB of files or data", FILE_LIMIT_MIB);
    case ENDED_OVER_THREADS:
        return arena_printf(arena, "started more than %d processes and threads", THREAD_LIMIT);
    default:
        return NULL;
    }
}

Strings match_groups(Arena *arena, const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Strings groups = {0};
    if (!g_regex_match(regex, text, 0, &match))
        return groups;
    for (int i = 0; i <= g_regex_get_capture_count(regex); i++) {
        g_autofree char *group = g_match_info_fetch(match, i);
        vec_push(arena, &groups, arena_strdup(arena, group ? group : ""));
    }
    return groups;
}

const char *replace_matches(Arena *arena, const char *pattern, const char *text,
                            const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    char *replaced = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    return replaced ? owned(arena, replaced) : text;
}

Strings message_lines(Arena *arena, Bytes messages) {
    Strings lines = {0};
    for (const char *at = messages.data; *at && lines.count < MOST_LINES;) {
        size_t length = strcspn(at, "\n");
        const char *line = owned(arena, g_utf8_make_valid(at, (gssize)MIN(length, LONGEST_LINE)));
        /* A flood of warnings must not push out the errors. */
        if (!strstr(line, ": warning: "))
            vec_push(arena, &lines, replace_matches(arena, "[‘’]", line, "'"));
        at += length + (at[length] == '\n');
    }
    return lines;
}

Place locate_groups(Arena *arena, const Job *job, const char *const *groups) {
    return job_locate(arena, job, groups[0], strtoul(groups[1], NULL, 10),
                      strtoul(groups[2], NULL, 10));
}
