/* Putting a finished book into its output folder, and taking it out again.
 *
 * The folder's manifest lists what each maker wrote, and a maker overwrites or deletes nothing
 * else. A file that has been edited since is set aside under another name. Files
 * are written aside and then renamed, so a full disk leaves the previous book, and a kill leaves
 * whole files that the next build still knows as its own. Builds take turns. */
#pragma once

#include "world/output.h"

typedef struct {
    const char *path; /* in the output folder */
    Digest digest;
} Published;

typedef VEC(Published) PublishedFiles;
typedef VEC(PublishedFiles) EarlierBuilds;

typedef struct {
    const char *folder; /* as the user named it */
    const char *maker;  /* the command, on one line: "build", "sheets quiz.md" */
    Output *output;
    /* Files that belong to the user once written, and are left out of the manifest. The caller
     * has made sure that they may be replaced. */
    Output *unlisted;
    /* Outputs that are still up to date, though this build did not make them. Each build's files
     * stay or go together. */
    EarlierBuilds still_current;
    /* An edited file of a fuller edition is then in the way, rather than set aside there. */
    bool is_handout;
} Publication;

/* Makes the folder hold the output, and removes its maker's other files. Reports and gives false if
 * it cannot. On success, `written` describes the output. */
bool publish(const Context *context, const Publication *publication, PublishedFiles *written);

/* Whether the folder holds exactly these files, as far as this maker's go. */
bool is_published(const Context *context, const char *folder, const char *maker,
                  PublishedFiles files);

/* Whether the folder's manifest lists these files, among others. */
bool manifest_lists(const Context *context, const char *folder, const char *maker,
                    PublishedFiles files);

/* The folders that have a manifest, from `folder` down, sorted. Follows no link below it. */
Strings published_folders(const Context *context, const char *folder);

/* Removes what the manifest lists for any maker, but no file that has been edited since. */
void unpublish(const Context *context, const char *folder);

/* A file of the output folder. `data` is NULL if it cannot be read. */
Bytes published_file(const Context *context, const char *folder, const char *path);
