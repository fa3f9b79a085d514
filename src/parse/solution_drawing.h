/* One drawing among many. Only its width tells where it ends. */
#ifndef NQ_PARSE_SOLUTION_DRAWING_H
#define NQ_PARSE_SOLUTION_DRAWING_H

#include "core/array.h"
#include "parse/header.h"

/* `rows` follows `first_row`. Consumes the other rows of that drawing, and returns its last row.
 * `next` is set to the furthest position that was examined. */
Span take_drawing(RowIterator *rows, Span first_row, RowIterator *next);

/* Parses the drawing from `rows` to `end` into the column of each row's queen, or NQ_NO_QUEEN. Two
 * queens in a row are PARSE_NOT_A_SOLUTION. */
bool parse_solution_drawing(U32Array *columns, const Source *source, RowIterator rows,
                            const char *end);

#endif
