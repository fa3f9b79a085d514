/* What the functions that read journals share. */
#ifndef NQ_API_JOURNALS_H
#define NQ_API_JOURNALS_H

#include "api/call.h"
#include "journal/unit_results.h"

/* Resolves the call's memory limit, and runs load_journals within it. A null path is NQ_BAD_INPUT.
 */
bool load_call_journals(Call *call, const char *const *paths, size_t path_count,
                        UnitResults *results);

/* Sums of Batch.cost: modelled seconds of one CPU core, whatever computed the units. */
typedef struct {
    double recorded;
    double missing;
} ModelledCosts;

/* Fails with NQ_CANCELLED. */
bool sum_modelled_costs(Call *call, const UnitResults *results, ModelledCosts *costs);

#endif
