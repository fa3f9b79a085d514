/* Detects boards that have no solution for a reason that needs no search. */
#ifndef NQ_CORE_FEASIBILITY_H
#define NQ_CORE_FEASIBILITY_H

#include "core/board.h"

/* Returns false, and writes `reason`, if a queen of `input` is attacked or on a blocked square, or
 * if a row or column has no allowed square. `board` is the result of init_board for `input`. */
bool check_feasibility(const nq_board *input, const Board *board, char reason[NQ_MESSAGE_SIZE]);

/* The same if reduce_board leaves no square. It is a separate test because journals record the
 * result of check_feasibility, which therefore must never change. */
bool check_matching(const Board *board, char reason[NQ_MESSAGE_SIZE]);

#endif
