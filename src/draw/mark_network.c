/* plot.network: layers of neurons from left to right. Layers and neurons count from 0. */
#include "base/text.h"
#include "draw/marks.h"
#include "draw/options.h"

/* A larger layer shows its first neurons and its last, with dots between them. */
enum { MOST_LAYERS = 16, MOST_SHOWN = 10, MOST_NEURONS = 1000000 };

static const double RADIUS = 14, BIAS_ROOM = 10, TITLE_GAP = 10, NAME_GAP = 5, WIDEST_STEP = 125;

typedef struct {
    size_t layer, from, to; /* it leads into `layer` */
    double weight;          /* NaN if unknown */
} Edge;

typedef struct {
    Label name, activation, bias;
    double strength;
} Neuron;

typedef struct {
    size_t size;
    Label title;
    Neuron slots[MOST_SHOWN];
} Column;

typedef struct {
    Column columns[MOST_LAYERS];
    size_t count;
    VEC(Edge) edges;
    double heaviest, strongest;
    double title_room;
    bool has_biases;
    const char *format;
} Network;

static size_t slot_count(const Column *column) {
    return column->size < MOST_SHOWN ? column->size : MOST_SHOWN;
}

static bool is_gap(const Column *column, size_t slot) {
    return column->size > MOST_SHOWN && slot == MOST_SHOWN - 2;
}

/* MOST_SHOWN for a neuron that is left out. */
static size_t slot_of(const Column *column, size_t neuron) {
    if (column->size <= MOST_SHOWN || neuron < MOST_SHOWN - 2)
        return neuron;
    return neuron == column->size - 1 ? MOST_SHOWN - 1 : MOST_SHOWN;
}

/* Reading */

typedef struct {
    size_t count;
    Channel columns[4];
} Source;

static Source open_source(const Layer *layer, const char *key, const char *columns) {
    Source source = {0};
    if (!option(layer->statement, key))
        return source;
    const Rows *rows = rows_open(layer->sketch, layer->statement, key);
    size_t wanted = text_words(layer->sketch->arena, columns).count;
    for (size_t i = 0; rows->table && i < wanted; i++)
        source.columns[i] = rows_channel_or_next(rows, "");
    if (source.columns[wanted - 1].rows)
        source.count = rows->count;
    else if (rows->table)
        sketch_fail(layer->sketch, key, "the rows of '%s' need %zu columns: %s", rows->table->name,
                    wanted, columns);
    return source;
}

static size_t read_index(const Source *source, size_t column, size_t row, size_t limit) {
    const Channel *channel = &source->columns[column];
    double index = channel_number(channel, row);
    if (index >= 0 && index < limit && index == floor(index))
        return (size_t)index;
    if (!channel->rows->sketch->failed)
        sketch_fail(channel->rows->sketch, channel->rows->table->name,
                    "'%s' must be a whole number from 0 to %zu, not %g", channel->name, limit - 1,
                    index);
    return 0;
}

static void include_neuron(Network *network, size_t layer, size_t neuron) {
    if (layer >= network->count)
        network->count = layer + 1;
    if (neuron >= network->columns[layer].size)
        network->columns[layer].size = neuron + 1;
}

/* Programs number a weight by the layer it leaves or the one it enters; the least tells which. */
static void read_weights(const Layer *layer, Network *network) {
    Source source = open_source(layer, "weights", "layer from to weight");
    size_t shift = 0;
    for (size_t row = 0; row < source.count; row++)
        shift |= read_index(&source, 0, row, MOST_LAYERS - 1) == 0;
    for (size_t row = 0; row < source.count; row++) {
        Edge edge = {read_index(&source, 0, row, MOST_LAYERS - 1) + shift,
                     read_index(&source, 1, row, MOST_NEURONS),
                     read_index(&source, 2, row, MOST_NEURONS),
                     channel_number(&source.columns[3], row)};
        include_neuron(network, edge.layer - 1, edge.from);
        include_neuron(network, edge.layer, edge.to);
        if (isfinite(edge.weight))
            network->heaviest = fmax(network->heaviest, fabs(edge.weight));
        vec_push(layer->sketch->arena, &network->edges, edge);
    }
}

static void read_sizes(const Layer *layer, Network *network, const Source *sources, size_t count) {
    const Description *sizes = option_numbers(layer->sketch, layer->statement, "layers");
    for (size_t i = 0; sizes && i < sizes->count; i++) {
        double size = sizes->items[i].number;
        if (i < MOST_LAYERS && size >= 1 && size <= MOST_NEURONS)
            include_neuron(network, i, (size_t)size - 1);
        else
            sketch_fail(layer->sketch, "layers", "a network has up to %d layers of 1 to %d neurons",
                        MOST_LAYERS, MOST_NEURONS);
    }
    for (const Source *source = sources; source < sources + count; source++)
        for (size_t row = 0; row < source->count; row++)
            include_neuron(network, read_index(source, 0, row, MOST_LAYERS),
                           read_index(source, 1, row, MOST_NEURONS));
}

