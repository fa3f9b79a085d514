/* One GPU, with the kernels loaded into its primary context. */
#ifndef NQ_SPLIT_CUDA_GPU_H
#define NQ_SPLIT_CUDA_GPU_H

#include "engines/split/cuda/driver.h"

typedef enum : uint32_t {
    KERNEL_GENERATE,
    KERNEL_SUM,
    KERNEL_MULTIPLY,
    KERNEL_JOIN_SPARSE,
    KERNEL_JOIN_DENSE_2, /* by the number of tables */
    KERNEL_JOIN_DENSE_3,
    KERNEL_JOIN_DENSE_4,
    KERNEL_COUNT
} KernelId;

typedef struct {
    size_t free_bytes;
    size_t shared_bytes; /* for one block */
    size_t l2_bytes;
} GpuLimits;

/* It may be closed when zeroed, and must be closed after a failure too. */
typedef struct {
    const Driver *driver;
    int32_t ordinal;
    CUdevice handle;
    CUcontext context;
    CUmodule module;
    CUfunction kernels[KERNEL_COUNT];
    char name[NQ_GPU_NAME_SIZE];
    GpuLimits limits;
} Gpu;

#define CALL_GPU(gpu, error, function, ...) \
    check_driver_result((gpu)->driver, (gpu)->ordinal, #function, \
                        (gpu)->driver->function(__VA_ARGS__), error)

bool open_gpu(Gpu *gpu, const Driver *driver, uint32_t ordinal, Error *error);
void close_gpu(Gpu *gpu);

/* A thread may use the GPU only between these two calls. They restore any context of the caller. */
bool push_gpu_context(const Gpu *gpu, Error *error);
void pop_gpu_context(const Gpu *gpu);

#endif
