/* The split engine's job on GPUs. A batch is a cycle pair. Its thread builds the lists of C, waits
 * for a pipeline, and submits the batch to it; so the waiting threads have prepared the next
 * batches. */
#ifndef NQ_SPLIT_CUDA_CUDA_JOB_H
#define NQ_SPLIT_CUDA_CUDA_JOB_H

#include "engines/split/cuda/back_end.h"
#include "engines/split/cuda/gpu_pool.h"
#include "engines/split/split_job.h"

/* How threads that the GPUs do not need recount their units. */
typedef struct {
    SplitContext context;
    double start_time;       /* of the first recount, on the clock of get_time */
    double max_idle_seconds; /* of the GPUs, after which a recount is abandoned */
    _Atomic int32_t free_thread_count;
    _Atomic uint64_t unit_count; /* that have been confirmed */
} Recounts;

/* What create_cuda_job returns. */
typedef struct {
    SplitJob split;
    GpuPool pool;
    CudaContext context;
    ListCache cache;
    Recounts recounts;
} CudaJob;

#endif
