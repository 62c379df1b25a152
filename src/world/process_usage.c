#include "world/process_usage.h"

#include <fts.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t status_field(const char *status, const char *name) {
    const char *field = strstr(status, name);
    return field ? strtoul(field + strlen(name), NULL, 10) : 0;
}

static void add_process(Usage *usage, pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process), *status = NULL;
    if (!g_file_get_contents(path, &status, NULL, NULL))
        return;
    size_t memory = status_field(status, "\nVmRSS:") << 10;
    usage->threads += status_field(status, "\nThreads:");
    usage->memory += memory;
    usage->largest_memory = MAX(usage->largest_memory, memory);
}

static size_t disk_usage(const char *folder) {
    enum { SMALLEST_FILE = 4096 }; /* so that a flood of empty files counts too */
    size_t bytes = 0;
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return 0;
    for (FTSENT *entry; (entry = fts_read(tree));)
        bytes += MAX(entry->fts_info == FTS_F ? entry->fts_statp->st_size : 0, SMALLEST_FILE);
    fts_close(tree);
    return bytes;
}

Usage process_usage(pid_t group, const char *folder) {
    Usage usage = {.disk = disk_usage(folder)};
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t process = (pid_t)strtol(name, NULL, 10);
        if (process > 0 && getpgid(process) == group)
            add_process(&usage, process);
    }
    return usage;
}
