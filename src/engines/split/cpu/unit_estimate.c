/* A unit of a large board takes minutes, so a sample is one step on one tile. Its time cannot just
 * be multiplied by the number of steps: alone, a step builds four lists and two matrices, while in
 * a count it keeps a matrix from the previous step, and shares its cached lists with other units.
 * So each part of the WorkProfile is scaled by the number of times that the count performs it. */
#include "engines/split/cpu/unit_estimate.h"

#include "engines/split/cpu/memory_model.h"

static double project_tile_seconds(const TileTask *task, const UnitSteps *steps) {
    const PartitionConfig *config = &task->context->configs[task->unit->partition_index];
    const WorkProfile *profile = task->profile;
    double seconds = profile->product_seconds * steps->count;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        const uint32_t matrix_count = count_needed_matrices(steps, role);
        seconds += profile->matrix_seconds[role] * matrix_count;
        for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
            const double list_count = config->is_cached[side][role]
                                          ? (double)task->unit->cycles[side]->length /
                                                count_list_users(task->context, task->unit, side)
                                          : matrix_count;
            seconds += profile->list_seconds[side][role] * list_count;
        }
    }
    return seconds;
}

static double project_bytes(const Workspace *workspace, const TileTask *task,
                            uint32_t thread_count) {
    const SplitContext *context = task->context;
    double bytes = (double)workspace->private_bytes * thread_count +
                   (double)context->plan->cycle_pairs.capacity_bytes;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
            if (context->configs[task->unit->partition_index].is_cached[side][role])
                bytes += (double)task->profile->max_list_bytes[side][role] *
                         count_resident_lists(task->unit->partition,
                                              &context->configs[task->unit->partition_index], side,
                                              thread_count);
    return bytes;
}

/* The bytes that this thread has allocated outside the cache, up to a constant. */
static int64_t get_private_byte_counter(const Workspace *workspace) {
    return get_thread_array_bytes() - workspace->cache_handle.allocated_bytes;
}

bool sample_unit(Workspace *workspace, const SplitContext *context, const SplitUnit *unit,
                 uint32_t thread_count, uint64_t random_bits, UnitEstimate *estimate) {
    static_assert(MAX_PARTITIONS <= MAX_PHASES);
    *estimate = (UnitEstimate){.phase = unit->partition_index};
    const StepSample sample = draw_step(
        context->plan, unit, context->configs[unit->partition_index].max_range_sizes, random_bits);
    if (!sample.steps.count)
        return true;
    const TileTask task = {context, unit, sample.tile, .profile = &(WorkProfile){}};
    const UnitStep step = {sample.selection, .needs_matrix = {true, true}};
    Uint128 value = 0;
    const int64_t previous_counter = get_private_byte_counter(workspace);
    if (!sum_tile_steps(workspace, &task, &(UnitSteps){1, {step}}, &value))
        return false;
    workspace->private_bytes += get_private_byte_counter(workspace) - previous_counter;
    estimate->value = (double)value * sample.steps.count * sample.tile_count;
    estimate->seconds = project_tile_seconds(&task, &sample.steps) * sample.tile_count;
    estimate->bytes = project_bytes(workspace, &task, thread_count);
    return true;
}
