/* A libcuda.so.1 for the tests: the functions of NVIDIA's driver that the program calls, on
 * emulated GPUs with the limits of a consumer GPU. Work completes at once. A call that the real
 * driver would reject fails here too. These environment variables configure it:
 *
 * EMULATOR_GPUS        the number of GPUs; 1 by default
 * EMULATOR_MEMORY      the bytes of each; 8 GiB
 * EMULATOR_CAPABILITY  their compute capability's major version; 8
 * EMULATOR_SEED        of the order of threads; 1
 * EMULATOR_FAIL_AT     the number of the first call that fails, as on a lost device; none
 * EMULATOR_CORRUPT_AT  the number of the first launch of multiply_matrices that miscounts; none */
#include "kernels.hpp"
#include "threads.hpp"

#include "engines/split/cuda/kernel_arguments.h"

#include <cuda.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

struct CUfunc_st {
    emulator::Kernel kernel = nullptr;
    size_t max_shared_bytes = 48 << 10;
};

struct CUmod_st {
    CUcontext context;
    std::map<std::string, CUfunc_st> functions;
};

struct CUctx_st {
    std::map<CUdeviceptr, size_t> allocations;
    size_t allocated_bytes = 0;
    uint32_t reference_count = 0;
};

struct CUstream_st {
    CUcontext context;
    bool has_unseen_work = false; /* the next query answers that it is not ready */
};

namespace {

constexpr int MAX_GPUS = 8;
constexpr int SHARED_BYTES = 99 << 10;
constexpr int L2_BYTES = 4 << 20;
constexpr uint32_t MAX_GRID_HEIGHT = 65535;
constexpr uint32_t FAT_BINARY_MAGIC = 0xba55ed50;

std::mutex mutex;
CUctx_st contexts[MAX_GPUS];
std::atomic<uint64_t> call_count;
std::atomic<uint64_t> product_count;
thread_local std::vector<CUcontext> context_stack;

uint64_t get_setting(const char *name, uint64_t default_value) {
    const char *text = std::getenv(name);
    return text ? std::strtoull(text, nullptr, 10) : default_value;
}

uint64_t get_memory_bytes() { return get_setting("EMULATOR_MEMORY", UINT64_C(8) << 30); }

CUcontext get_context() { return context_stack.empty() ? nullptr : context_stack.back(); }

void *to_pointer(CUdeviceptr address) { return reinterpret_cast<void *>(address); }

bool is_allocated(CUdeviceptr address, size_t byte_count) {
    const std::scoped_lock lock(mutex);
    const auto &allocations = get_context()->allocations;
    const auto next = allocations.upper_bound(address);
    return next != allocations.begin() &&
           address + byte_count <= std::prev(next)->first + std::prev(next)->second;
}

/* Runs `operation` if the call is valid and the device is not lost. */
template <class Operation> CUresult call_if(bool is_valid, Operation operation) {
    if (++call_count >= get_setting("EMULATOR_FAIL_AT", UINT64_MAX))
        return CUDA_ERROR_LAUNCH_FAILED;
    if (!is_valid)
        return CUDA_ERROR_INVALID_VALUE;
    operation();
    return CUDA_SUCCESS;
}

bool is_current(CUstream stream) { return stream && stream->context == get_context(); }

} // namespace

/* For the tests: the calls so far, and whether a context has been leaked. */
extern "C" uint64_t get_emulator_call_count() { return call_count; }

extern "C" bool has_emulator_leaks() {
    for (const CUctx_st &context : contexts)
        if (context.reference_count || context.allocated_bytes)
            return true;
    return !context_stack.empty();
}

CUresult cuGetErrorString(CUresult error, const char **text) {
    *text = error == CUDA_ERROR_NO_DEVICE       ? "no CUDA-capable device is detected"
            : error == CUDA_ERROR_OUT_OF_MEMORY ? "out of memory"
            : error == CUDA_ERROR_LAUNCH_FAILED ? "unspecified launch failure"
                                                : "invalid argument";
    return CUDA_SUCCESS;
}

CUresult cuInit(unsigned int flags) {
    return get_setting("EMULATOR_GPUS", 1) ? call_if(flags == 0, [] {}) : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDeviceGetCount(int *count) {
    return call_if(true, [&] { *count = static_cast<int>(get_setting("EMULATOR_GPUS", 1)); });
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    return call_if(static_cast<uint64_t>(ordinal) < get_setting("EMULATOR_GPUS", 1),
                   [&] { *device = ordinal; });
}

CUresult cuDeviceGetName(char *name, int size, CUdevice /*device*/) {
    return call_if(size > 0,
                   [&] { std::snprintf(name, static_cast<size_t>(size), "Emulated GPU"); });
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice /*device*/) {
    return call_if(true, [&] { *bytes = get_memory_bytes(); });
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice /*device*/) {
    const std::map<CUdevice_attribute, int> values = {
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
         static_cast<int>(get_setting("EMULATOR_CAPABILITY", 8))},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, SHARED_BYTES},
        {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, L2_BYTES}};
    return call_if(values.contains(attribute), [&] { *value = values.at(attribute); });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    const std::scoped_lock lock(mutex);
    return call_if(true, [&] { (*context = &contexts[device])->reference_count++; });
}

