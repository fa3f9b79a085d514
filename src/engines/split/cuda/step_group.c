#include "engines/split/cuda/step_group.h"

#include "core/clock.h"
#include "engines/split/cuda/device_lists.h"
#include "engines/split/cuda/probe_tables.h"

/* The words that one thread of sum_matrices adds, before its warp's atomic addition. */
constexpr size_t SUM_WORDS_PER_THREAD = 16;

/* The joins of one color in a group. */
typedef struct {
    uint32_t *first_matrix;
    uint32_t matrix_count;
    uint32_t task_count;
    uint32_t max_wide_slice_count;
    const DeviceProbeList *example; /* any of their probe lists, on the host */
} JoinLaunch;

static bool load_lists(GroupState *state, ColorRole role, const GpuStep *steps,
                       uint32_t step_count) {
    for (const GpuStep *step = steps; step < steps + step_count; step++) {
        if (!step->step.needs_matrix[role])
            continue;
        request_probe_list(state->pipeline, state->task, role, step->step.selection);
        if (!load_build_list(state->pipeline, state->task, role, step->step.selection))
            return false;
    }
    return generate_requested_lists(state->pipeline, state->task, role);
}

/* Adds one task for each part of the probe list. */
static void add_matrix(GroupState *state, ColorRole role, ColumnSelection selection,
                       JoinLaunch *launch) {
    ColorState *color = &state->pipeline->colors[role];
    MatrixState *matrices = &state->matrices[role];
    const BuildSlot *build = &color->build_slots[get_list_slot(state->task, SIDE_BUILD, selection)];
    const size_t first_part =
        (size_t)get_list_slot(state->task, SIDE_PROBE, selection) * color->part_count;
    uint32_t *words = launch->first_matrix + launch->matrix_count * matrices->word_count;
    launch->example = &color->probe_lists[first_part];
    for (size_t part = first_part; part < first_part + color->part_count; part++) {
        const size_t first_row =
            color->probe_lists[part].first_bucket - launch->example->first_bucket;
        color->tasks[launch->task_count++] =
            (JoinTask){(const DeviceProbeList *)color->device_probe_lists.address + part,
                       build->slices.address,
                       build->wide_slices.address,
                       build->wide_slice_count,
                       selection.is_shifted,
                       words + first_row * matrices->format.words_per_row,
                       (MatrixTotals *)color->device_totals.address + launch->matrix_count};
    }
    launch->max_wide_slice_count =
        (uint32_t)max_size(launch->max_wide_slice_count, build->wide_slice_count);
    launch->matrix_count++;
    matrices->current = words;
}

/* Uploads the tasks of `role`, and sets its matrices in the pipeline's terms. */
static bool prepare_joins(GroupState *state, ColorRole role, const GpuStep *steps,
                          uint32_t step_count, JoinLaunch *launch) {
    Pipeline *pipeline = state->pipeline;
    ColorState *color = &pipeline->colors[role];
    MatrixState *matrices = &state->matrices[role];
    if (!load_lists(state, role, steps, step_count) ||
        !reserve_buffer(&pipeline->stream, &color->device_totals, sizeof color->totals))
        return false;
    *launch = (JoinLaunch){
        .first_matrix =
            (uint32_t *)color->matrices.address +
            (matrices->is_second_half ? 0 : state->max_step_count * matrices->word_count)};
    for (uint32_t i = 0; i < step_count; i++) {
        if (steps[i].step.needs_matrix[role])
            add_matrix(state, role, steps[i].step.selection, launch);
        *(role == ROLE_MAJOR ? &pipeline->terms[i].major_words : &pipeline->terms[i].minor_words) =
            matrices->current;
    }
    matrices->is_second_half ^= launch->matrix_count > 0;
    return upload_buffer(&pipeline->stream, &color->device_tasks, color->tasks,
                         launch->task_count * sizeof(JoinTask));
}

static bool launch_joins(GroupState *state, ColorRole role, const JoinLaunch *launch) {
    if (!launch->matrix_count)
        return true;
    Stream *stream = &state->pipeline->stream;
    const ColorState *color = &state->pipeline->colors[role];
    const MatrixState *matrices = &state->matrices[role];
    const DeviceProbeList *list = launch->example;
    const KernelId kernel = list->is_sparse
                                ? KERNEL_JOIN_SPARSE
                                : (KernelId)(KERNEL_JOIN_DENSE_2 + list->table_count - 2);
    JoinKernelArguments join = {color->device_tasks.address,
                                state->task->context->lists.kernel->slice_layout, matrices->format};
    SumArguments sum = {launch->first_matrix, (uint32_t)matrices->word_count,
                        matrices->format.count_shift, color->device_totals.address};
    const uint32_t sum_block_count =
        (uint32_t)divide_ceil(matrices->word_count, SUM_WORDS_PER_THREAD * SUM_THREAD_COUNT);
    return clear_memory(stream, launch->first_matrix,
                        launch->matrix_count * matrices->word_count * sizeof(uint32_t)) &&
           clear_memory(stream, color->device_totals.address,
                        launch->matrix_count * sizeof(MatrixTotals)) &&
           launch_kernel(stream, kernel,
                         (GridSize){launch->max_wide_slice_count, launch->task_count, 1},
                         JOIN_WARP_COUNT * WARP_SIZE, get_join_shared_bytes(list), &join) &&
           launch_kernel(stream, KERNEL_SUM, (GridSize){sum_block_count, launch->matrix_count, 1},
                         SUM_THREAD_COUNT, 0, &sum);
}

