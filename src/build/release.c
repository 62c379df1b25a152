#include "build/release.h"

#include "base/path.h"
#include "build/earlier.h"
#include "build/stamp.h"
#include "type/fonts.h"
#include "verify/ledger.h"
#include "world/store.h"

/* A ledger describes the book as it is meant to be printed. */
static bool keeps_ledger(const BuildOptions *options) {
    return options->profile == PROFILE_DEFAULT && !options->parameters.count;
}

static const char *ledger_path(Arena *arena, const char *edition_folder) {
    return path_resolve(arena, edition_folder, LEDGER_NAME);
}

static void compare_ledgers(const Context *context, const Build *build, const char *folder,
                            LedgerUse use) {
    for (size_t i = 0; i < build->editions.count; i++) {
        const BuiltEdition *edition = build->editions.items[i];
        const char *path = ledger_path(context->arena, edition->book.folder);
        const char *shown = arena_printf(context->arena, "%s/%s", folder, path);
        Bytes stored = published_file(context, folder, path);
        if (stored.data && ledger_is_one(stored))
            ledger_compare(context, &edition->manuscript, shown, stored, use);
        else if (stored.length)
            add_hint(report_error(context->diagnostics, (Span){0},
                                  "'%s' does not start like a ledger, so weft leaves it alone",
                                  shown),
                     "move it, or restore its first line");
    }
}

void release_check(const Context *context, const BuildOptions *options, const Build *build,
                   const char *folder) {
    if (keeps_ledger(options))
        compare_ledgers(context, build, folder, LEDGER_CHECK);
}

static Output *new_ledgers(const Context *context, const Build *build) {
    Output *ledgers = output_new(context->arena);
    for (size_t i = 0; i < build->editions.count; i++) {
        const BuiltEdition *edition = build->editions.items[i];
        output_add(ledgers, ledger_path(context->arena, edition->book.folder),
                   ledger_write(context->arena, &edition->manuscript));
    }
    return ledgers;
}

static Digest stored_ledgers(const Context *context, const char *folder, Strings editions) {
    Digest digest = {0};
    for (size_t i = 0; i < editions.count; i++)
        digest_add(
            &digest,
            published_file(context, folder, ledger_path(context->arena, editions.items[i])).data);
    return digest;
}

/* Says why for --explain. */
static bool is_up_to_date(const Context *context, const BuildOptions *options, const char *folder,
                          Stamp *stamp) {
    bool explain = options->run.explain;
    Diagnostics *reasons = explain ? context->diagnostics : diagnostics_new(context->arena);
    if (!stamp_load(context, options, stamp)) {
        report_reason(reasons, "the book is built because the cache holds no build with these "
                               "options and this environment");
        return false;
    }
    Strings changed = stamp_changes(context, stamp, explain ? SIZE_MAX : 1);
    for (size_t i = 0; i < changed.count; i++)
        report_reason(reasons, "the book is built because '%s' changed", changed.items[i]);
    if (changed.count)
        return false;
    if (!digest_equal(stamp->ledgers, stored_ledgers(context, folder, stamp->folders)) ||
        !is_published(context, folder, BOOK_MAKER, stamp->files)) {
        report_reason(reasons, "the book is built because '%s' does not hold its last build",
                      folder);
        return false;
    }
    report_reason(reasons, "nothing ran: no input has changed since the last build");
    return true;
}

BuildSummary release_book(const Context *context, const BuildOptions *options, const char *folder) {
    Stamp stamp;
    if (is_up_to_date(context, options, folder, &stamp)) {
        diagnostics_copy(context->diagnostics, stamp.reports);
        stamp.summary.cached += stamp.summary.ran;
        stamp.summary.ran = 0;
        return stamp.summary;
    }
    fonts_warm_up(context->arena);
    Earlier earlier = earlier_builds(context, options, folder);
    BuildOptions in_folder = *options;
    in_folder.neighbours = earlier.on_web;
    Build build = build_book(context, &in_folder);
    stamp = (Stamp){.summary = build.summary, .reports = diagnostics_new(context->arena)};
    diagnostics_copy_from(stamp.reports, context->diagnostics, SEVERITY_NOTE);
    Publication publication = {.folder = folder,
                               .maker = BOOK_MAKER,
                               .is_handout = options->profile == PROFILE_STUDENT,
                               .output = build.output,
                               .still_current = earlier.files};
    if (!has_errors(context) && keeps_ledger(options)) {
        compare_ledgers(context, &build, folder, LEDGER_TELL);
        build.woven = !has_errors(context);
        publication.unlisted = new_ledgers(context, &build);
    }
    if (!build.woven)
        return build.summary;
    if (publish(context, &publication, &stamp.files) && !has_errors(context)) {
        for (size_t i = 0; i < build.editions.count; i++)
            vec_push(context->arena, &stamp.folders, build.editions.items[i]->book.folder);
        stamp.inputs = world_inputs(context->world, context->arena);
        stamp.ledgers = stored_ledgers(context, folder, stamp.folders);
        stamp_save(context, options, &stamp);
    }
    store_trim(context);
    return build.summary;
}
