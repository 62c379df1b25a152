/* An HTTP server on the loopback address that shows the latest build and nothing else. It answers
 * from memory, so no request can reach a file. */
#pragma once

#include "world/output.h"

typedef struct Server Server;

/* Listens until `context`'s arena is freed. With `port` 0 the system picks one; with -1, the usual
 * one or else any. Reports and gives NULL if it cannot listen. */
Server *server_start(const Context *context, long port);
unsigned server_port(const Server *server);

/* Shows a new build, and makes open pages reload. `output` NULL keeps the earlier pages. The
 * server takes over `arena`, which must hold the output. `messages` are shown over every page. */
void server_show(Server *server, Arena *arena, Output *output, const char *messages);
