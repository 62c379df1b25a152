/* A lab's controls, and the parameters that they change. docs/labs.md gives their syntax. */
#pragma once

#include "doc/manuscript.h"
#include "run/channel.h"
#include "world/world.h"

typedef struct {
    const char *name;
    Scalar initial; /* a real or a text */
    bool has_range;
    double min, max, step;
} Knob;

/* A value for a parameter, or an amount to add to it. */
typedef struct {
    const Knob *knob;
    Scalar value;
    bool adds;
    const Node *label; /* of an option of a choice */
} Change;

typedef enum {
    CONTROL_SLIDER,
    CONTROL_CHOICE,
    CONTROL_BUTTON,
    CONTROL_PLAY,
    CONTROL_WHEN, /* a div that is shown for one value of a parameter */
    CONTROL_KINDS,
} ControlKind;

typedef struct {
    ControlKind kind;
    size_t index; /* in its lab */
    Node *node;
    const Node *label;   /* a span */
    Knob *knob;          /* NULL for a button */
    VEC(Change) changes; /* a choice's options, all that a button does, or a div's value */
    const char *format;  /* of a slider's value, or NULL */
    const char *shown;   /* its initial value in that format */
    double speed;        /* of play, in units each second */
} Control;

typedef struct {
    VEC(Knob *) knobs;
    VEC(Control *) list;
} Controls;

/* "slider", …: the class that makes a control of this kind. */
const char *control_name(ControlKind kind);

/* Whether the node is meant as a control, rightly written or not. */
bool is_meant_as_control(const Node *node);

/* Reads and checks the controls of a lab whose program gave `results`. */
Controls controls_read(const Context *context, const Node *lab, const Results *results,
                       const Parameters *parameters);

/* Rewrites the controls' nodes as print shows them: a label, and perhaps a value. */
void controls_print(Arena *arena, const Controls *controls, const Language *language);

/* Whether the change would leave its parameter as it is at the start. */
bool change_is_initial(const Change *change);
