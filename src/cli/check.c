/* The commands that verify without writing the book. */
#include "cli/commands.h"

#include "base/text.h"
#include "build/release.h"
#include "cli/console.h"
#include "doc/value.h"
#include "parse/chapter.h"
#include "verify/json.h"

#include <glib.h>
#include <stdio.h>

static void warn_of_claims(const Context *context, const Chapter *document) {
    FOR_EACH_NODE(node, document->root) {
        if (!node_value(node) || (node->kind == NODE_VALUE && !node->as.value->claim))
            continue;
        add_hint(report_warning(context->diagnostics, node->span,
                                "claims are not checked in a single file, as no code is run"),
                 "name the book's folder instead");
        return;
    }
}

static Coverage check_file(const Context *context, const Arguments *arguments) {
    const char *lang = arguments->build.lang ? arguments->build.lang : "en";
    if (!language_find(lang)) {
        report(context->diagnostics, SEVERITY_SETUP, (Span){0},
               "weft does not know how the language '%s' writes numbers", lang);
        return (Coverage){0};
    }
    const Source *source = world_user_source(context, arguments->path);
    if (!source)
        return (Coverage){0};
    /* The file need not follow weft's syntax, so only a refusal to read it is a finding. */
    Context reading = *context;
    reading.diagnostics = diagnostics_new(context->arena);
    const Chapter *document = chapter_parse(&reading, source, "file", lang);
    if (!document->root->first->next)
        diagnostics_copy(context->diagnostics, reading.diagnostics);
    warn_of_claims(context, document);
    return verify_document(context, document, arguments->build.strict);
}

static Coverage check_book(const Context *context, const Arguments *arguments) {
    Build build = build_book(context, &arguments->build);
    const char *folder = output_folder(context, arguments, "book");
    if (folder)
        release_check(context, &arguments->build, &build, folder);
    return build.summary.coverage;
}

int command_check(const Context *context, const Arguments *arguments) {
    Coverage coverage = g_file_test(arguments->path, G_FILE_TEST_IS_DIR)
                            ? check_book(context, arguments)
                            : check_file(context, arguments);
    int status = console_report(context);
    if (arguments->json)
        fputs(findings_json(context, coverage), stdout);
    else if (status != EXIT_USAGE)
        printf("%s\n", coverage_summary(context->arena, coverage));
    return status;
}

int command_update(const Context *context, const Arguments *arguments) {
    size_t changes = build_update(context, &arguments->build);
    int status = console_report(context);
    fprintf(stderr, "%s made\n", text_counted(context->arena, changes, "change"));
    if (status != EXIT_FINE)
        return status;
    /* What is still wrong, only the author can mend. Read the chapters anew for its true lines. */
    Context after = *context;
    after.world = world_new(context->arena, world_root(context->world));
    after.diagnostics = diagnostics_new(context->arena);
    build_book(&after, &arguments->build);
    return has_errors(&after) ? console_report(&after) : EXIT_FINE;
}
