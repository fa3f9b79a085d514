/* NVIDIA's driver library. It is loaded only when a GPU is requested, so the program also starts
 * where there is none. */
#ifndef NQ_SPLIT_CUDA_DRIVER_H
#define NQ_SPLIT_CUDA_DRIVER_H

#include "core/error.h"

#include <cuda.h>

/* clang-format off */
#define FOR_EACH_DRIVER_FUNCTION(ROW) \
    ROW(cuInit) ROW(cuGetErrorString) \
    ROW(cuDeviceGetCount) ROW(cuDeviceGet) ROW(cuDeviceGetName) ROW(cuDeviceGetAttribute) \
    ROW(cuDeviceTotalMem) ROW(cuDevicePrimaryCtxRetain) ROW(cuDevicePrimaryCtxRelease) \
    ROW(cuCtxPushCurrent) ROW(cuCtxPopCurrent) \
    ROW(cuModuleLoadData) ROW(cuModuleUnload) ROW(cuModuleGetFunction) ROW(cuFuncSetAttribute) \
    ROW(cuMemGetInfo) ROW(cuMemAlloc) ROW(cuMemFree) \
    ROW(cuMemcpyHtoDAsync) ROW(cuMemcpyDtoHAsync) ROW(cuMemsetD8Async) \
    ROW(cuStreamCreate) ROW(cuStreamDestroy) ROW(cuStreamQuery) ROW(cuStreamSynchronize) \
    ROW(cuLaunchKernel)
/* clang-format on */

#define DECLARE_DRIVER_FUNCTION(name) typeof(name) *(name);

typedef struct {
    FOR_EACH_DRIVER_FUNCTION(DECLARE_DRIVER_FUNCTION)
    uint32_t device_count; /* from 1 to NQ_MAX_GPUS */
} Driver;

/* Fails with NQ_DEVICE_ERROR if there is no driver or no GPU. The library stays loaded. */
bool load_driver(Driver *driver, Error *error);

/* Fails with NQ_DEVICE_ERROR unless `result` is CUDA_SUCCESS. `ordinal` is -1 for no device. */
bool check_driver_result(const Driver *driver, int32_t ordinal, const char *function_name,
                         CUresult result, Error *error);

#define CALL_DRIVER(driver, ordinal, error, function, ...) \
    check_driver_result(driver, ordinal, #function, (driver)->function(__VA_ARGS__), error)

#endif
