#include "engines/split/cpu/tuning.h"

#include "engines/split/cpu/memory_model.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* The kernel's trade-offs on one instruction set, measured on a Zen 5. Without a fast population
 * count the sparse join is faster from a smaller surplus. Without a compress instruction the filter
 * is slow, and groups must be larger. */
typedef struct {
    uint32_t min_sparse_surplus;       /* of major over minor queens, to use the sparse join */
    uint32_t min_short_sparse_surplus; /* the same for a short probe list */
    double min_grouped_bucket_size;    /* smaller buckets have too few placements to group */
    uint32_t min_group_slices;         /* see JoinConfig */
    float dense_group_cost;            /* see JoinConfig.group_cost */
    float sparse_group_cost;
} IsaCostParameters;

static const IsaCostParameters isa_parameters[] = {
    [NQ_ISA_AVX512] = {5, 7, 40, 1, 0.4F, 0.12F},
    [NQ_ISA_AVX2] = {4, 4, 16, 2, 1.2F, 0.3F},
    [NQ_ISA_NEON] = {5, 5, 16, 4, 2.4F, 1}, /* by analogy: not timed on an Arm CPU */
    [NQ_ISA_PORTABLE] = {4, 4, 16, 4, 2.4F, 1},
};

/* The cost of choosing one group, in the unit of JoinConfig.group_cost. */
constexpr float GROUP_SELECTION_COST = 0.9F;

/* A diagonal further than n / FILTER_DISTANCE_DIVISOR from the center filters out too little. */
constexpr uint32_t FILTER_DISTANCE_DIVISOR = 3;

/* For a probe list of this size, building a slice's tables costs as much as probing them. */
constexpr double SHORT_LIST_SIZE = 10000;

/* From this size of the probe list, tables of three columns amortize their construction. */
constexpr double MIN_WIDE_TABLE_LIST_SIZE = 2000;

/* A shorter build list leaves too few placements for each pivot to fill its slices. */
constexpr double MIN_PIVOT_LIST_SIZE = 3e5;

constexpr double PINNED_BYTES_PER_THREAD = 48 << 20;
constexpr uint32_t MAX_FULLY_PINNED_N = 20; /* one thread's allowance holds all probe lists */

/* What a configuration may hold. Higher limits are faster: cached lists are built once for hundreds
 * of joins, and longer lists filter better. */
typedef struct {
    double max_cycle_bytes; /* of the cached lists of one cycle and color */
    double max_list_size;
    double max_bucket_count;
} SizeLimits;

/* From the fastest to the smallest. */
static const SizeLimits size_limits[] = {
    {INFINITY, 2e7, 3700}, {640 << 20, 1e7, 3700}, {80 << 20, 1e7, 3700}, {20 << 20, 3e6, 1900},
    {5 << 20, 1e6, 1000},  {1 << 20, 3e5, 500},    {0, 1e5, 250},         {0, 3e4, 120},
};

/* Even where more is available, a thread uses at most this much, so that one process for each core
 * fits a usual machine. */
static double get_thread_allowance(const SplitPlan *plan) {
    return plan->board.n <= 24 ? 200 << 20 : plan->board.n <= 26 ? 640 << 20 : 1 << 30;
}

static ListSizeEstimate estimate_mean_size(const SplitPlan *plan, const ColorPartition *partition,
                                           ColorRole role, Side side) {
    return estimate_list_size(partition, role, side, get_allowed_fraction(&plan->board));
}

/* The filter uses the central diagonals, which most placements occupy. Each square of a diagonal
 * has a queen about equally often: 0.9 times as often as if queens did not attack. */
void select_filter_diagonals(JoinConfig *config, uint32_t n, Color color, ListSizeEstimate probe) {
    for (uint32_t is_anti = 0; is_anti < 2; is_anti++)
        for (uint32_t index = is_anti ? color : (color + n - 1) % 2; index < 2 * n - 1;
             index += 2) {
            const uint32_t distance = (uint32_t)abs((int32_t)index - ((int32_t)n - 1));
            if (distance > n / FILTER_DISTANCE_DIVISOR)
                continue;
            const double square_count = (n - distance) / 2.0;
            const double occupancy =
                0.9 * probe.queen_count * square_count / (probe.line_count * probe.line_count);
            const uint32_t bit = FIRST_ANTI_DIAGONAL * is_anti + (index + is_anti) / 2;
            config->filter_mask |= UINT64_C(1) << bit;
            config->gains[bit] = (float)-log(1 - fmin(occupancy, 0.95));
        }
}

static bool prefers_sparse_join(const SplitPlan *plan, const ColorPartition *partition,
                                ColorRole role, const IsaCostParameters *parameters) {
    const bool is_short_list =
        get_placement_count(estimate_mean_size(plan, partition, role, SIDE_PROBE)) <
        SHORT_LIST_SIZE;
    const uint32_t min_surplus =
        is_short_list ? parameters->min_short_sparse_surplus : parameters->min_sparse_surplus;
    return role == ROLE_MAJOR && 2 * partition->queen_count >= plan->board.n + min_surplus;
}

static uint32_t choose_table_count(ListSizeEstimate probe, bool is_sparse) {
    /* Four columns take two tables at either width. */
    const bool is_wide =
        probe.queen_count > 4 && get_placement_count(probe) > MIN_WIDE_TABLE_LIST_SIZE;
    const size_t count = divide_ceil(probe.queen_count, is_wide ? MAX_TABLE_COLUMNS : 2);
    return (uint32_t)min_size(max_size(count, is_sparse ? 2 : 1), MAX_TABLES);
}

