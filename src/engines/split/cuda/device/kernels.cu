/* All GPU kernels. nvcc compiles this file alone into the image that the host loads. The tests'
 * emulator compiles the same kernels, with its own versions of the two functions below. */
#include <stdint.h>

__device__ inline uint8_t *get_dynamic_shared_memory() {
    extern __shared__ __align__(16) uint8_t dynamic_shared_memory[];
    return dynamic_shared_memory;
}

/* Without it, an atomic operation on a loaded pointer is a generic one, which waits for its result.
 */
__device__ inline void assume_global_memory(const void *address) {
    __builtin_assume(__isGlobal(address));
}

#include "engines/split/cuda/device/joins.cuh"
#include "engines/split/cuda/device/matrices.cuh"
