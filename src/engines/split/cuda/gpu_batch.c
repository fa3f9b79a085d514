#include "engines/split/cuda/gpu_batch.h"

#include "engines/split/cuda/device_lists.h"

#include <inttypes.h>
#include <math.h>

/* A group has at most this much work, in modelled seconds of one CPU core, or one step. A kernel
 * cannot be interrupted, so this bounds the delay of a cancellation. */
constexpr double MAX_GROUP_SECONDS = 10;

/* Matrix rows start at a sector of the L2 cache. */
constexpr size_t WORDS_PER_SECTOR = 8;

static bool upload_rows(Pipeline *pipeline, const GpuTask *task, Parity parity, ProductRows *rows) {
    const Range range = task->tile.ranges[parity];
    U16Array weights = {};
    if (!reserve_array(&weights, range.count))
        return set_memory_error(&task->workspace->base.error);
    for (uint32_t i = 0; i < range.count; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): reserve_array has allocated it */
        weights.items[i] =
            get_row_set_weight(task->context->lists.plan, task->unit, parity, range.first + i);
    const size_t byte_count = range.count * sizeof(uint16_t);
    const bool succeeded =
        upload_buffer(&pipeline->stream, &pipeline->row_weights[parity], weights.items,
                      byte_count) &&
        upload_buffer(&pipeline->stream, &pipeline->row_sets[parity],
                      task->unit->partition->rows[parity].sets + range.first, byte_count);
    free_array(&weights);
    *rows = (ProductRows){pipeline->row_sets[parity].address, pipeline->row_weights[parity].address,
                          range.count};
    return succeeded;
}

static MatrixAxis describe_axis(const Pipeline *pipeline, const GpuTask *task, ColorRole role,
                                Parity parity) {
    const ColorPartition *partition = task->unit->partition;
    return (MatrixAxis){
        pipeline->colors[role].row_set_buckets[parity].address,
        get_bucket_range(&partition->buckets[role][parity], task->tile.ranges[parity]).first,
        get_complement_mask(&partition->rows[parity], role)};
}

static MatrixIndexing init_matrices(GroupState *state, ColorRole role) {
    const GpuTask *task = state->task;
    const uint32_t count_shift = state->pipeline->count_shift;
    const size_t words_per_row =
        round_up(divide_ceil(get_task_buckets(task, role, SIDE_BUILD).count, 1U << count_shift),
                 WORDS_PER_SECTOR);
    state->matrices[role] =
        (MatrixState){.format = {(uint32_t)words_per_row, count_shift},
                      .word_count = words_per_row * get_task_buckets(task, role, SIDE_PROBE).count};
    return (MatrixIndexing){describe_axis(state->pipeline, task, role, PARITY_EVEN),
                            describe_axis(state->pipeline, task, role, PARITY_ODD),
                            get_quadrant_parity(task->unit->partition, role, SIDE_BUILD) ==
                                PARITY_EVEN,
                            state->matrices[role].format};
}

static bool init_group_state(GroupState *state, Pipeline *pipeline, const GpuTask *task,
                             uint32_t step_count) {
    const SplitContext *lists = &task->context->lists;
    *state = (GroupState){.pipeline = pipeline, .task = task};
    ProductArguments *product = &state->product;
    product->major = init_matrices(state, ROLE_MAJOR);
    product->minor = init_matrices(state, ROLE_MINOR);
    product->symmetric_line_count = lists->plan->uses_row_symmetry ? lists->plan->board.n / 2 : 0;
    const double step_seconds = lists->configs[task->unit->partition_index].entry_seconds *
                                task->tile.ranges[PARITY_EVEN].count *
                                task->tile.ranges[PARITY_ODD].count;
    const size_t step_bytes =
        (state->matrices[ROLE_MAJOR].word_count + state->matrices[ROLE_MINOR].word_count) *
        sizeof(uint32_t);
    const size_t max_count =
        min_size(step_count, get_device_config(task)->matrix_bytes / (2 * step_bytes));
    state->max_step_count =
        (uint32_t)fmax(1, fmin((double)max_count, MAX_GROUP_SECONDS / step_seconds));
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        if (!reserve_buffer(&pipeline->stream, &pipeline->colors[role].matrices,
                            2 * state->matrices[role].word_count * state->max_step_count *
                                sizeof(uint32_t)))
            return false;
    return upload_rows(pipeline, task, PARITY_EVEN, &product->even_rows) &&
           upload_rows(pipeline, task, PARITY_ODD, &product->odd_rows);
}

