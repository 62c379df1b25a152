#include "verify/units.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static const char upright[] = "\\mathrm \\mathsf \\rm \\si \\unit";
static const char degrees[] = "° \\circ \\degree";
static const char times_and_angles[] = "° \\circ \\degree h hr hrs hour hours min minute minutes "
                                       "hora horas minuto minutos ч час часа часов мин";

/* "km" is 1000 of "m". */
typedef struct {
    char base[12];
    double size;
} Metric;

static bool read_metric(const Term *term, Metric *metric) {
    static const char bases[] = "m s g l L N J W V A K C F Pa Hz Ω \\Omega eV mol "
                                "м с г л Н Дж Вт В А К Па Гц Ом моль";
    static const struct {
        const char *latin, *cyrillic;
        double size;
    } prefixes[] = {{"", "", 1},       {"k", "к", 1e3},   {"M", "М", 1e6},  {"G", "Г", 1e9},
                    {"T", "Т", 1e12},  {"d", "д", 0.1},   {"c", "с", 0.01}, {"m", "м", 1e-3},
                    {"µ", "мк", 1e-6}, {"μ", "мк", 1e-6}, {"n", "н", 1e-9}};
    char word[sizeof metric->base] = "";
    if (term->length >= sizeof word)
        return false;
    memcpy(word, term->text, term->length);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *prefix =
            text_starts_with(word, prefixes[i].latin) ? prefixes[i].latin : prefixes[i].cyrillic;
        if (text_starts_with(word, prefix) && text_is_among(word + strlen(prefix), bases)) {
            *metric = (Metric){.size = prefixes[i].size};
            memcpy(metric->base, word + strlen(prefix), term->length - strlen(prefix));
            return true;
        }
    }
    return false;
}

/* What \mathrm{…} and the like set upright. */
static const Term *name_at(const Term *term) {
    return term_is_listed(term, upright) ? term + 1 + term_is(term + 1, "{") : term;
}

bool unit_is_symbol(const Term *term) {
    Metric metric;
    return read_metric(name_at(term), &metric) || term_is_listed(name_at(term), times_and_angles);
}

bool unit_starts_at(const Term *term) {
    if (term_is_listed(term, upright)) /* but not the constants e and i, or a differential */
        return !term_is_listed(name_at(term), "e i d");
    return term_is_listed(term, degrees) ||
           (term->in_math && term->length > 1 && term->spaced && unit_is_symbol(term));
}

/* The term after this one, or after the whole group if it opens one. */
static const Term *after_group(const Term *term) {
    for (int depth = 0; term->kind != TERM_STOP;) {
        depth += term_is(term, "{") - term_is(term, "}");
        term++;
        if (depth <= 0)
            break;
    }
    return term;
}

static bool is_name(const Term *term) {
    return term->kind == TERM_WORD || unit_starts_at(term);
}

const Term *unit_end(const Term *first) {
    const Term *at = first;
    for (bool more = true; more;) {
        bool is_degree = term_is_listed(at, degrees);
        at = after_group(at + term_is_listed(at, upright));
        at += is_degree && term_is(at, "}");
        if (at->kind == TERM_POWER)
            at = after_group(at + 1 + (at[1].kind == TERM_MINUS));
        else if (at->kind == TERM_RAISED)
            at++;
        bool joined = (at->kind == TERM_TIMES || at->kind == TERM_DIVIDE) && is_name(at + 1);
        at += joined;
        more = joined || unit_starts_at(at) || (is_degree && term_is_listed(at, "c f k"));
    }
    return at;
}

static void add_factor(Factors *factors, double factor) {
    if (factors->count < COUNT_OF(factors->items) && factor != 1)
        factors->items[factors->count++] = factor;
}

/* "2 × 500 = 1 km" may start from metres, but from any other length only if the block names it.
 * So nothing excuses a misplaced point in "4.9 × 4 = 196 m". */
static Factors metric_conversions(const Term *unit, Metric result, const Terms *terms) {
    Factors factors = {0};
    const Term *next = unit + 1 + term_is(unit + 1, "}");
    const Term *raised = next->kind == TERM_POWER ? next + 1 + term_is(next + 1, "{") : next;
    bool has_power = next->kind == TERM_POWER || next->kind == TERM_RAISED;
    double power = has_power && raised->number != 0 ? raised->number : 1;
    add_factor(&factors, pow(1 / result.size, power));
    if (text_is_among(result.base, "s с") || next->kind == TERM_DIVIDE) {
        const double times[] = {60, 3600, 3.6, 1 / 60.0, 1 / 3600.0, 1 / 3.6};
        for (size_t i = 0; i < COUNT_OF(times); i++)
            add_factor(&factors, times[i]);
    }
    for (const Term *term = terms->items; term < terms->items + terms->count; term++) {
        Metric named;
        if (read_metric(term, &named) && text_equal(named.base, result.base))
            add_factor(&factors, pow(named.size / result.size, power));
    }
    return factors;
}

static void add_both_ways(Factors *factors, double factor) {
    add_factor(factors, factor);
    add_factor(factors, 1 / factor);
}

/* "2 × 7 = 2 weeks". A slip is seldom off by one of the common factors, so any word excuses
 * those. The others need the name of their unit. */
static Factors word_conversions(const Term *unit) {
    static const double common[] = {60, 3600, 1e3, 1e6, 1e9, 1e12, 0x1p10, 0x1p20, 0x1p30, 0x1p40};
    static const struct {
        const char *names;
        double factors[6];
    } named[] = {
        {"meter meters metre metres metro metros centimeters centimetres centímetros ha percent "
         "cent cents dollar dollars euro euros reais centavos га руб рублей процентов",
         {100, 1e4}},
        {"week weeks semana semanas неделя недели недель", {7}},
        {"day days dia dias день дня дней сутки суток", {24, 1440, 86400}},
        {"year years ano anos год года лет", {12, 52, 365}},
        {"dozen foot feet ft dúzia dúzias", {12}},
        {"bit bits byte bytes бит бита байт байта", {8}},
        {"kb mb gb kib mib gib кб мб гб", {8e3, 8e6, 8e9, 0x1p13, 0x1p23, 0x1p33}},
    };
    Factors factors = {0};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        add_both_ways(&factors, common[i]);
    for (size_t i = 0; i < COUNT_OF(named); i++)
        for (size_t j = 0; j < COUNT_OF(named[i].factors) && named[i].factors[j] != 0; j++)
            if (term_is_listed(unit, named[i].names))
                add_both_ways(&factors, named[i].factors[j]);
    return factors;
}

Factors unit_conversions(const Term *unit, const Terms *terms) {
    Metric metric;
    unit = name_at(unit);
    return read_metric(unit, &metric) ? metric_conversions(unit, metric, terms)
                                      : word_conversions(unit);
}
