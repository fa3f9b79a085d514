#include "engines/split/cuda/gpu.h"

#include "engines/split/cuda/image.h"

#include <inttypes.h>

/* The image has no code for an older one; see make/cuda.mk. */
constexpr int MIN_COMPUTE_CAPABILITY = 8;

static const char *const kernel_names[KERNEL_COUNT] = {
    "generate_probe_lists", "sum_matrices", "multiply_matrices", "join_sparse",
    "join_dense_2",         "join_dense_3", "join_dense_4"};

bool push_gpu_context(const Gpu *gpu, Error *error) {
    return CALL_GPU(gpu, error, cuCtxPushCurrent, gpu->context);
}

void pop_gpu_context(const Gpu *gpu) { gpu->driver->cuCtxPopCurrent(&(CUcontext){}); }

static bool read_attribute(const Gpu *gpu, CUdevice_attribute attribute, size_t *value,
                           Error *error) {
    int result = 0;
    const bool succeeded =
        CALL_GPU(gpu, error, cuDeviceGetAttribute, &result, attribute, gpu->handle);
    *value = (size_t)result;
    return succeeded;
}

static bool identify_gpu(Gpu *gpu, Error *error) {
    size_t capability;
    if (!CALL_GPU(gpu, error, cuDeviceGet, &gpu->handle, gpu->ordinal) ||
        !CALL_GPU(gpu, error, cuDeviceGetName, gpu->name, NQ_GPU_NAME_SIZE, gpu->handle) ||
        !read_attribute(gpu, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &capability, error) ||
        !read_attribute(gpu, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
                        &gpu->limits.shared_bytes, error) ||
        !read_attribute(gpu, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, &gpu->limits.l2_bytes, error))
        return false;
    return capability >= MIN_COMPUTE_CAPABILITY ||
           set_error(error, NQ_DEVICE_ERROR,
                     "cuda:%" PRId32 " (%s) has compute capability %zu; the minimum is %d",
                     gpu->ordinal, gpu->name, capability, MIN_COMPUTE_CAPABILITY);
}

/* A kernel gets over 48 KiB of shared memory only on request. The joins have none that is static.
 */
static bool load_kernels(Gpu *gpu, Error *error) {
    if (!CALL_GPU(gpu, error, cuModuleLoadData, &gpu->module, kernel_image))
        return false;
    for (KernelId id = KERNEL_GENERATE; id < KERNEL_COUNT; id++)
        if (!CALL_GPU(gpu, error, cuModuleGetFunction, &gpu->kernels[id], gpu->module,
                      kernel_names[id]) ||
            (id >= KERNEL_JOIN_SPARSE && !CALL_GPU(gpu, error, cuFuncSetAttribute, gpu->kernels[id],
                                                   CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                   (int)gpu->limits.shared_bytes)))
            return false;
    return true;
}

bool open_gpu(Gpu *gpu, const Driver *driver, uint32_t ordinal, Error *error) {
    *gpu = (Gpu){.driver = driver, .ordinal = (int32_t)ordinal};
    if (!identify_gpu(gpu, error) ||
        !CALL_GPU(gpu, error, cuDevicePrimaryCtxRetain, &gpu->context, gpu->handle) ||
        !push_gpu_context(gpu, error))
        return false;
    const bool succeeded = load_kernels(gpu, error) &&
                           CALL_GPU(gpu, error, cuMemGetInfo, &gpu->limits.free_bytes, &(size_t){});
    pop_gpu_context(gpu);
    return succeeded;
}

void close_gpu(Gpu *gpu) {
    if (gpu->module && push_gpu_context(gpu, &(Error){})) {
        gpu->driver->cuModuleUnload(gpu->module);
        pop_gpu_context(gpu);
    }
    if (gpu->context)
        gpu->driver->cuDevicePrimaryCtxRelease(gpu->handle);
}
