/* Divides a count into numbered units. Journals record those numbers, so the plan depends on the
 * board alone and must never change: docs/units.md is its specification. */
#ifndef NQ_SPLIT_PLAN_PLAN_H
#define NQ_SPLIT_PLAN_PLAN_H

#include "core/array.h"
#include "engines/split/plan/buckets.h"

constexpr uint32_t MAX_PARTITIONS = NQ_MAX_N / 2 + 1;

typedef enum {
    SYMMETRY_NONE, /* a constrained board, or n < 2 */
    SYMMETRY_EVEN, /* an empty board with even n */
    SYMMETRY_ODD,  /* an empty board with odd n */
} BoardSymmetry;

/* The solutions that have `queen_count` queens on their major color. */
typedef struct {
    Color major_color;
    uint32_t queen_count;
    uint64_t unit_count;
    LineSetTable rows[PARITY_COUNT];  /* the possible A and B */
    LineSetTable columns[SIDE_COUNT]; /* the possible C and D */
    BucketTable buckets[ROLE_COUNT][PARITY_COUNT];
} ColorPartition;

/* A cycle of C and a cycle of D. Each of its units starts at the first C and at one D. */
typedef struct {
    uint64_t first_unit;
    uint16_t cycle_indexes[SIDE_COUNT];
    uint16_t start_mask; /* bit i: set i of D's cycle starts a unit */
    uint16_t partition_index;
} CyclePair;

typedef struct {
    Board board;
    BoardSymmetry symmetry;
    bool uses_row_symmetry; /* see row_symmetry.h; it changes the buckets, but no unit */
    uint32_t partition_count;
    ColorPartition partitions[MAX_PARTITIONS];
    ARRAY(CyclePair) cycle_pairs; /* those that have units, in the order of their units */
    uint64_t unit_count;
} SplitPlan;

/* These two return false if an allocation fails. The plan must be destroyed either way. */

bool init_plan(SplitPlan *plan, const Board *board, bool allows_row_symmetry);

/* Plans only the solutions whose even color fills exactly `column_mask`: one unit at most. */
bool init_even_columns_plan(SplitPlan *plan, const Board *board, uint32_t column_mask);

void destroy_plan(SplitPlan *plan);

static inline Color get_color(const ColorPartition *partition, ColorRole role) {
    return (Color)(((uint32_t)partition->major_color + role) % 2);
}

/* The parity of the rows of the quadrant that `role` has on `side`. */
static inline Parity get_quadrant_parity(const ColorPartition *partition, ColorRole role,
                                         Side side) {
    return get_row_parity(get_color(partition, role), side);
}

static inline const BucketTable *get_quadrant_buckets(const ColorPartition *partition,
                                                      ColorRole role, Side side) {
    return &partition->buckets[role][get_quadrant_parity(partition, role, side)];
}

/* Whether both colors have n / 2 queens. */
static inline bool is_middle_partition(const SplitPlan *plan, const ColorPartition *partition) {
    return 2 * partition->queen_count == plan->board.n;
}

/* The number of distinct images of a pair of cycles if it represents them, and otherwise 0. With
 * SYMMETRY_NONE all images are equal, so it is 1. */
uint32_t count_pair_images(const SplitPlan *plan, const SetCycle *c, const SetCycle *d);

/* For SYMMETRY_EVEN: the cycle of K, the n-bit set that interleaves the sets at `c_index` and
 * `d_index`.
 */
SetCycle make_column_cycle(const SplitPlan *plan, const ColorPartition *partition, uint32_t c_index,
                           uint32_t d_index);

#endif
