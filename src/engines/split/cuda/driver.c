#include "engines/split/cuda/driver.h"

#include "core/arithmetic.h"
#include "engines/split/cuda/back_end.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

bool check_driver_result(const Driver *driver, int32_t ordinal, const char *function_name,
                         CUresult result, Error *error) {
    if (result == CUDA_SUCCESS)
        return true;
    const char *description = nullptr;
    if (driver->cuGetErrorString(result, &description) != CUDA_SUCCESS)
        description = "unknown error";
    if (ordinal < 0)
        return set_error(error, NQ_DEVICE_ERROR, "cannot use CUDA: %s (%s)", description,
                         function_name);
    return set_error(error, NQ_DEVICE_ERROR, "cuda:%" PRId32 " failed: %s (%s)", ordinal,
                     description, function_name);
}

static bool load_function(void *library, const char *symbol, void *function_pointer, Error *error) {
    void *address = dlsym(library, symbol);
    memcpy(function_pointer, (const void *)&address, sizeof address);
    return address ||
           set_error(error, NQ_DEVICE_ERROR, "the NVIDIA driver is too old: it lacks %s", symbol);
}

/* cuda.h defines some names as macros for their current symbols, such as cuMemAlloc_v2. */
#define QUOTE(symbol) #symbol
#define LOAD_FUNCTION(name) load_function(library, QUOTE(name), (void *)&driver->name, error) &&

bool load_driver(Driver *driver, Error *error) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NODELETE);
    if (!library)
        return set_error(error, NQ_DEVICE_ERROR, "cannot load the NVIDIA driver: %s", dlerror());
    int device_count = 0;
    const bool succeeded = FOR_EACH_DRIVER_FUNCTION(LOAD_FUNCTION)
                               CALL_DRIVER(driver, -1, error, cuInit, 0) &&
                           CALL_DRIVER(driver, -1, error, cuDeviceGetCount, &device_count);
    dlclose(library);
    driver->device_count = (uint32_t)min_size((size_t)device_count, NQ_MAX_GPUS);
    return succeeded && (device_count > 0 ||
                         set_error(error, NQ_DEVICE_ERROR, "the NVIDIA driver reports no GPU"));
}

bool list_cuda_devices(nq_gpu gpus[NQ_MAX_GPUS], uint32_t *count, Error *error) {
    Driver driver;
    *count = 0;
    if (!load_driver(&driver, error))
        return false;
    for (int32_t ordinal = 0; ordinal < (int32_t)driver.device_count; ordinal++) {
        CUdevice handle;
        size_t memory_bytes;
        if (!CALL_DRIVER(&driver, ordinal, error, cuDeviceGet, &handle, ordinal) ||
            !CALL_DRIVER(&driver, ordinal, error, cuDeviceGetName, gpus[ordinal].name,
                         NQ_GPU_NAME_SIZE, handle) ||
            !CALL_DRIVER(&driver, ordinal, error, cuDeviceTotalMem, &memory_bytes, handle))
            return false;
        gpus[ordinal].memory_bytes = memory_bytes;
    }
    *count = driver.device_count;
    return true;
}
