/* As on the CPU, each stage of the step is timed, and scaled by how often a count performs it. The
 * sample has its GPU to itself. The host's time for the build lists is left out, since a count
 * overlaps it with the kernels. Below about n = 26 one step does not fill a large GPU, so the
 * projected time is too long. */
#include "engines/split/cuda/gpu_estimate.h"

#include "engines/split/cuda/device_lists.h"
#include "engines/split/cuda/gpu_batch.h"

#include <stdlib.h>

static double project_tile_seconds(const GpuTask *task, const UnitSteps *steps,
                                   uint32_t batch_unit_count) {
    const GpuProfile *profile = task->profile;
    const uint32_t cycle_length = task->unit->cycles[SIDE_PROBE]->length;
    double seconds = profile->product_seconds * steps->count;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        const uint32_t matrix_count = count_needed_matrices(steps, role);
        const double list_count = get_device_config(task)->list_slot_count >= cycle_length
                                      ? (double)cycle_length / batch_unit_count
                                      : matrix_count;
        seconds += profile->matrix_seconds[role] * matrix_count +
                   profile->generation_seconds[role] * list_count;
    }
    return seconds;
}

/* Builds the two lists of `selection` before it takes a GPU, in parallel with other threads. */
static bool run_step(GpuPool *pool, const GpuTask *task, ColumnSelection selection,
                     Uint128 values[MAX_CYCLE_LENGTH]) {
    if (!get_host_list(task, ROLE_MAJOR, selection) || !get_host_list(task, ROLE_MINOR, selection))
        return false;
    Pipeline *pipeline = acquire_pipeline(pool, pool->gpu_count, &task->workspace->base);
    if (!pipeline)
        return false;
    const bool succeeded =
        sum_gpu_steps(pipeline, task, &(GpuStep){.step = {selection, {true, true}}}, 1, values);
    /* A list that stayed in its slot would take no time in the next sample. */
    reset_pipeline(pipeline);
    release_pipeline(pool, pipeline);
    return succeeded;
}

bool sample_gpu_unit(GpuPool *pool, const CudaContext *context, Workspace *workspace,
                     uint64_t unit_index, uint64_t random_bits, UnitEstimate *estimate) {
    const SplitPlan *plan = context->lists.plan;
    const SplitUnit unit = get_split_unit(plan, unit_index);
    *estimate = (UnitEstimate){.bytes = context->configs[unit.partition_index].host_bytes,
                               .phase = unit.partition_index};
    const StepSample sample = draw_step(
        plan, &unit, context->lists.configs[unit.partition_index].max_range_sizes, random_bits);
    if (!sample.steps.count)
        return true;
    /* Each thread is on a different cycle, so the cache would only accumulate their lists. */
    CudaContext *uncached = malloc(sizeof *uncached);
    if (!uncached)
        return set_memory_error(&workspace->base.error);
    *uncached = *context;
    memset(uncached->lists.configs[unit.partition_index].is_cached, 0,
           sizeof(bool[SIDE_COUNT][ROLE_COUNT]));
    const GpuTask task = {uncached, workspace, &unit, sample.tile, .profile = &(GpuProfile){}};
    Uint128 values[MAX_CYCLE_LENGTH] = {};
    const bool succeeded = run_step(pool, &task, sample.selection, values);
    const uint32_t batch_unit_count =
        popcount(plan->cycle_pairs.items[find_cycle_pair(plan, unit_index)].start_mask);
    estimate->value = (double)values[0] * sample.steps.count * sample.tile_count;
    estimate->seconds =
        project_tile_seconds(&task, &sample.steps, batch_unit_count) * sample.tile_count;
    free(uncached);
    return succeeded;
}
