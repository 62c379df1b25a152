/* Which standard headers a program needs. Including only those makes it quicker to compile, and
 * leaves it free to define a `getline` or an `index` of its own. */
#pragma once

#include "tangle/cells.h"

/* One bit for each header that weft knows. */
typedef uint32_t HeaderSet;

/* One for each file. `declared` is the set of names that the program itself declares. */
typedef struct {
    GHashTable *declared;
    HeaderSet included, needed;
} HeaderSurvey;

/* "~and" if this `and` is used as an operator rather than as a variable's name, and likewise for
 * the other everyday words that a header makes keywords of, and for a call of `signal`. Otherwise
 * NULL. */
const char *keyword_word(Arena *arena, const Lexeme *at);

/* Takes in the next words of the file, as a Piece has them. */
void survey_headers(HeaderSurvey *survey, Strings words);

/* Each header of the set as #include spells it: <math.h>, "weft.h". */
Strings header_names(Arena *arena, HeaderSet headers);

/* The names that the program declares and is free to by ISO C, such as `gamma` and `y1`, but which
 * the needed headers may declare too. */
Strings contested_names(Arena *arena, const HeaderSurvey *survey);
