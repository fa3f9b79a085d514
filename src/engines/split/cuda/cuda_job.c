#include "engines/split/cuda/cuda_job.h"

#include "core/clock.h"
#include "core/random.h"
#include "engines/split/cuda/cross_check.h"
#include "engines/split/cuda/gpu_batch.h"
#include "engines/split/cuda/gpu_estimate.h"

#include <stdlib.h>

/* In a shorter count, the host has no time to spare: it builds lists for a large part of it. */
constexpr double RECOUNT_DELAY_SECONDS = 30;

/* GPUs that stay idle for this long have run out of batches, or of threads to submit them. */
constexpr double MAX_IDLE_SECONDS = 0.1;

/* The recounts get this part of the memory limit. */
constexpr size_t RECOUNT_MEMORY_DIVISOR = 4;

static Batch get_cuda_batch(const Job *base, uint64_t index) {
    const CudaJob *job = (const CudaJob *)base;
    const CyclePair *pair = &job->split.plan.cycle_pairs.items[index];
    const SplitUnit unit = get_split_unit(&job->split.plan, pair->first_unit);
    const uint32_t unit_count = popcount(pair->start_mask);
    return (Batch){pair->first_unit, unit_count,
                   unit_count *
                       estimate_unit_seconds(
                           &unit, job->context.lists.configs[unit.partition_index].entry_seconds)};
}

typedef struct {
    const CudaJob *job;
    Worker *worker;
} RecountPoll;

static bool poll_recount(void *context) {
    const RecountPoll *poll = context;
    return poll_cancellation(&poll->worker->token) ||
           get_idle_seconds(&poll->job->pool) > poll->job->recounts.max_idle_seconds;
}

/* If a thread can be spared, recounts one of `results` before they are recorded. Only a mismatch is
 * a failure: the batch is complete whether or not the recount ends. */
static bool recount_sample(CudaJob *job, Worker *worker, const Gpu *gpu, const UnitResult *results,
                           uint32_t result_count) {
    Recounts *recounts = &job->recounts;
    if (!result_count || get_time() < recounts->start_time)
        return true;
    Error error = {};
    const UnitResult *sample = &results[get_splitmix64(0, results->unit) % result_count];
    if (recounts->free_thread_count-- > 0 &&
        recount_on_cpu(&recounts->context, sample, gpu,
                       (CancelToken){poll_recount, &(RecountPoll){job, worker}, 0, false}, &error))
        recounts->unit_count++;
    recounts->free_thread_count++;
    if (error.status == NQ_CHECK_FAILED)
        worker->error = error;
    return error.status != NQ_CHECK_FAILED;
}

static bool compute_cuda_batch(Job *base, Worker *worker, UnitResult *results,
                               uint32_t result_count) {
    CudaJob *job = (CudaJob *)base;
    Workspace *workspace = (Workspace *)worker;
    const SplitUnit unit = get_split_unit(&job->split.plan, results->unit);
    if (!prepare_workspace(workspace, &job->cache, &unit) ||
        !prefetch_build_lists(&job->context, workspace, results, result_count))
        return false;
    Pipeline *pipeline = acquire_pipeline(&job->pool, job->pool.pipeline_count, worker);
    if (!pipeline)
        return false;
    const Gpu *gpu = pipeline->stream.gpu;
    const double start_time = get_time();
    const bool succeeded =
        compute_gpu_batch(pipeline, &job->context, workspace, results, result_count);
    /* The pipelines of a GPU share it equally. */
    const double gpu_seconds =
        (get_time() - start_time) * job->pool.gpu_count / job->pool.pipeline_count;
    /* After a failure the pipeline's slots are in no defined state. */
    if (!succeeded)
        reset_pipeline(pipeline);
    release_pipeline(&job->pool, pipeline);
    release_cache_entries(&job->cache, &workspace->cache_handle);
    for (uint32_t i = 0; i < result_count; i++)
        results[i].seconds = gpu_seconds / result_count;
    return succeeded && recount_sample(job, worker, gpu, results, result_count);
}