static void read_values(const Layer *layer, Network *network, const Source *source, bool biases) {
    Sketch *sketch = layer->sketch;
    for (size_t row = 0; row < source->count; row++) {
        Column *column = &network->columns[read_index(source, 0, row, MOST_LAYERS)];
        size_t slot = slot_of(column, read_index(source, 1, row, MOST_NEURONS));
        double value = channel_number(&source->columns[2], row);
        if (slot == MOST_SHOWN)
            continue;
        const char *text = sketch_format(sketch, real_scalar(value), network->format);
        if (biases) {
            column->slots[slot].bias = sketch_label(
                sketch, arena_printf(sketch->arena, "%s%s", value > 0 ? "+" : "", text), 7);
            continue;
        }
        column->slots[slot].activation = sketch_label(sketch, text, TICK_SIZE);
        column->slots[slot].strength = isfinite(value) ? fabs(value) : 0;
        network->strongest = fmax(network->strongest, column->slots[slot].strength);
    }
}

static void read_names(const Layer *layer, Column *column, const char *key) {
    const Description *names = option_table(layer->sketch, layer->statement, key);
    for (size_t i = 0; names && i < names->count && i < column->size; i++)
        if (slot_of(column, i) < MOST_SHOWN)
            column->slots[slot_of(column, i)].name =
                sketch_label(layer->sketch, item_text(layer->sketch, names, i), LABEL_SIZE + 1);
}

static void connect_fully(Arena *arena, Network *network) {
    for (size_t layer = 1; layer < network->count; layer++) {
        const Column *from = &network->columns[layer - 1], *to = &network->columns[layer];
        for (size_t i = 0; i < slot_count(from); i++)
            for (size_t j = 0; j < slot_count(to); j++)
                vec_push(arena, &network->edges,
                         (Edge){layer, i == MOST_SHOWN - 1 ? from->size - 1 : i,
                                j == MOST_SHOWN - 1 ? to->size - 1 : j, NAN});
    }
}

static Style edge_style(double weight, double heaviest) {
    if (!isfinite(weight))
        return (Style){colour_faded(MUTED, 0.6), .width = 0.6};
    double share = heaviest ? fabs(weight) / heaviest : 0;
    return (Style){colour_faded(colour_of(COLOUR_SERIES, weight < 0), 0.5 + 0.5 * sqrt(share)),
                   0.4 + 2.4 * share, .dash = weight < 0 ? DASH_DASHED : DASH_SOLID};
}

static void read_network(Layer *layer) {
    Sketch *sketch = layer->sketch;
    Network *network = NEW(sketch->arena, Network);
    const char *format = sketch_format_option(sketch, layer->statement);
    network->format = format ? format : "%.2f";
    if (layer->statement->count) {
        sketch_fail(sketch, NULL, "plot.network takes only named options");
        return;
    }
    Source sources[] = {open_source(layer, "activations", "layer neuron value"),
                        open_source(layer, "biases", "layer neuron value")};
    read_weights(layer, network);
    read_sizes(layer, network, sources, COUNT_OF(sources));
    if (layer->panel->has_axes)
        sketch_fail(sketch, NULL, "a network cannot share a panel with axes")->hint =
            "start a new panel with plot.panel{}";
    if (!network->count && !data_is_optional(sketch, layer->statement))
        sketch_fail(sketch, NULL, "plot.network needs weights, activations or layers");
    if (!network->count || sketch->failed)
        return;
    read_values(layer, network, &sources[0], false);
    read_values(layer, network, &sources[1], true);
    read_names(layer, &network->columns[0], "inputs");
    read_names(layer, &network->columns[network->count - 1], "outputs");
    const Description *titles = option_table(sketch, layer->statement, "titles");
    size_t tallest = 0;
    for (size_t i = 0; i < network->count; i++) {
        Column *column = &network->columns[i];
        column->title = sketch_label(sketch, item_text(sketch, titles, i), LABEL_SIZE);
        if (column->title.text)
            network->title_room =
                fmax(network->title_room, label_height(&column->title) + TITLE_GAP);
        tallest = slot_count(column) > tallest ? slot_count(column) : tallest;
    }
    network->has_biases = sources[1].count;
    const Description *signs = option_table(sketch, layer->statement, "labels");
    for (size_t i = 0; network->edges.count && i < 2; i++)
        legend_add(sketch, layer->panel->legend,
                   signs ? item_text(sketch, signs, i)
                   : i   ? "$w < 0$"
                         : "$w > 0$",
                   i, SAMPLE_LINE, style_of_series(i));
    if (!network->edges.count)
        connect_fully(sketch->arena, network);
    double pitch = (tallest > 6 ? 26 : tallest > 3 ? 42 : 58) + network->has_biases * BIAS_ROOM;
    layer->panel->wanted_height = tallest * pitch + network->title_room;
    layer->content = network;
}

/* Painting */

typedef struct {
    const Network *network;
    double left, step, middle, pitch, radius;
} Layout;

static double side_room(const Column *column, double radius) {
    double room = fmax(radius + 1, column->title.width / 2);
    for (size_t i = 0; i < slot_count(column); i++)
        if (column->slots[i].name.text)
            room = fmax(room, radius + NAME_GAP + column->slots[i].name.width);
    return room;
}

