/* The split engine's cost on a constrained board. The engine rule of the journal format uses it, so
 * its results must never change. */
#ifndef NQ_SPLIT_CONSTRAINED_COST_H
#define NQ_SPLIT_CONSTRAINED_COST_H

#include "core/board.h"
#include "engines/cost.h"

/* Takes under a millisecond. */
Cost estimate_constrained_cost(const Board *board, uint32_t thread_count);

#endif
