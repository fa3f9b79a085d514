/* The split engine on NVIDIA GPUs. A build without nvcc has unavailable.c in place of the other
 * files of this directory. */
#ifndef NQ_SPLIT_CUDA_BACK_END_H
#define NQ_SPLIT_CUDA_BACK_END_H

#include "engines/engine.h"

/* See Engine.create_job, or Engine.create_even_rows_job unless `even_row_mask` is nullptr. Each GPU
 * has passed a self-test. Also fails with NQ_DEVICE_ERROR or NQ_CHECK_FAILED. */
Job *create_cuda_job(const Board *board, const uint32_t *even_row_mask, const JobOptions *options,
                     Error *error);

/* See Engine.list_gpus. */
bool list_cuda_devices(nq_gpu gpus[NQ_MAX_GPUS], uint32_t *count, Error *error);

#endif
