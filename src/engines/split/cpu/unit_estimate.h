/* Estimates the value, time and memory of a unit from one of its steps. */
#ifndef NQ_SPLIT_CPU_UNIT_ESTIMATE_H
#define NQ_SPLIT_CPU_UNIT_ESTIMATE_H

#include "engines/split/cpu/tile_sum.h"

/* See JobOperations.estimate_unit; estimate->bytes is for a count on `thread_count` threads.
 * workspace->cache_handle references the unit's cycles. */
bool sample_unit(Workspace *workspace, const SplitContext *context, const SplitUnit *unit,
                 uint32_t thread_count, uint64_t random_bits, UnitEstimate *estimate);

#endif