static Layout lay_out(const Network *network, Rect area) {
    size_t tallest = 1;
    for (size_t i = 0; i < network->count; i++)
        if (slot_count(&network->columns[i]) > tallest)
            tallest = slot_count(&network->columns[i]);
    area.top += network->title_room;
    double bias_room = network->has_biases * BIAS_ROOM, width = area.right - area.left;
    Layout layout = {network, .middle = (area.top + area.bottom - bias_room) / 2,
                     .pitch = (area.bottom - area.top) / tallest};
    layout.radius =
        clamp(fmin((layout.pitch - bias_room) * 0.42, width / network->count * 0.3), 2, RADIUS);
    double before = side_room(&network->columns[0], layout.radius);
    double span = width - before - side_room(&network->columns[network->count - 1], layout.radius);
    layout.step = network->count > 1 ? clamp(span / (network->count - 1), 0, WIDEST_STEP) : 0;
    layout.left = area.left + before + (span - layout.step * (network->count - 1)) / 2;
    return layout;
}

static Point slot_centre(const Layout *layout, size_t layer, size_t slot) {
    double from_middle = slot - (slot_count(&layout->network->columns[layer]) - 1) / 2.0;
    return (Point){layout->left + layer * layout->step,
                   layout->middle + from_middle * layout->pitch};
}

static void paint_edge(const Layer *layer, const Layout *layout, Edge edge, bool shows_value) {
    static const double label_places[] = {0.3, 0.7, 0.4, 0.6, 0.5, 0.22, 0.78};
    Sketch *sketch = layer->sketch;
    const Network *network = layout->network;
    size_t from = slot_of(&network->columns[edge.layer - 1], edge.from);
    size_t to = slot_of(&network->columns[edge.layer], edge.to);
    if (from == MOST_SHOWN || to == MOST_SHOWN)
        return;
    Point start = slot_centre(layout, edge.layer - 1, from),
          end = slot_centre(layout, edge.layer, to);
    sketch_segment(sketch, start, end, style_stroke(edge_style(edge.weight, network->heaviest)));
    if (!shows_value || isnan(edge.weight))
        return;
    const char *text = sketch_format(sketch, real_scalar(edge.weight), network->format);
    Note note = {sketch_label(sketch, text, 7.5), INK, .side = SIDE_ON};
    for (size_t i = 0; i < COUNT_OF(label_places); i++)
        vec_push(sketch->arena, &note.anchors, point_between(start, end, label_places[i]));
    layer_add_note(layer, note);
}

static void paint_neuron(Sketch *sketch, const Layout *layout, size_t layer, size_t slot) {
    const Neuron *neuron = &layout->network->columns[layer].slots[slot];
    Point centre = slot_centre(layout, layer, slot);
    Path circle = {0};
    if (is_gap(&layout->network->columns[layer], slot)) {
        for (int dot = -1; dot <= 1; dot++)
            path_add_circle(sketch->arena, &circle, (Point){centre.x, centre.y + 4 * dot}, 0.9);
        sketch_path(sketch, circle, MUTED, (Stroke){0});
        return;
    }
    path_add_circle(sketch->arena, &circle, centre, layout->radius);
    double share = neuron->strength / fmax(layout->network->strongest, 1);
    sketch_path(sketch, circle, PAPER, (Stroke){0});
    sketch_path(sketch, circle, colour_faded(colour_of(COLOUR_SERIES, 2), 0.42 * share),
                solid(INK, 0.8));
    Label activation = sketch_fit_label(sketch, neuron->activation, 2 * layout->radius - 3);
    sketch_text(sketch, activation, centre, (Point){0.5, 0.5}, 0, INK);
    sketch_text(sketch, neuron->bias, (Point){centre.x, centre.y + layout->radius + 3.5},
                (Point){0.5, 0}, 0, MUTED);
    double side = layer == 0 ? -1 : 1;
    sketch_text(sketch, neuron->name,
                (Point){centre.x + side * (layout->radius + NAME_GAP), centre.y},
                (Point){layer == 0, 0.6}, 0, INK);
}

static void paint_network(const Layer *layer) {
    const Network *network = layer->content;
    Layout layout = lay_out(network, layer->panel->area);
    bool shows_values = option_flag(layer->sketch, layer->statement, "values", false);
    for (size_t i = 0; i < network->edges.count; i++)
        paint_edge(layer, &layout, network->edges.items[i], shows_values);
    for (size_t i = 0; i < network->count; i++) {
        for (size_t slot = 0; slot < slot_count(&network->columns[i]); slot++)
            paint_neuron(layer->sketch, &layout, i, slot);
        sketch_text(layer->sketch, network->columns[i].title,
                    (Point){layout.left + i * layout.step, layer->panel->area.top + 3},
                    (Point){0.5, 0}, 0, MUTED);
    }
}

const Mark mark_network = {
    "plot.network",
    "weights activations biases layers optional inputs outputs titles labels values format",
    read_network, paint_network, .needs_no_axes = true};
