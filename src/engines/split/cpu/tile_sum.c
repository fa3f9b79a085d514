#include "engines/split/cpu/tile_sum.h"

#include "core/clock.h"

/* Steps of small boards take microseconds, so the clock is read only for a profile. */
static double get_profile_time(const TileTask *task) { return task->profile ? get_time() : 0; }

static Range get_buckets(const TileTask *task, ColorRole role, Side side) {
    return get_tile_buckets(task->unit->partition, &task->tile, role, side);
}

static bool resize_to_tile(CountMatrix *matrix, const TileTask *task, ColorRole role) {
    return resize_matrix(matrix, get_buckets(task, role, SIDE_BUILD).count,
                         get_buckets(task, role, SIDE_PROBE).count);
}

/* With row symmetry, all row sets that a bucket represents have its weight. */
static bool load_weights(Workspace *workspace, const TileTask *task, Side side) {
    const ColorPartition *partition = task->unit->partition;
    const Parity parity = get_quadrant_parity(partition, ROLE_MAJOR, side);
    const Range buckets = get_buckets(task, ROLE_MAJOR, side);
    const uint16_t *set_indexes =
        partition->buckets[ROLE_MAJOR][parity].set_indexes + buckets.first;
    const size_t padded_count = round_up(buckets.count, BLOCK_SIZE);
    if (!reserve_array(&workspace->weights[side], padded_count))
        return false;
    for (uint32_t i = 0; i < padded_count; i++)
        workspace->weights[side].items[i] =
            i < buckets.count
                ? get_row_set_weight(task->context->plan, task->unit, parity, set_indexes[i])
                : 1;
    return true;
}

static const JoinInput *get_list(Workspace *workspace, const TileTask *task,
                                 ColumnSelection selection, ColorRole role, Side side,
                                 Pivot pivot) {
    const ListKey key = {task->unit->partition_index,   role, side, selection.set_indexes[side],
                         get_buckets(task, role, side), pivot};
    const double start_time = get_profile_time(task);
    const JoinInput *list = get_join_input(workspace, task->context, &key);
    WorkProfile *profile = task->profile;
    if (list && profile) {
        profile->matrix_seconds[role] -= get_time() - start_time;
        profile->list_seconds[side][role] += list->construction_seconds;
        profile->max_list_bytes[side][role] =
            max_size(profile->max_list_bytes[side][role], get_join_input_bytes(list));
    }
    return list;
}

static bool run_join(Workspace *workspace, const TileTask *task, ColumnSelection selection,
                     ColorRole role, Pivot build_pivot, Pivot probe_pivot) {
    const JoinInput *build = get_list(workspace, task, selection, role, SIDE_BUILD, build_pivot);
    const JoinInput *probe =
        build ? get_list(workspace, task, selection, role, SIDE_PROBE, probe_pivot) : nullptr;
    if (!probe)
        return false;
    const JoinArguments join = {&build->build, &probe->probe,
                                get_buckets(task, role, SIDE_PROBE).count, selection.is_shifted};
    return task->context->kernel->join_lists(&workspace->matrices[role], &join, &workspace->scratch,
                                             &workspace->base.token);
}

/* The line of `column_set` whose column is nearest the center, where a queen attacks the most. */
static uint32_t find_central_line(uint32_t n, uint32_t column_set) {
    uint32_t line = count_trailing_zeros(column_set);
    for (; column_set; column_set &= column_set - 1) {
        const uint32_t next = count_trailing_zeros(column_set);
        if (get_board_column(SIDE_PROBE, line) + get_board_column(SIDE_PROBE, next) < n)
            line = next;
    }
    return line;
}

/* Runs one join for each allowed square of the pivot column. A probe list is always built for the
 * unshifted D, so only the build list sees a shifted pivot. */
static bool run_pivot_joins(Workspace *workspace, const TileTask *task, ColumnSelection selection,
                            ColorRole role) {
    const Board *board = &task->context->plan->board;
    const ColorPartition *partition = task->unit->partition;
    const Parity parity = get_quadrant_parity(partition, role, SIDE_PROBE);
    const uint32_t column_line =
        find_central_line(board->n, get_line_set(&partition->columns[SIDE_PROBE], role,
                                                 selection.set_indexes[SIDE_PROBE]));
    const int32_t column = (int32_t)get_board_column(SIDE_PROBE, column_line);
    for (uint32_t line = 0; line < count_lines(board->n, parity); line++) {
        const uint32_t row = get_board_row(board->n, parity, line);
        const Pivot build_pivot = {
            .diagonals = get_diagonal_mask(board->n, row, column - 2 * selection.is_shifted)};
        const Pivot probe_pivot = {get_diagonal_mask(board->n, row, column), 1U << line,
                                   1U << column_line};
        if (board->allowed[row] >> column & 1 &&
            !run_join(workspace, task, selection, role, build_pivot, probe_pivot))
            return false;
    }
    return true;
}