CUresult cuCtxPushCurrent(CUcontext context) {
    context_stack.push_back(context);
    return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    return call_if(get_context() && *static_cast<const uint32_t *>(image) == FAT_BINARY_MAGIC,
                   [&] { *module = new CUmod_st{.context = get_context(), .functions = {}}; });
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    const emulator::Kernel kernel = emulator::find_kernel(name);
    return call_if(kernel && module->context == get_context(),
                   [&] { (*function = &module->functions[name])->kernel = kernel; });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    return call_if(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES &&
                       value <= SHARED_BYTES,
                   [&] { function->max_shared_bytes = static_cast<size_t>(value); });
}

CUresult cuMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    const std::scoped_lock lock(mutex);
    return call_if(get_context(), [&] {
        *total_bytes = get_memory_bytes();
        *free_bytes = *total_bytes - get_context()->allocated_bytes;
    });
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t byte_count) {
    const std::scoped_lock lock(mutex);
    CUcontext context = get_context();
    if (context && context->allocated_bytes + byte_count > get_memory_bytes())
        return CUDA_ERROR_OUT_OF_MEMORY;
    return call_if(context && byte_count, [&] {
        *address = reinterpret_cast<CUdeviceptr>(
            std::memset(new uint8_t[byte_count], emulator::POISON, byte_count));
        context->allocations[*address] = byte_count;
        context->allocated_bytes += byte_count;
    });
}

CUresult cuStreamCreate(CUstream *stream, unsigned int flags) {
    return call_if(get_context() && flags <= CU_STREAM_NON_BLOCKING,
                   [&] { *stream = new CUstream_st{.context = get_context()}; });
}

CUresult cuStreamQuery(CUstream stream) {
    return std::exchange(stream->has_unseen_work, false) ? CUDA_ERROR_NOT_READY
                                                         : call_if(is_current(stream), [] {});
}

CUresult cuStreamSynchronize(CUstream stream) {
    return call_if(is_current(stream), [] {});
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr target, const void *source, size_t byte_count,
                           CUstream stream) {
    return call_if(is_current(stream) && is_allocated(target, byte_count),
                   [&] { std::memcpy(to_pointer(target), source, byte_count); });
}

CUresult cuMemcpyDtoHAsync(void *target, CUdeviceptr source, size_t byte_count, CUstream stream) {
    return call_if(is_current(stream) && is_allocated(source, byte_count),
                   [&] { std::memcpy(target, to_pointer(source), byte_count); });
}

CUresult cuMemsetD8Async(CUdeviceptr target, unsigned char value, size_t byte_count,
                         CUstream stream) {
    return call_if(is_current(stream) && is_allocated(target, byte_count),
                   [&] { std::memset(to_pointer(target), value, byte_count); });
}

CUresult cuLaunchKernel(CUfunction function, unsigned int grid_x, unsigned int grid_y,
                        unsigned int grid_z, unsigned int block_x, unsigned int block_y,
                        unsigned int block_z, unsigned int shared_bytes, CUstream stream,
                        void **parameters, void **extra) {
    const bool has_valid_grid =
        grid_x && grid_y && grid_z && grid_y <= MAX_GRID_HEIGHT && grid_z <= MAX_GRID_HEIGHT;
    const bool has_valid_block = block_x <= emulator::MAX_BLOCK_THREADS && block_y == 1 &&
                                 block_z == 1 && shared_bytes <= function->max_shared_bytes;
    return call_if(is_current(stream) && has_valid_grid && has_valid_block && !extra, [&] {
        emulator::run_grid({.x = grid_x, .y = grid_y, .z = grid_z}, block_x, shared_bytes,
                           get_setting("EMULATOR_SEED", 1) + call_count,
                           [&] { function->kernel(*parameters); });
        stream->has_unseen_work = true;
        if (function->kernel == emulator::find_kernel("multiply_matrices") &&
            ++product_count >= get_setting("EMULATOR_CORRUPT_AT", UINT64_MAX))
            for (uint32_t i = 0; i < grid_z; i++)
                static_cast<ProductArguments *>(*parameters)->sums[i].low_word += 8;
    });
}

/* The functions that release something succeed on a lost device too, so that leaks show. */

CUresult cuMemFree(CUdeviceptr address) {
    const std::scoped_lock lock(mutex);
    get_context()->allocated_bytes -= get_context()->allocations.at(address);
    get_context()->allocations.erase(address);
    delete[] static_cast<uint8_t *>(to_pointer(address));
    return CUDA_SUCCESS;
}

CUresult cuStreamDestroy(CUstream stream) {
    delete stream;
    return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
    delete module;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *context) {
    *context = context_stack.back();
    context_stack.pop_back();
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    const std::scoped_lock lock(mutex);
    contexts[device].reference_count--;
    return CUDA_SUCCESS;
}
