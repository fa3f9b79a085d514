/* The value of a column selection by backtracking over one color at a time, for audits. It shares
 * only the plan with the back ends. */
#ifndef NQ_SPLIT_SCALAR_COUNT_H
#define NQ_SPLIT_SCALAR_COUNT_H

#include "engines/job.h"
#include "engines/split/plan/units.h"

/* Adds to `*value`, and advances worker->batch_fraction by 1 in total. Returns false if cancelled,
 * or if an allocation fails. */
bool recount_selection(const SplitPlan *plan, const SplitUnit *unit, ColumnSelection selection,
                       Uint128 *value, Worker *worker);

/* The modelled number of search nodes of recount_selection, for a selection that has a weight. */
double estimate_recount_cost(const SplitPlan *plan, const SplitUnit *unit);

/* The memory that recount_selection allocates. */
size_t get_scalar_counter_bytes(const SplitUnit *unit);

#endif
