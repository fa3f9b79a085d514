/* The constants come from counting instructions and memory accesses, not from timing a GPU. */
#include "engines/split/cuda/tuning.h"

#include "engines/split/cpu/memory_model.h"
#include "engines/split/cuda/probe_tables.h"

#include <math.h>

/* Of major over minor queens. From here on, the sparse join's better filter outweighs its atomic
 * addition for each match. */
constexpr uint32_t MIN_SPARSE_SURPLUS = 3;

/* Smaller buckets have too few byte groups to choose from. */
constexpr double MIN_GROUPED_BUCKET_SIZE = 16;

/* See JoinConfig.group_cost. A GPU filters for each wide slice anyway, so a group costs only the
 * host's time to choose it, which a cached list spreads over hundreds of joins. */
constexpr float CACHED_GROUP_COST = 0.03F;
constexpr float PRIVATE_GROUP_COST = 0.5F;

/* The largest bucket of a dense list is about this many times the mean. */
constexpr double CAPACITY_MARGIN = 3;

/* Atomic additions that miss L2 are several times slower, and other streams use it too. */
constexpr size_t L2_DIVISOR = 3;

/* Enough for a whole batch up to n = 24; larger matrices fill the GPU one by one. */
constexpr double MAX_MATRIX_BYTES = 1 << 30;

constexpr uint32_t MAX_RANGE_COUNT = 64;

double estimate_prefix_count(ListSizeEstimate probe) {
    const uint32_t count =
        probe.queen_count - (uint32_t)min_size(probe.queen_count, SUFFIX_COLUMN_COUNT);
    return get_placement_count(model_list_size(
        probe.line_count, count, (double)compute_binomial(probe.line_count, count), 1));
}

static bool fits_dense_join(ListSizeEstimate probe, GpuLimits limits) {
    if (probe.queen_count > 2 * MAX_RECORD_TABLES)
        return false;
    DeviceProbeList list = {.row_count = probe.line_count, .queen_count = probe.queen_count};
    assign_probe_tables(&list);
    return get_join_shared_bytes(&list) <= limits.shared_bytes;
}

static JoinConfig tune_join(const SplitContext *context, const ColorPartition *partition,
                            ColorRole role, bool is_cached, GpuLimits limits) {
    const Board *board = &context->plan->board;
    const double allowed_fraction = get_allowed_fraction(board);
    const ListSizeEstimate build =
        estimate_list_size(partition, role, SIDE_BUILD, allowed_fraction);
    const ListSizeEstimate probe =
        estimate_list_size(partition, role, SIDE_PROBE, allowed_fraction);
    JoinConfig config = {
        .is_sparse =
            (role == ROLE_MAJOR && 2 * partition->queen_count >= board->n + MIN_SPARSE_SURPLUS) ||
            !fits_dense_join(probe, limits),
        .max_sample_count = is_cached
                                ? 1 + (uint32_t)(get_placement_count(build) / GROUPING_SAMPLE_SIZE)
                                : UINT32_MAX,
        .slice_multiple = WIDE_SLICE_SIZE / 8 / context->kernel->slice_layout.vector_bytes,
        .min_group_slices = 1,
        .group_cost = is_cached ? CACHED_GROUP_COST : PRIVATE_GROUP_COST};
    if (build.bucket_size >= MIN_GROUPED_BUCKET_SIZE)
        select_filter_diagonals(&config, board->n, get_color(partition, role), probe);
    return config;
}

/* The memory of a partition whose row sets of each parity are divided into equal ranges. */
typedef struct {
    double host_bytes;
    double slot_bytes;   /* on the GPU: one list of each side and color */
    double matrix_bytes; /* one matrix of each color, with counts of 32 bits */
} MemoryEstimate;

