#include "world/library.h"

void *library_open(Diagnostics *diagnostics, const char *name, const char *package) {
    void *library = dlopen(name, RTLD_LAZY);
    if (!library)
        add_hint(report(diagnostics, SEVERITY_SETUP, (Span){0}, "cannot load %s", dlerror()),
                 "install the package %s", package);
    return library;
}
