/* A board drawn as a grid, top row first. */
#ifndef NQ_PARSE_BOARD_DRAWING_H
#define NQ_PARSE_BOARD_DRAWING_H

#include "nqueens.h"
#include "parse/grid.h"

extern const Alphabet board_alphabet;

/* `text` is the part of syntax->source that holds one drawing and its header. syntax->table is
 * initialized from board_alphabet. */
bool parse_drawing(nq_board *board, const GridSyntax *syntax, Span text);

/* Parses a square of any size, as parse_grid_rows does. */
bool parse_drawing_rows(Grid *grid, const GridSyntax *syntax, RowIterator rows);

#endif