static bool estimate_cuda_unit(Job *base, Worker *worker, uint64_t unit_index, uint64_t random_bits,
                               UnitEstimate *estimate) {
    CudaJob *job = (CudaJob *)base;
    return sample_gpu_unit(&job->pool, &job->context, (Workspace *)worker, unit_index, random_bits,
                           estimate);
}

static void destroy_cuda_worker(Job *base, Worker *worker) {
    Workspace *workspace = (Workspace *)worker;
    release_cache_entries(&((CudaJob *)base)->cache, &workspace->cache_handle);
    destroy_workspace(workspace);
}

static void destroy_cuda_job(Job *base) {
    CudaJob *job = (CudaJob *)base;
    close_gpu_pool(&job->pool);
    destroy_list_cache(&job->cache);
    destroy_plan(&job->split.plan);
    free(job);
}

static const JobOperations cuda_job_operations = {.get_batch = get_cuda_batch,
                                                  .compute_batch = compute_cuda_batch,
                                                  .destroy_worker = destroy_cuda_worker,
                                                  .assign_shards = assign_split_shards,
                                                  .estimate_unit = estimate_cuda_unit,
                                                  .destroy = destroy_cuda_job};

/* Half of the threads beyond the number of pipelines may recount, or fewer if memory is short. */
static void init_recounts(CudaJob *job, JobOptions options) {
    Recounts *recounts = &job->recounts;
    recounts->start_time = get_time() + RECOUNT_DELAY_SECONDS;
    recounts->max_idle_seconds = MAX_IDLE_SECONDS;
    options.thread_count = (uint32_t)divide_ceil(
        options.thread_count - min_size(options.thread_count, job->pool.pipeline_count), 2);
    while (options.thread_count &&
           !init_split_context(&recounts->context, &job->split.plan, &options, false, &(Error){}))
        options.thread_count /= 2;
    recounts->free_thread_count = (int32_t)options.thread_count;
}

static bool init_cuda_job(CudaJob *job, const Board *board, const uint32_t *even_row_mask,
                          const JobOptions *options, Error *error) {
    SplitPlan *plan = &job->split.plan;
    if (!(even_row_mask ? init_even_columns_plan(plan, board, *even_row_mask)
                        : init_plan(plan, board, true)))
        return set_memory_error(error);
    if (!open_gpu_pool(&job->pool, options, error))
        return false;
    const GpuLimits limits = get_pipeline_limits(&job->pool);
    JobOptions list_options = *options;
    JobOptions recount_options = *options;
    recount_options.memory_bytes /= RECOUNT_MEMORY_DIVISOR;
    list_options.memory_bytes -= recount_options.memory_bytes;
    if (!init_cuda_context(&job->context, plan, &list_options, limits, error))
        return false;
    for (uint32_t i = 0; i < job->pool.gpu_count; i++)
        if (!run_self_test(&job->pool.entries[i].pipeline, options->isa, limits, error))
            return false;
    init_recounts(job, recount_options);
    job->split.base = (Job){.operations = &cuda_job_operations,
                            .unit_count = plan->unit_count,
                            .batch_count = plan->cycle_pairs.count,
                            .worker_size = sizeof(Workspace),
                            .gpu_count = job->pool.gpu_count,
                            .gpu_name = job->pool.gpus[0].name};
    return true;
}

Job *create_cuda_job(const Board *board, const uint32_t *even_row_mask, const JobOptions *options,
                     Error *error) {
    CudaJob *job = calloc(1, sizeof *job);
    if (!job) {
        set_memory_error(error);
        return nullptr;
    }
    init_list_cache(&job->cache, &job->context.lists);
    if (init_cuda_job(job, board, even_row_mask, options, error))
        return &job->split.base;
    destroy_cuda_job(&job->split.base);
    return nullptr;
}
