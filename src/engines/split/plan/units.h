/* What one unit of a plan sums: its column selections, its row sets, and their weights. Like the
 * plan, this must never change. */
#ifndef NQ_SPLIT_PLAN_UNITS_H
#define NQ_SPLIT_PLAN_UNITS_H

#include "engines/split/plan/plan.h"

constexpr uint32_t MAX_SELECTIONS = NQ_MAX_N;

typedef struct {
    uint32_t partition_index;
    const ColorPartition *partition;
    const SetCycle *cycles[SIDE_COUNT];
    uint32_t start_offset; /* of the first D in its cycle */
    uint32_t selection_count;
    uint32_t weight;                       /* of each selection; 0 if it depends on the selection */
    uint32_t row_set_counts[PARITY_COUNT]; /* the unit sums over this many leading A and B */
    uint32_t orbit_starts[PARITY_COUNT];   /* those of them from here on are in the orbit of C */
} SplitUnit;

/* One pair (C, D). */
typedef struct {
    uint32_t set_indexes[SIDE_COUNT];
    /* Whether every column of D is two further left, so that D starts at column -1. This is how an
     * odd rotation of K keeps the major color. Only with SYMMETRY_EVEN. */
    bool is_shifted;
    uint32_t weight; /* the number of symmetric selections that it represents; may be 0 */
} ColumnSelection;

/* The index in plan->cycle_pairs of the pair that has unit_index < plan->unit_count. */
size_t find_cycle_pair(const SplitPlan *plan, uint64_t unit_index);

SplitUnit get_split_unit(const SplitPlan *plan, uint64_t unit_index);

/* For index < unit->selection_count. */
ColumnSelection get_column_selection(const SplitPlan *plan, const SplitUnit *unit, uint32_t index);

/* Returns 1, 2 or 4. A solution's weight is the minimum of the weights of its two row sets, times
 * the weight of its column selection. For odd n only A matters, so every B has the weight 4. */
uint16_t get_row_set_weight(const SplitPlan *plan, const SplitUnit *unit, Parity parity,
                            uint32_t index);

#endif