/* The number of leading steps that form one group. */
static uint32_t find_group_size(const GroupState *state, const GpuStep *steps,
                                uint32_t step_count) {
    uint32_t slot_sets[ROLE_COUNT][SIDE_COUNT][MAX_CYCLE_LENGTH] = {}; /* the set's index + 1 */
    uint32_t count = 0;
    for (; count < min_size(step_count, state->max_step_count); count++)
        for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
            for (Side side = SIDE_BUILD; steps[count].step.needs_matrix[role] && side < SIDE_COUNT;
                 side++) {
                const ColumnSelection selection = steps[count].step.selection;
                uint32_t *slot_set =
                    &slot_sets[role][side][get_list_slot(state->task, side, selection)];
                if (*slot_set && *slot_set != selection.set_indexes[side] + 1)
                    return count;
                *slot_set = selection.set_indexes[side] + 1;
            }
    return count;
}

/* If a count overflows, starts again with counts of twice as many bits. */
bool sum_gpu_steps(Pipeline *pipeline, const GpuTask *task, const GpuStep *steps,
                   uint32_t step_count, Uint128 values[MAX_CYCLE_LENGTH]) {
    Worker *worker = &task->workspace->base;
    const double initial_fraction = worker->batch_fraction;
    pipeline->stream.worker = worker;
    if (!select_partition(pipeline, task->context, task->unit))
        return false;
    for (;; pipeline->count_shift--) {
        GroupState state;
        Uint128 sums[MAX_CYCLE_LENGTH] = {};
        if (!init_group_state(&state, pipeline, task, step_count))
            return false;
        for (uint32_t first = 0, count; first < step_count && !state.has_overflowed;
             first += count) {
            count = find_group_size(&state, steps + first, step_count - first);
            if (!compute_step_group(&state, steps + first, count, sums))
                return false;
            worker->batch_fraction =
                fmax(worker->batch_fraction,
                     initial_fraction + task->batch_fraction * (first + count) / step_count);
        }
        if (!state.has_overflowed) {
            for (uint32_t i = 0; i < MAX_CYCLE_LENGTH; i++)
                values[i] += sums[i];
            return true;
        }
        if (!pipeline->count_shift)
            return set_error(
                &worker->error, NQ_CHECK_FAILED,
                "cuda:%" PRId32
                " computed a matrix of 32-bit counts whose sum differs from its matches",
                pipeline->stream.gpu->ordinal);
    }
}

typedef struct {
    uint32_t count;
    GpuStep items[MAX_BATCH_STEPS];
} BatchSteps;

static void list_batch_steps(BatchSteps *steps, const GpuTask *task, const UnitResult *results,
                             uint32_t result_count) {
    const SplitPlan *plan = task->context->lists.plan;
    steps->count = 0;
    for (uint32_t offset = 0; offset < result_count; offset++) {
        const SplitUnit unit = get_split_unit(plan, results[offset].unit);
        const UnitSteps unit_steps = list_unit_steps(plan, &unit, &task->tile);
        for (uint32_t i = 0; i < unit_steps.count; i++)
            steps->items[steps->count++] = (GpuStep){unit_steps.items[i], offset};
    }
}

bool prefetch_build_lists(const CudaContext *context, Workspace *workspace,
                          const UnitResult *results, uint32_t result_count) {
    const SplitUnit unit = get_split_unit(context->lists.plan, results->unit);
    const GpuTask task = {context, workspace, &unit,
                          .tile = get_tile(context->lists.plan, &unit, (Tiling){{1, 1}}, 0)};
    BatchSteps steps;
    list_batch_steps(&steps, &task, results, result_count);
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        for (uint32_t i = 0;
             context->lists.configs[unit.partition_index].is_cached[SIDE_BUILD][role] &&
             i < steps.count;
             i++)
            if (steps.items[i].step.needs_matrix[role] &&
                !get_host_list(&task, role, steps.items[i].step.selection))
                return false;
    return true;
}

bool compute_gpu_batch(Pipeline *pipeline, const CudaContext *context, Workspace *workspace,
                       UnitResult *results, uint32_t result_count) {
    const SplitPlan *plan = context->lists.plan;
    const SplitUnit unit = get_split_unit(plan, results->unit);
    const Tiling tiling =
        make_tiling(&unit, context->lists.configs[unit.partition_index].max_range_sizes);
    Uint128 values[MAX_CYCLE_LENGTH] = {};
    for (uint32_t index = 0; index < count_tiles(tiling); index++) {
        const GpuTask task = {context, workspace, &unit, get_tile(plan, &unit, tiling, index),
                              .batch_fraction = 1.0 / count_tiles(tiling)};
        BatchSteps steps;
        list_batch_steps(&steps, &task, results, result_count);
        if (steps.count && !sum_gpu_steps(pipeline, &task, steps.items, steps.count, values))
            return false;
    }
    for (uint32_t i = 0; i < result_count; i++)
        results[i].value = values[i];
    return true;
}
