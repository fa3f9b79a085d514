/* Backtracking as an exact cover of the rows and columns (Knuth's Algorithm X). It checks the
 * bitboard kernel, so it shares neither its code nor its representation of diagonals. */
#ifndef NQ_ENGINES_SCALAR_SEARCH_H
#define NQ_ENGINES_SCALAR_SEARCH_H

#include "core/board.h"
#include "core/cancel_token.h"
#include "core/uint128.h"

/* One of `count` disjoint parts that together make up a search tree. */
typedef struct {
    uint32_t index;
    uint32_t count;
} TreePart;

/* Adds to `*count` the placements in `part` that fill `free_rows` and `free_columns`, which are
 * equally many and contain every allowed square of `board`. Returns false if cancelled. */
bool run_scalar_search(const Board *board, uint32_t free_rows, uint32_t free_columns, TreePart part,
                       Uint128 *count, CancelToken *token);

#endif
