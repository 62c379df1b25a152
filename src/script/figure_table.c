#include "script/figure_table.h"

#include "doc/value.h"
#include "parse/markdown.h"

static Node *add_cell(Arena *arena, Node *row, const PlotTable *table, const PlotColumn *column) {
    Node *cell = node_add(arena, row, NODE_CELL);
    bool holds_text = table->row_count && column->cells[0].kind == SCALAR_TEXT;
    cell->as.alignment = holds_text ? ALIGN_LEFT : ALIGN_RIGHT;
    return cell;
}

void figure_become_table(const Context *context, Node *node, const PlotTable *table,
                         Span typed_at) {
    Arena *arena = context->arena;
    node->kind = NODE_TABLE;
    node->text = NULL;
    Node *header = node_add(arena, node, NODE_ROW);
    for (size_t i = 0; i < table->columns.count; i++) {
        const PlotColumn *column = &table->columns.items[i];
        Node *cell = add_cell(arena, header, table, column);
        if (column->heading)
            markdown_parse_inlines(context, cell, column->heading, typed_at);
        else
            node_add_text(arena, cell, column->name);
    }
    for (size_t number = 0; number < table->row_count; number++) {
        Node *row = node_add(arena, node, NODE_ROW);
        for (size_t i = 0; i < table->columns.count; i++) {
            const PlotColumn *column = &table->columns.items[i];
            Value *value = NEW(arena, Value);
            *value = (Value){.expression = arena_printf(arena, "%s, row %zu: %s", table->name,
                                                        number + 1, column->name),
                             .expression_span = typed_at,
                             .format = column->format,
                             .computed = true,
                             .result = column->cells[number]};
            node_add(arena, add_cell(arena, row, table, column), NODE_VALUE)->as.value = value;
        }
    }
}
