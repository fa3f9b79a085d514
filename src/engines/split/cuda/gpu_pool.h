/* The GPUs of a job, and their pipelines. Any thread may use any pipeline that is free, so faster
 * GPUs take more batches. */
#ifndef NQ_SPLIT_CUDA_GPU_POOL_H
#define NQ_SPLIT_CUDA_GPU_POOL_H

#include "engines/split/cuda/pipeline.h"

#include <stdatomic.h>

typedef struct {
    Pipeline pipeline;
    atomic_bool is_busy;
} PoolEntry;

/* It may be closed when zeroed, and must be closed after a failure too. */
typedef struct {
    Driver driver;
    uint32_t gpu_count;
    Gpu gpus[NQ_MAX_GPUS];
    uint32_t pipeline_count; /* the same number for each GPU; pipeline i is on GPU i % gpu_count */
    PoolEntry *entries;
    _Atomic double last_release_time;
} GpuPool;

/* Opens the GPUs that `options` selects. Fails with NQ_DEVICE_ERROR or NQ_NO_MEMORY. */
bool open_gpu_pool(GpuPool *pool, const JobOptions *options, Error *error);
void close_gpu_pool(GpuPool *pool);

/* The limits that hold for every pipeline; free_bytes is its part of the smallest GPU. */
GpuLimits get_pipeline_limits(const GpuPool *pool);

/* Waits for one of the first `pipeline_count` pipelines, and pushes the context of its GPU. Sets
 * the worker's error if it fails. */
Pipeline *acquire_pipeline(GpuPool *pool, uint32_t pipeline_count, Worker *worker);
void release_pipeline(GpuPool *pool, Pipeline *pipeline);

/* The seconds since any pipeline was in use. */
double get_idle_seconds(const GpuPool *pool);

#endif
