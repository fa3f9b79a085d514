#include "engines/split/cpu/cpu_job.h"

#include "engines/split/cost_model.h"
#include "engines/split/cpu/unit_estimate.h"

#include <stdlib.h>

/* On a smaller board, folding the matrices costs more than the shorter lists save. */
constexpr uint32_t MIN_ROW_SYMMETRY_N = 18;

/* Threads share their lists through the cache, so a batch is one unit. */
static Batch get_cpu_batch(const Job *base, uint64_t index) {
    const CpuJob *job = (const CpuJob *)base;
    const SplitUnit unit = get_split_unit(&job->split.plan, index);
    return (Batch){
        index, 1,
        estimate_unit_seconds(&unit, job->context.configs[unit.partition_index].entry_seconds)};
}

static bool compute_cpu_unit(Job *base, Worker *worker, uint64_t unit_index, Uint128 *value) {
    CpuJob *job = (CpuJob *)base;
    Workspace *workspace = (Workspace *)worker;
    const SplitUnit unit = get_split_unit(&job->split.plan, unit_index);
    return prepare_workspace(workspace, &job->cache, &unit) &&
           sum_unit(workspace, &job->context, &unit, value);
}

static bool estimate_cpu_unit(Job *base, Worker *worker, uint64_t unit_index, uint64_t random_bits,
                              UnitEstimate *estimate) {
    CpuJob *job = (CpuJob *)base;
    Workspace *workspace = (Workspace *)worker;
    const SplitUnit unit = get_split_unit(&job->split.plan, unit_index);
    return prepare_workspace(workspace, &job->cache, &unit) &&
           sample_unit(workspace, &job->context, &unit, job->thread_count, random_bits, estimate);
}

static void destroy_cpu_worker(Job *base, Worker *worker) {
    Workspace *workspace = (Workspace *)worker;
    release_cache_entries(&((CpuJob *)base)->cache, &workspace->cache_handle);
    destroy_workspace(workspace);
}

static void destroy_cpu_job(Job *base) {
    CpuJob *job = (CpuJob *)base;
    destroy_list_cache(&job->cache);
    destroy_plan(&job->split.plan);
    free(job);
}

static const JobOperations cpu_job_operations = {.get_batch = get_cpu_batch,
                                                 .compute_batch = compute_units_serially,
                                                 .compute_unit = compute_cpu_unit,
                                                 .destroy_worker = destroy_cpu_worker,
                                                 .assign_shards = assign_split_shards,
                                                 .recount_unit = recount_split_unit,
                                                 .get_recount_cost = get_split_recount_cost,
                                                 .get_recount_bytes = get_split_recount_bytes,
                                                 .estimate_unit = estimate_cpu_unit,
                                                 .destroy = destroy_cpu_job};

Job *create_cpu_job_with_symmetry(const Board *board, bool allows_row_symmetry,
                                  const JobOptions *options, Error *error) {
    CpuJob *job = calloc(1, sizeof *job);
    if (!job) {
        set_memory_error(error);
        return nullptr;
    }
    init_list_cache(&job->cache, &job->context);
    if (!(init_plan(&job->split.plan, board, allows_row_symmetry) || set_memory_error(error)) ||
        !init_split_context(&job->context, &job->split.plan, options, true, error)) {
        destroy_cpu_job(&job->split.base);
        return nullptr;
    }
    job->thread_count = options->thread_count;
    job->split.base = (Job){.operations = &cpu_job_operations,
                            .unit_count = job->split.plan.unit_count,
                            .batch_count = job->split.plan.unit_count,
                            .worker_size = sizeof(Workspace)};
    return &job->split.base;
}

Job *create_cpu_job(const Board *board, const JobOptions *options, Error *error) {
    return create_cpu_job_with_symmetry(board, board->n >= MIN_ROW_SYMMETRY_N, options, error);
}
