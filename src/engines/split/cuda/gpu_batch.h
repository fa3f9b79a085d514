/* Computes the units of one cycle pair on one pipeline. They share their lists, so each list is
 * uploaded or generated once. The GPU's context must be pushed. Every function that returns false
 * has set the worker's error. */
#ifndef NQ_SPLIT_CUDA_GPU_BATCH_H
#define NQ_SPLIT_CUDA_GPU_BATCH_H

#include "engines/split/cuda/step_group.h"

/* Builds the cached lists that the units need. It needs no pipeline, so a thread calls it while
 * other threads keep the GPU busy. */
bool prefetch_build_lists(const CudaContext *context, Workspace *workspace,
                          const UnitResult *results, uint32_t result_count);

/* Adds the value of each step to values[unit_offset]. The first step needs both matrices. */
bool sum_gpu_steps(Pipeline *pipeline, const GpuTask *task, const GpuStep *steps,
                   uint32_t step_count, Uint128 values[MAX_CYCLE_LENGTH]);

/* Sets the value of each result; see JobOperations.compute_batch. */
bool compute_gpu_batch(Pipeline *pipeline, const CudaContext *context, Workspace *workspace,
                       UnitResult *results, uint32_t result_count);

#endif