static bool check_totals(GroupState *state, ColorRole role, uint32_t matrix_count) {
    ColorState *color = &state->pipeline->colors[role];
    if (!download_buffer(&state->pipeline->stream, color->totals, &color->device_totals,
                         matrix_count * sizeof(MatrixTotals)))
        return false;
    for (uint32_t i = 0; i < matrix_count; i++)
        state->has_overflowed |= color->totals[i].match_count != color->totals[i].count_sum;
    return true;
}

/* One sum for each unit. Returns their number. */
static uint32_t list_sums(Pipeline *pipeline, const GpuStep *steps, uint32_t step_count,
                          ProductSum sums[MAX_CYCLE_LENGTH]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < step_count; i++) {
        if (i == 0 || steps[i].unit_offset != steps[i - 1].unit_offset)
            sums[count++] = (ProductSum){.first_term = i};
        sums[count - 1].term_count++;
        pipeline->terms[i].weight = steps[i].step.selection.weight;
    }
    return count;
}

static bool launch_product(GroupState *state, uint32_t sum_count) {
    ProductArguments *product = &state->product;
    product->terms = state->pipeline->device_terms.address;
    product->sums = state->pipeline->device_sums.address;
    const GridSize grid = {(uint32_t)divide_ceil(product->even_rows.count, PRODUCT_TILE_SIZE),
                           (uint32_t)divide_ceil(product->odd_rows.count, PRODUCT_TILE_SIZE),
                           sum_count};
    return launch_kernel(&state->pipeline->stream, KERNEL_MULTIPLY, grid,
                         PRODUCT_TILE_SIZE * PRODUCT_TILE_SIZE, 0, product);
}

/* If `seconds` is not nullptr, waits for the stage that began at `*start_time`, and starts the
 * next. */
static bool end_stage(Stream *stream, double *seconds, double *start_time) {
    if (!seconds)
        return true;
    if (!wait_for_stream(stream))
        return false;
    *seconds = get_time() - *start_time;
    *start_time = get_time();
    return true;
}

/* An upload waits for the stream, so all of them come before the first launch. */
bool compute_step_group(GroupState *state, const GpuStep *steps, uint32_t step_count,
                        Uint128 *values) {
    Pipeline *pipeline = state->pipeline;
    Stream *stream = &pipeline->stream;
    GpuProfile *profile = state->task->profile;
    JoinLaunch launches[ROLE_COUNT];
    ProductSum sums[MAX_CYCLE_LENGTH];
    const uint32_t sum_count = list_sums(pipeline, steps, step_count, sums);
    if (!prepare_joins(state, ROLE_MAJOR, steps, step_count, &launches[ROLE_MAJOR]) ||
        !prepare_joins(state, ROLE_MINOR, steps, step_count, &launches[ROLE_MINOR]) ||
        !upload_buffer(stream, &pipeline->device_terms, pipeline->terms,
                       step_count * sizeof(ProductTerm)) ||
        !upload_buffer(stream, &pipeline->device_sums, sums, sum_count * sizeof *sums))
        return false;
    double start_time = get_time();
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        if (!launch_joins(state, role, &launches[role]) ||
            !end_stage(stream, profile ? &profile->matrix_seconds[role] : nullptr, &start_time))
            return false;
    if (!launch_product(state, sum_count) ||
        !end_stage(stream, profile ? &profile->product_seconds : nullptr, &start_time) ||
        !download_buffer(stream, sums, &pipeline->device_sums, sum_count * sizeof *sums))
        return false;
    for (const ProductSum *sum = sums; sum < sums + sum_count; sum++)
        values[steps[sum->first_term].unit_offset] +=
            from_public_uint128((nq_number){sum->high_word, sum->low_word});
    return check_totals(state, ROLE_MAJOR, launches[ROLE_MAJOR].matrix_count) &&
           check_totals(state, ROLE_MINOR, launches[ROLE_MINOR].matrix_count);
}