static MemoryEstimate estimate_memory(const ColorPartition *partition,
                                      const PartitionConfig *config, uint32_t range_count,
                                      uint32_t thread_count) {
    MemoryEstimate estimate = {};
    double max_build_size = 0;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        const ListSizeEstimate build = estimate_list_size(partition, role, SIDE_BUILD, 1);
        const ListSizeEstimate probe = estimate_list_size(partition, role, SIDE_PROBE, 1);
        const double build_bytes =
            LIST_SIZE_MARGIN *
            estimate_cycle_bytes(partition, role, SIDE_BUILD, &config->joins[role]) /
            fmax(build.line_count, 1) / range_count;
        const double record_count = get_placement_count(probe) / range_count;
        const double segment_count =
            fmin(record_count, MAX_LIST_PARTS * estimate_prefix_count(probe));
        estimate.slot_bytes +=
            build_bytes +
            (config->joins[role].is_sparse
                 ? LIST_SIZE_MARGIN * (record_count * sizeof(uint32_t) +
                                       segment_count * (sizeof(ProbeSegment) + sizeof(uint64_t)))
                 : CAPACITY_MARGIN * record_count * sizeof(uint32_t));
        estimate.matrix_bytes +=
            build.bucket_count * probe.bucket_count / range_count / range_count * sizeof(uint32_t);
        estimate.host_bytes +=
            build_bytes * (config->is_cached[SIDE_BUILD][role]
                               ? count_resident_lists(partition, config, SIDE_BUILD, thread_count)
                               : thread_count);
        max_build_size =
            fmax(max_build_size, LIST_SIZE_MARGIN * get_placement_count(build) / range_count);
    }
    estimate.host_bytes += thread_count * SCRATCH_BYTES_PER_PLACEMENT * max_build_size;
    return estimate;
}

/* Returns whether the GPU has room for the configuration. */
static bool configure_partition(CudaContext *context, uint32_t index, bool is_cached,
                                uint32_t range_count, uint32_t thread_count, GpuLimits limits) {
    const SplitPlan *plan = context->lists.plan;
    const ColorPartition *partition = &plan->partitions[index];
    PartitionConfig *config = &context->lists.configs[index];
    *config = (PartitionConfig){.entry_seconds = estimate_entry_seconds(plan, partition)};
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        config->joins[role] = tune_join(&context->lists, partition, role, is_cached, limits);
        config->is_cached[SIDE_BUILD][role] = is_cached;
    }
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++)
        config->max_range_sizes[parity] =
            (uint32_t)max_size(divide_ceil(partition->rows[parity].set_count, range_count), 1);
    const MemoryEstimate estimate = estimate_memory(partition, config, range_count, thread_count);
    /* A pipeline alternates between two sets of matrices. */
    const double matrix_bytes =
        fmax(2 * estimate.matrix_bytes, fmin(MAX_MATRIX_BYTES, (double)limits.free_bytes / 4));
    const double slot_count =
        ((double)limits.free_bytes - matrix_bytes) / fmax(estimate.slot_bytes, 1);
    context->configs[index] =
        (DeviceConfig){.list_slot_count = (uint32_t)fmax(1, fmin(slot_count, MAX_CYCLE_LENGTH)),
                       .matrix_bytes = (size_t)matrix_bytes,
                       .max_part_bytes = max_size(limits.l2_bytes / L2_DIVISOR, 1),
                       .count_shift = 1,
                       .capacity_margin = CAPACITY_MARGIN,
                       .host_bytes = estimate.host_bytes};
    return slot_count >= 1;
}

/* Caches the build lists if they fit the host. Otherwise each batch builds its own, in as few tiles
 * as fit. */
static bool tune_gpu_partition(CudaContext *context, uint32_t index, const JobOptions *options,
                               GpuLimits limits, Error *error) {
    const DeviceConfig *config = &context->configs[index];
    bool fits_gpu = false;
    for (uint32_t attempt = 0; attempt <= MAX_RANGE_COUNT; attempt++) {
        fits_gpu = configure_partition(context, index, attempt == 0, (uint32_t)max_size(attempt, 1),
                                       options->thread_count, limits);
        if (!context->lists.plan->partitions[index].unit_count ||
            (fits_gpu && config->host_bytes <= (double)options->memory_bytes))
            return true;
    }
    return fits_gpu ? check_memory_limit(options, (size_t)ceil(config->host_bytes), error)
                    : set_error(error, NQ_DEVICE_ERROR,
                                "the GPU has too little free memory: %zu MiB for each stream",
                                limits.free_bytes >> 20);
}

bool init_cuda_context(CudaContext *context, const SplitPlan *plan, const JobOptions *options,
                       GpuLimits limits, Error *error) {
    context->lists.plan = plan;
    context->lists.kernel = get_split_kernel(options->isa);
    for (uint32_t index = 0; index < plan->partition_count; index++)
        if (!tune_gpu_partition(context, index, options, limits, error))
            return false;
    return true;
}
