/* What the marks that show a grid have in common. */
#pragma once

#include "draw/contour.h"
#include "draw/panel.h"

typedef struct {
    const DataGrid *grid;
    Range range; /* of its values */
    bool is_whole;
} Field;

/* Opens the statement's grid and fits the axes to it. NULL if there is none. */
Field *field_read(Layer *layer);

/* A contour on the page. A grid so rough that this would make a large file is traced coarsely. */
Path field_contour(const Layer *layer, const DataGrid *grid, double level, ContourKind kind,
                   bool closed);

/* Gives a value's place in a palette. */
typedef uint8_t Shader(const void *shading, double value);

/* Paints the grid as an image. `palette` must live as long as the drawing. */
void field_paint_image(const Layer *layer, const DataGrid *grid, const Colour *palette,
                       Shader *shader, const void *shading);

/* Clips to the part of the panel that the grid covers. */
void field_clip(const Layer *layer, const DataGrid *grid);

/* The hatching of the places where the grid has `value`; none if those are mere specks. */
Path field_hatch(const Layer *layer, const DataGrid *grid, double value, Hatch hatch);
