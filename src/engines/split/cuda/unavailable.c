/* The back end of a build without nvcc. */
#include "engines/split/cuda/back_end.h"

bool list_cuda_devices(nq_gpu /*gpus*/[NQ_MAX_GPUS], uint32_t *count, Error *error) {
    *count = 0;
    return set_error(error, NQ_DEVICE_ERROR,
                     "this build has no CUDA kernels; install nvcc and build it again");
}

Job *create_cuda_job(const Board * /*board*/, const uint32_t * /*even_row_mask*/,
                     const JobOptions * /*options*/, Error *error) {
    list_cuda_devices((nq_gpu[NQ_MAX_GPUS]){}, &(uint32_t){}, error);
    return nullptr;
}
