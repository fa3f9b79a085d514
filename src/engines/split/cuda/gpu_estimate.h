/* Estimates the value and the GPU time of a unit from one of its steps. */
#ifndef NQ_SPLIT_CUDA_GPU_ESTIMATE_H
#define NQ_SPLIT_CUDA_GPU_ESTIMATE_H

#include "engines/split/cuda/gpu_pool.h"

/* See JobOperations.estimate_unit; estimate->seconds is of one GPU. */
bool sample_gpu_unit(GpuPool *pool, const CudaContext *context, Workspace *workspace,
                     uint64_t unit_index, uint64_t random_bits, UnitEstimate *estimate);

#endif
