#include "doc/code.h"

#include <string.h>

Span code_span(const Node *block, size_t offset) {
    Span body = block->as.code->body;
    if (!body.source)
        return block->span;
    uint32_t number = span_line(body);
    for (size_t i = 0; i < offset; i++)
        number += block->text[i] == '\n';
    /* A list or a quote adds only to the start of a line, so measure from its end. */
    Span line = source_line(body.source, number);
    size_t rest = strcspn(block->text + offset, "\n");
    if (rest < line.end - line.start)
        line.start = line.end - (uint32_t)rest;
    return line;
}

bool code_shows_nothing(const CodeBlock *code) {
    return code->hidden && !(code->output && *code->output) && !code->failure;
}