/* The colors have their build buckets on opposite parities. So without row symmetry, the minor
 * matrix only needs transposing. */
static bool align_minor_matrix(Workspace *workspace, const TileTask *task) {
    const CountMatrix *minor = &workspace->matrices[ROLE_MINOR];
    CountMatrix *aligned = &workspace->aligned_minor;
    if (!resize_to_tile(aligned, task, ROLE_MAJOR))
        return false;
    if (task->context->plan->uses_row_symmetry)
        return fold_matrix(aligned, minor, &workspace->fold_map);
    task->context->kernel->transpose_matrix(aligned, minor);
    return transpose_high_counts(aligned, minor);
}

static bool compute_matrix(Workspace *workspace, const TileTask *task, ColumnSelection selection,
                           ColorRole role) {
    if (!resize_to_tile(&workspace->matrices[role], task, role))
        return false;
    clear_matrix(&workspace->matrices[role]);
    return (task->context->configs[task->unit->partition_index].joins[role].uses_pivot
                ? run_pivot_joins(workspace, task, selection, role)
                : run_join(workspace, task, selection, role, (Pivot){}, (Pivot){})) &&
           (role == ROLE_MAJOR || align_minor_matrix(workspace, task));
}

static bool multiply_matrices(Workspace *workspace, const TileTask *task, Uint128 *sum) {
    const CountMatrix *major = &workspace->matrices[ROLE_MAJOR];
    const CountMatrix *minor = &workspace->aligned_minor;
    const uint16_t *build_weights = workspace->weights[SIDE_BUILD].items;
    const uint16_t *probe_weights = workspace->weights[SIDE_PROBE].items;
    if (!major->has_high_counts && !minor->has_high_counts) {
        *sum = task->context->kernel->sum_products(major, minor, build_weights, probe_weights);
        return true;
    }
    *sum = 0;
    for (size_t i = 0; i < major->build_size; i++) {
        if (is_cancelled(&workspace->base.token))
            return false;
        for (size_t j = 0; j < major->probe_size; j++)
            *sum += (Uint128)get_matrix_count(major, i, j) *
                    min_size(build_weights[i], probe_weights[j]) * get_matrix_count(minor, i, j);
    }
    return true;
}

static bool count_step(Workspace *workspace, const TileTask *task, const UnitStep *step,
                       Uint128 *value) {
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        const double start_time = get_profile_time(task);
        if (step->needs_matrix[role] && !compute_matrix(workspace, task, step->selection, role))
            return false;
        if (task->profile)
            task->profile->matrix_seconds[role] += get_time() - start_time;
    }
    const double start_time = get_profile_time(task);
    Uint128 sum;
    /* A large matrix with few pairs takes long, but makes too few calls for is_cancelled. */
    if (poll_cancellation(&workspace->base.token) || !multiply_matrices(workspace, task, &sum))
        return false;
    *value += sum * step->selection.weight;
    if (task->profile)
        task->profile->product_seconds += get_time() - start_time;
    return true;
}

bool sum_tile_steps(Workspace *workspace, const TileTask *task, const UnitSteps *steps,
                    Uint128 *value) {
    if (!load_weights(workspace, task, SIDE_BUILD) || !load_weights(workspace, task, SIDE_PROBE) ||
        (task->context->plan->uses_row_symmetry &&
         !update_fold_map(&workspace->fold_map, task->unit->partition, &task->tile)))
        return set_memory_error(&workspace->base.error);
    for (uint32_t i = 0; i < steps->count; i++) {
        if (!count_step(workspace, task, &steps->items[i], value))
            return set_kernel_error(&workspace->base);
        workspace->base.batch_fraction += task->batch_fraction / steps->count;
    }
    return true;
}

bool sum_tile(Workspace *workspace, const TileTask *task, Uint128 *value) {
    const UnitSteps steps = list_unit_steps(task->context->plan, task->unit, &task->tile);
    return !steps.count || sum_tile_steps(workspace, task, &steps, value);
}

bool sum_unit(Workspace *workspace, const SplitContext *context, const SplitUnit *unit,
              Uint128 *value) {
    const Tiling tiling =
        make_tiling(unit, context->configs[unit->partition_index].max_range_sizes);
    for (uint32_t index = 0; index < count_tiles(tiling); index++) {
        const TileTask task = {context, unit, get_tile(context->plan, unit, tiling, index),
                               .batch_fraction = 1.0 / count_tiles(tiling)};
        if (!sum_tile(workspace, &task, value))
            return false;
    }
    return true;
}
