#include "engines/split/cuda/gpu_pool.h"

#include "core/clock.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* While one pipeline's kernels run, the others copy their data and queue their own. */
constexpr uint32_t MAX_PIPELINES_PER_GPU = 3;

/* The rest of the free memory is for the spare capacity of buffers, and for errors of the model. */
constexpr size_t USABLE_MEMORY_PERCENT = 75;

constexpr uint32_t POLL_MICROSECONDS = 100;

bool open_gpu_pool(GpuPool *pool, const JobOptions *options, Error *error) {
    if (!load_driver(&pool->driver, error))
        return false;
    const uint32_t visible_count = pool->driver.device_count;
    if (options->gpu_mask && find_highest_bit(options->gpu_mask) >= visible_count)
        return set_error(error, NQ_DEVICE_ERROR,
                         "there is no cuda:%" PRIu32 "; the last GPU is cuda:%" PRIu32,
                         find_highest_bit(options->gpu_mask), visible_count - 1);
    /* A thread submits work to one GPU at a time, so further GPUs would stay idle. */
    for (uint32_t ordinal = 0; ordinal < visible_count && pool->gpu_count < options->thread_count;
         ordinal++)
        if ((!options->gpu_mask || options->gpu_mask >> ordinal & 1) &&
            !open_gpu(&pool->gpus[pool->gpu_count++], &pool->driver, ordinal, error))
            return false;
    const size_t count =
        pool->gpu_count *
        min_size(divide_ceil(options->thread_count, pool->gpu_count), MAX_PIPELINES_PER_GPU);
    pool->entries = calloc(count, sizeof *pool->entries);
    if (!pool->entries)
        return set_memory_error(error);
    pool->pipeline_count = (uint32_t)count;
    for (uint32_t i = 0; i < count; i++)
        if (!init_pipeline(&pool->entries[i].pipeline, &pool->gpus[i % pool->gpu_count], error))
            return false;
    return true;
}

void close_gpu_pool(GpuPool *pool) {
    for (uint32_t i = 0; i < pool->pipeline_count; i++)
        destroy_pipeline(&pool->entries[i].pipeline);
    free(pool->entries);
    for (uint32_t i = 0; i < pool->gpu_count; i++)
        close_gpu(&pool->gpus[i]);
}

GpuLimits get_pipeline_limits(const GpuPool *pool) {
    GpuLimits limits = pool->gpus[0].limits;
    for (const Gpu *gpu = pool->gpus; gpu < pool->gpus + pool->gpu_count; gpu++)
        limits = (GpuLimits){min_size(limits.free_bytes, gpu->limits.free_bytes),
                             min_size(limits.shared_bytes, gpu->limits.shared_bytes),
                             min_size(limits.l2_bytes, gpu->limits.l2_bytes)};
    limits.free_bytes =
        limits.free_bytes / 100 * USABLE_MEMORY_PERCENT * pool->gpu_count / pool->pipeline_count;
    return limits;
}

Pipeline *acquire_pipeline(GpuPool *pool, uint32_t pipeline_count, Worker *worker) {
    for (;; usleep(POLL_MICROSECONDS)) {
        if (poll_cancellation(&worker->token)) {
            set_cancelled_error(&worker->error);
            return nullptr;
        }
        for (PoolEntry *entry = pool->entries; entry < pool->entries + pipeline_count; entry++)
            if (!atomic_exchange(&entry->is_busy, true))
                return push_gpu_context(entry->pipeline.stream.gpu, &worker->error)
                           ? &entry->pipeline
                           : nullptr;
    }
}

void release_pipeline(GpuPool *pool, Pipeline *pipeline) {
    pop_gpu_context(pipeline->stream.gpu);
    pool->last_release_time = get_time();
    ((PoolEntry *)pipeline)->is_busy = false;
}

double get_idle_seconds(const GpuPool *pool) {
    for (uint32_t i = 0; i < pool->pipeline_count; i++)
        if (pool->entries[i].is_busy)
            return 0;
    return get_time() - pool->last_release_time;
}
