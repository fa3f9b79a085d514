/* Excludes squares by bipartite matching. Backtracking needs exponential time to find that k + 1
 * rows have only k columns between them. */
#ifndef NQ_CORE_MATCHING_H
#define NQ_CORE_MATCHING_H

#include "core/board.h"

/* Returns a board with the same solutions, without the squares that are in no perfect matching of
 * rows and columns, or that attack every square of another line. It has no square left if the rows
 * or the columns cannot all be matched to different columns, rows or diagonals. The result does not
 * depend on the orientation of `board`, and takes some microseconds. Empty boards are unchanged. */
Board reduce_board(const Board *board);

#endif
