#include "cli/commands.h"

#include "cli/console.h"
#include "serve/preview.h"

#include <stdio.h>

static void tell_of_build(const Context *context, const BuildSummary *summary, int64_t started) {
    if (console_report(context) == EXIT_FINE)
        console_summary(context, summary, started);
}

int command_serve(const Context *context, const Arguments *arguments) {
    Server *server = server_start(context, arguments->port);
    if (server) {
        printf("The preview is at http://127.0.0.1:%u/ (Ctrl-C ends it)\n", server_port(server));
        fflush(stdout);
        preview_run(context, &arguments->build, server, tell_of_build);
    }
    return console_report(context);
}
