#include "build/parameters.h"

#include "base/text.h"

static bool has_parameter(Parameters parameters, size_t from, const char *name) {
    for (size_t i = from; i < parameters.count; i++)
        if (text_equal(parameters.items[i].name, name))
            return true;
    return false;
}

void parameters_override(Arena *arena, Settings *settings, Parameters changes) {
    Parameters merged = {0};
    for (size_t i = 0; i < settings->parameters.count; i++)
        if (!has_parameter(changes, 0, settings->parameters.items[i].name))
            vec_push(arena, &merged, settings->parameters.items[i]);
    for (size_t i = 0; i < changes.count; i++)
        if (!has_parameter(changes, i + 1, changes.items[i].name))
            vec_push(arena, &merged, changes.items[i]);
    settings->parameters = merged;
}

void parameters_check(const Context *context, Parameters parameters, Strings asked) {
    for (size_t i = 0; i < parameters.count; i++) {
        Parameter parameter = parameters.items[i];
        if (text_is_one_of(parameter.name, asked.items, asked.count))
            continue;
        Diagnostic *error = report_error(context->diagnostics, parameter.span,
                                         "no program reads the parameter '%s'", parameter.name);
        if (!add_suggestion(error, parameter.name, asked.items, asked.count))
            add_hint(error, "a cell reads it with weft_param(\"%s\", default)", parameter.name);
    }
}
