/* Formulas as MathML Core, which browsers set without a script. templates/styles/math.css goes with
 * it. */
#pragma once

#include "math/tree.h"

typedef struct {
    /* Adds attributes, each after a space, to the <mrow> around a computed value. That element
     * holds the whole value and nothing else. May be NULL. */
    void (*mark_value)(Buffer *out, const Node *value, void *user);
    /* The same for the <mtr> of a line that has a stand-in. May be NULL. */
    void (*mark_line)(Buffer *out, const Node *stand_in, void *user);
    /* Is told each character that the browser will take from the math font, with repeats. Those of
     * <mtext> come from the text fonts instead. May be NULL. */
    void (*use_character)(uint32_t character, void *user);
    void *user;
} MathmlHooks;

/* Adds a <math> element. A long inline formula becomes several, between which a line may break,
 * and a long display wraps. */
void mathml_add(Buffer *out, const MathNode *tree, bool display, const MathmlHooks *hooks);
