/* All sizes are those of a quadrant with no excluded square, since a board's excluded squares may
 * all be in other quadrants. */
#include "engines/split/cpu/memory_model.h"

#include "engines/split/cost_model.h"
#include "engines/split/cpu/count_matrix.h"

#include <math.h>

/* A thread's stack, lookup tables and other small arrays, and what malloc keeps for it. */
constexpr double FIXED_THREAD_BYTES = 2 << 20;

/* For each pair of row sets: see FoldMap. */
constexpr double FOLD_BYTES_PER_ENTRY = 8;

/* A dense matrix whose entries have this many pairs of placements is likely to need high counts. */
constexpr double MIN_HIGH_COUNT_PAIRS = 1e5;

/* Includes about 4 placements of padding for each bucket. */
static double get_padded_size(ListSizeEstimate list) {
    return get_placement_count(list) + 4 * list.bucket_count;
}

/* A build placement takes 64 bits and a bucket index; a probe placement takes its offsets and a bit
 * in each plane. */
static double get_placement_bytes(Side side, const JoinConfig *config) {
    return side == SIDE_BUILD ? 10.5
                              : 2.0 * (double)round_up(config->table_count, 2) +
                                    popcount(config->filter_mask) / 7.0;
}

double estimate_cycle_bytes(const ColorPartition *partition, ColorRole role, Side side,
                            const JoinConfig *config) {
    const ListSizeEstimate list = estimate_list_size(partition, role, side, 1);
    return list.line_count * get_padded_size(list) * get_placement_bytes(side, config);
}

/* Threads take consecutive units, so they reference at most two cycles of C, and one cycle of D for
 * each `line_count` threads. */
uint32_t count_resident_lists(const ColorPartition *partition, const PartitionConfig *config,
                              Side side, uint32_t thread_count) {
    const LineSetTable *sets = &partition->columns[side];
    const size_t count = side == SIDE_BUILD
                             ? sets->line_count * min_size(thread_count, 2)
                             : sets->line_count +
                                   round_up(thread_count - 1, max_size(sets->line_count, 1)) +
                                   config->pinned_set_count;
    return (uint32_t)min_size(count, sets->set_count);
}

/* The part of a list that one tile and one pivot have. */
static ListSizeEstimate estimate_tile_list(const ColorPartition *partition,
                                           const PartitionConfig *config, ColorRole role,
                                           Side side) {
    const Parity parity = get_quadrant_parity(partition, role, side);
    ListSizeEstimate list = estimate_list_size(partition, role, side, 1);
    list.bucket_count *=
        fmin(1, config->max_range_sizes[parity] / fmax(partition->rows[parity].set_count, 1));
    if (config->joins[role].uses_pivot)
        list.bucket_size *= estimate_pivot_fraction(list, side);
    return list;
}

static double estimate_matrix_bytes(const ListSizeEstimate lists[SIDE_COUNT],
                                    const JoinConfig *config) {
    const double pair_count = lists[SIDE_BUILD].bucket_size * lists[SIDE_PROBE].bucket_size;
    const bool has_high_counts = !config->is_sparse && pair_count >= MIN_HIGH_COUNT_PAIRS;
    return (lists[SIDE_BUILD].bucket_count + BLOCK_SIZE) *
           (lists[SIDE_PROBE].bucket_count + BLOCK_SIZE) *
           (double)(sizeof(uint16_t) + has_high_counts * sizeof(uint64_t));
}

/* The longest PartialList has up to two thirds of the major color's columns, on all row sets. */
static double estimate_partial_list_bytes(const ColorPartition *partition) {
    const LineSetTable *rows = &partition->rows[PARITY_EVEN];
    const uint32_t queen_count = (uint32_t)min_size(divide_ceil(2 * (size_t)rows->set_size, 3),
                                                    (size_t)2 * MAX_TABLE_COLUMNS);
    const ListSizeEstimate list = model_list_size(
        rows->line_count, queen_count, (double)compute_binomial(rows->line_count, queen_count), 1);
    return SCRATCH_BYTES_PER_PLACEMENT * get_padded_size(list);
}

double estimate_partition_bytes(const SplitPlan *plan, const ColorPartition *partition,
                                const PartitionConfig *config, uint32_t thread_count) {
    double total_bytes = 0;
    double thread_bytes = FIXED_THREAD_BYTES;
    double max_list_size = 0;
    double max_matrix_bytes = 0;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        ListSizeEstimate lists[SIDE_COUNT];
        for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
            lists[side] = estimate_tile_list(partition, config, role, side);
            const double size = LIST_SIZE_MARGIN * get_padded_size(lists[side]);
            const uint32_t list_count =
                config->is_cached[side][role]
                    ? count_resident_lists(partition, config, side, thread_count)
                    : thread_count;
            total_bytes += list_count * size * get_placement_bytes(side, &config->joins[role]);
            max_list_size = fmax(max_list_size, size);
        }
        max_matrix_bytes =
            fmax(max_matrix_bytes, estimate_matrix_bytes(lists, &config->joins[role]));
    }
    /* The third matrix is the aligned minor one. */
    thread_bytes += 3 * max_matrix_bytes + SCRATCH_BYTES_PER_PLACEMENT * max_list_size +
                    estimate_partial_list_bytes(partition);
    if (plan->uses_row_symmetry)
        thread_bytes += FOLD_BYTES_PER_ENTRY * config->max_range_sizes[PARITY_EVEN] *
                        config->max_range_sizes[PARITY_ODD];
    return total_bytes + thread_bytes * thread_count;
}
