/* Divides the matrices of a unit into tiles, which are computed one at a time to bound memory. */
#ifndef NQ_SPLIT_PLAN_TILES_H
#define NQ_SPLIT_PLAN_TILES_H

#include "engines/split/plan/units.h"

/* A range of A and a range of B, as indexes of the partition's LineSetTables. */
typedef struct {
    Range ranges[PARITY_COUNT];
} Tile;

/* Into how many ranges of about equal size the unit's row sets are divided. */
typedef struct {
    uint32_t range_counts[PARITY_COUNT];
} Tiling;

/* The fewest tiles whose ranges have about max_range_sizes[parity] row sets at most. */
Tiling make_tiling(const SplitUnit *unit, const uint32_t max_range_sizes[PARITY_COUNT]);

static inline uint32_t count_tiles(Tiling tiling) {
    return tiling.range_counts[PARITY_EVEN] * tiling.range_counts[PARITY_ODD];
}

/* With row symmetry the ranges consist of whole orbits, and so may be empty. */
Tile get_tile(const SplitPlan *plan, const SplitUnit *unit, Tiling tiling, uint32_t index);

/* The buckets in `tile` of the quadrant that `role` has on `side`. */
static inline Range get_tile_buckets(const ColorPartition *partition, const Tile *tile,
                                     ColorRole role, Side side) {
    return get_bucket_range(get_quadrant_buckets(partition, role, side),
                            tile->ranges[get_quadrant_parity(partition, role, side)]);
}

#endif
