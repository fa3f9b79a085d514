#include "engines/split/plan/tiles.h"

Tiling make_tiling(const SplitUnit *unit, const uint32_t max_range_sizes[PARITY_COUNT]) {
    Tiling tiling;
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++)
        tiling.range_counts[parity] =
            (uint32_t)divide_ceil(unit->row_set_counts[parity], max_range_sizes[parity]);
    return tiling;
}

/* The first row set of range `index`, for index <= the number of ranges. */
static uint32_t find_range_start(const SplitPlan *plan, const SplitUnit *unit, Tiling tiling,
                                 Parity parity, uint32_t index) {
    const uint32_t start = unit->row_set_counts[parity] * index / tiling.range_counts[parity];
    if (!plan->uses_row_symmetry || start == unit->row_set_counts[parity])
        return start;
    const SetCycle *cycle = unit->partition->rows[parity].cycles;
    while (cycle->orbit_end_index <= start)
        cycle++;
    return cycle->orbit_first_index;
}

Tile get_tile(const SplitPlan *plan, const SplitUnit *unit, Tiling tiling, uint32_t index) {
    const uint32_t indexes[PARITY_COUNT] = {index / tiling.range_counts[PARITY_ODD],
                                            index % tiling.range_counts[PARITY_ODD]};
    Tile tile;
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++) {
        const uint32_t first = find_range_start(plan, unit, tiling, parity, indexes[parity]);
        const uint32_t end = find_range_start(plan, unit, tiling, parity, indexes[parity] + 1);
        tile.ranges[parity] = (Range){first, end - first};
    }
    return tile;
}
