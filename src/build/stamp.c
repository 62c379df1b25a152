#include "build/stamp.h"

#include "world/store.h"

#include <glib.h>
#include <string.h>

/* An entry is a Header, then a Record and a NUL-terminated path for each input, file and folder.
 * The store never hands it to another weft, so the layout needs no version. */
typedef struct {
    BuildSummary summary;
    Digest ledgers;
    size_t quiet, inputs, files;
} Header;

typedef struct {
    Digest digest;
    size_t kind;
} Record;

static Digest stamp_key(const BuildOptions *options) {
    static const char *const environment[] = {"CC", "PATH", "SOURCE_DATE_EPOCH", "FONTCONFIG_FILE"};
    const unsigned switches[] = {options->formats, options->profile, options->strict,
                                 options->run.unconfined};
    Digest key = digest_of(bytes_of("stamp"));
    digest_add_bytes(&key, switches, sizeof switches);
    digest_add(&key, options->lang);
    for (size_t i = 0; i < COUNT_OF(environment); i++)
        digest_add(&key, g_getenv(environment[i]));
    for (size_t i = 0; i < options->parameters.count; i++) {
        digest_add(&key, options->parameters.items[i].name);
        digest_add(&key, options->parameters.items[i].value);
    }
    return key;
}

static void add_record(Buffer *out, Record record, const char *path) {
    buffer_add_bytes(out, &record, sizeof record);
    buffer_add_bytes(out, path, strlen(path) + 1);
}

void stamp_save(const Context *context, const BuildOptions *options, const Stamp *stamp) {
    Inputs inputs = world_inputs(context->world, context->arena);
    Header header = {stamp->summary, stamp->ledgers, stamp->quiet, inputs.count,
                     stamp->files.count};
    Buffer out = {.arena = context->arena};
    buffer_add_bytes(&out, &header, sizeof header);
    for (size_t i = 0; i < inputs.count; i++)
        add_record(&out, (Record){inputs.items[i].digest, inputs.items[i].kind},
                   inputs.items[i].path);
    for (size_t i = 0; i < stamp->files.count; i++)
        add_record(&out, (Record){stamp->files.items[i].digest, 0}, stamp->files.items[i].path);
    for (size_t i = 0; i < stamp->folders.count; i++)
        add_record(&out, (Record){0}, stamp->folders.items[i]);
    store_put(context, stamp_key(options), buffer_bytes(&out));
}

bool stamp_load(const Context *context, const BuildOptions *options, Stamp *stamp) {
    Bytes entry;
    Header header;
    if (!store_get(context, stamp_key(options), &entry) || entry.length < sizeof header)
        return false;
    memcpy(&header, entry.data, sizeof header);
    *stamp = (Stamp){.summary = header.summary, .quiet = header.quiet, .ledgers = header.ledgers};
    /* In a world of its own, or what the old build read would count as read by the next. */
    Arena *scratch = arena_new();
    World *world = world_new(scratch, world_root(context->world));
    bool current = true;
    for (size_t at = sizeof header, i = 0; current && at + sizeof(Record) < entry.length; i++) {
        Record record;
        memcpy(&record, entry.data + at, sizeof record);
        const char *path = entry.data + at + sizeof record;
        at += sizeof record + strlen(path) + 1;
        if (i < header.inputs)
            current = world_has_input(world, (Input){(InputKind)record.kind, path, record.digest});
        else if (i < header.inputs + header.files)
            vec_push(context->arena, &stamp->files, (Published){path, record.digest});
        else
            vec_push(context->arena, &stamp->folders, path);
    }
    arena_free(scratch);
    return current;
}
