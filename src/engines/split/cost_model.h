/* Estimates the sizes of placement lists, and the time to join them, without building any. */
#ifndef NQ_SPLIT_COST_MODEL_H
#define NQ_SPLIT_COST_MODEL_H

#include "engines/engine.h"
#include "engines/split/plan/plan.h"
#include "engines/split/plan/units.h"

/* The placements of one quadrant on one column set. A bucket has those with the same row set. */
typedef struct {
    uint32_t line_count;
    uint32_t queen_count;
    double bucket_count;
    double bucket_size;
} ListSizeEstimate;

/* The fraction of a board's squares that are allowed. */
double get_allowed_fraction(const Board *board);

/* For a quadrant that has `allowed_fraction` of its squares allowed. */
ListSizeEstimate model_list_size(uint32_t line_count, uint32_t queen_count, double bucket_count,
                                 double allowed_fraction);

/* The same for the quadrant that `role` has on `side`. */
ListSizeEstimate estimate_list_size(const ColorPartition *partition, ColorRole role, Side side,
                                    double allowed_fraction);

static inline double get_placement_count(ListSizeEstimate list) {
    return list.bucket_count * list.bucket_size;
}

/* The fraction of `list` that remains when one queen is fixed in the central column of D. */
double estimate_pivot_fraction(ListSizeEstimate list, Side side);

/* Seconds of one core for one pair of row sets, in the matrices of both colors. */
double estimate_entry_seconds(const SplitPlan *plan, const ColorPartition *partition);

/* Seconds of one core for `unit`, given estimate_entry_seconds for its partition. */
double estimate_unit_seconds(const SplitUnit *unit, double entry_seconds);

/* Implements Engine.estimate_cost. */
Cost estimate_split_cost(const Board *board, const JobOptions *options);

#endif
