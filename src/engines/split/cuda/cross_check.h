/* Compares the values of a GPU with those of the CPU back end. A difference is NQ_CHECK_FAILED. */
#ifndef NQ_SPLIT_CUDA_CROSS_CHECK_H
#define NQ_SPLIT_CUDA_CROSS_CHECK_H

#include "engines/split/cuda/pipeline.h"

/* Recounts result->unit with `context`, which caches no list. `token` may cancel that. */
bool recount_on_cpu(const SplitContext *context, const UnitResult *result, const Gpu *gpu,
                    CancelToken token, Error *error);

/* Runs every kernel on small boards. Takes milliseconds. */
bool run_self_test(Pipeline *pipeline, nq_isa isa, GpuLimits limits, Error *error);

#endif