static JoinConfig tune_join(const SplitPlan *plan, const ColorPartition *partition, ColorRole role,
                            const IsaCostParameters *parameters, SizeLimits limits) {
    ListSizeEstimate build = estimate_mean_size(plan, partition, role, SIDE_BUILD);
    ListSizeEstimate probe = estimate_mean_size(plan, partition, role, SIDE_PROBE);
    assert(probe.queen_count <= MAX_TABLE_COLUMNS * MAX_TABLES);
    JoinConfig config = {.is_sparse = prefers_sparse_join(plan, partition, role, parameters)};
    /* A build list that is too large to cache is built for each matrix, so a pivot is free. */
    const bool is_cached =
        estimate_cycle_bytes(partition, role, SIDE_BUILD, &config) < limits.max_cycle_bytes;
    config.uses_pivot =
        config.is_sparse && !is_cached && get_placement_count(build) >= MIN_PIVOT_LIST_SIZE;
    if (config.uses_pivot) {
        build.bucket_size *= estimate_pivot_fraction(build, SIDE_BUILD);
        probe.queen_count--;
    }
    config.table_count = choose_table_count(probe, config.is_sparse);
    if (build.bucket_size >= parameters->min_grouped_bucket_size)
        select_filter_diagonals(&config, plan->board.n, get_color(partition, role), probe);
    /* Small groups filter best, but each costs a pass over the probe list for every matrix. Unless
     * the list is cached, it must also be chosen for every matrix. */
    config.slice_multiple = 1;
    config.min_group_slices = parameters->min_group_slices;
    config.group_cost =
        (config.is_sparse ? parameters->sparse_group_cost : parameters->dense_group_cost) +
        (is_cached ? 0 : GROUP_SELECTION_COST);
    config.max_sample_count =
        is_cached ? 1 + (uint32_t)(get_placement_count(build) / GROUPING_SAMPLE_SIZE) : UINT32_MAX;
    return config;
}

/* Returns whether one tile covers all row sets. */
static bool choose_range_sizes(PartitionConfig *config, const ColorPartition *partition,
                               SizeLimits limits) {
    bool is_single_tile = true;
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
        const ListSizeEstimate list = estimate_list_size(partition, ROLE_MAJOR, side, 1);
        const double pivot_fraction =
            config->joins[ROLE_MAJOR].uses_pivot ? estimate_pivot_fraction(list, side) : 1;
        const size_t range_count =
            1 + (size_t)fmax(get_placement_count(list) * pivot_fraction / limits.max_list_size,
                             list.bucket_count / limits.max_bucket_count);
        const Parity parity = get_quadrant_parity(partition, ROLE_MAJOR, side);
        config->max_range_sizes[parity] =
            (uint32_t)max_size(divide_ceil(partition->rows[parity].set_count, range_count), 1);
        is_single_tile &= range_count == 1;
    }
    return is_single_tile;
}

static PartitionConfig make_config(const SplitPlan *plan, const ColorPartition *partition,
                                   nq_isa isa, SizeLimits limits) {
    PartitionConfig config = {.entry_seconds = estimate_entry_seconds(plan, partition)};
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        config.joins[role] = tune_join(plan, partition, role, &isa_parameters[isa], limits);
    /* A cached list has all buckets, so several tiles rule out caching, and need other joins. */
    if (!choose_range_sizes(&config, partition, limits))
        return limits.max_cycle_bytes > 0
                   ? make_config(plan, partition, isa,
                                 (SizeLimits){0, limits.max_list_size, limits.max_bucket_count})
                   : config;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
            config.is_cached[side][role] =
                !config.joins[role].uses_pivot &&
                estimate_cycle_bytes(partition, role, side, &config.joins[role]) <
                    limits.max_cycle_bytes;
    return config;
}

static void pin_probe_lists(PartitionConfig *config, const ColorPartition *partition,
                            double byte_count) {
    double cycle_bytes = 1;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        if (config->is_cached[SIDE_PROBE][role])
            cycle_bytes += estimate_cycle_bytes(partition, role, SIDE_PROBE, &config->joins[role]);
    config->pinned_set_count = (uint32_t)fmin(byte_count / cycle_bytes, UINT16_MAX) *
                               partition->columns[SIDE_PROBE].line_count;
}

PartitionConfig tune_partition(const SplitPlan *plan, const ColorPartition *partition,
                               const JobOptions *options, bool may_cache) {
    const uint32_t thread_count = options->thread_count;
    const double max_bytes =
        fmin((double)options->memory_bytes, get_thread_allowance(plan) * thread_count);
    PartitionConfig config;
    for (size_t i = 0; i < sizeof size_limits / sizeof *size_limits; i++) {
        SizeLimits limits = size_limits[i];
        limits.max_cycle_bytes = may_cache ? limits.max_cycle_bytes : 0;
        config = make_config(plan, partition, options->isa, limits);
        const double spare_bytes =
            max_bytes - estimate_partition_bytes(plan, partition, &config, thread_count);
        if (spare_bytes >= 0) {
            const uint32_t pinning_thread_count =
                plan->board.n <= MAX_FULLY_PINNED_N ? 1 : thread_count;
            pin_probe_lists(&config, partition,
                            fmin(spare_bytes / LIST_SIZE_MARGIN,
                                 PINNED_BYTES_PER_THREAD * pinning_thread_count));
            break;
        }
    }
    return config;
}
