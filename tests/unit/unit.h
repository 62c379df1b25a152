/* What every unit test includes: cmocka, and a fresh context for each test. */
#pragma once

#include "world/world.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static inline int make_context(void **state) {
    Arena *arena = arena_new();
    Context *context = NEW(arena, Context);
    *context = (Context){arena, world_new(arena, "."), diagnostics_new(arena), 1};
    *state = context;
    return 0;
}

static inline int free_context(void **state) {
    arena_free(((Context *)*state)->arena);
    return 0;
}

/* A test whose `*state` is a Context. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, make_context, free_context)

/* The whole of `text` as a source named test.md. */
static inline Span test_span(const Context *context, const char *text) {
    const Source *source = source_new(context->arena, "test.md", bytes_of(text));
    return (Span){source, 0, source->length};
}
