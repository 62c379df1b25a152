/* The scripts that make labs live. Each module is inside one, as file:// allows no fetching. */
#pragma once

#include "html/characters.h"
#include "lab/lab.h"
#include "world/output.h"

/* templates/lab/ and the engine, which all labs share. */
#define LAB_SCRIPT "assets/lab.js"

const char *lab_file_path(Arena *arena, const Lab *lab);

/* Adds those scripts, and the characters that the labs may come to show. */
void lab_files_add(const Context *context, const Book *book, Characters *characters,
                   Output *output);
