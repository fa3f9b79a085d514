#include "engines/split/cuda/stream.h"

#include <unistd.h>

/* Other streams keep the GPU busy while this one's thread sleeps. */
constexpr uint32_t POLL_MICROSECONDS = 50;

/* Freeing device memory waits for every stream, so a buffer leaves room to grow by this part. */
constexpr size_t SPARE_CAPACITY_DIVISOR = 8;

#define CALL_STREAM(stream, function, ...) \
    check_driver_result((stream)->gpu->driver, (stream)->gpu->ordinal, #function, \
                        (stream)->gpu->driver->function(__VA_ARGS__), &(stream)->worker->error)

void free_buffer(Stream *stream, DeviceBuffer *buffer) {
    if (buffer->address)
        stream->gpu->driver->cuMemFree((CUdeviceptr)buffer->address);
    *buffer = (DeviceBuffer){};
}

bool reserve_buffer(Stream *stream, DeviceBuffer *buffer, size_t byte_count) {
    if (buffer->address && byte_count <= buffer->capacity)
        return true;
    free_buffer(stream, buffer);
    const size_t capacity = byte_count + byte_count / SPARE_CAPACITY_DIVISOR + 1;
    CUdeviceptr address;
    if (!CALL_STREAM(stream, cuMemAlloc, &address, capacity))
        return false;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernels' arguments hold it as a pointer */
    *buffer = (DeviceBuffer){(void *)address, capacity};
    return true;
}

bool upload_buffer(Stream *stream, DeviceBuffer *buffer, const void *source, size_t byte_count) {
    return reserve_buffer(stream, buffer, byte_count) &&
           (!byte_count || (CALL_STREAM(stream, cuMemcpyHtoDAsync, (CUdeviceptr)buffer->address,
                                        source, byte_count, stream->handle) &&
                            CALL_STREAM(stream, cuStreamSynchronize, stream->handle)));
}

bool download_buffer(Stream *stream, void *target, const DeviceBuffer *buffer, size_t byte_count) {
    return wait_for_stream(stream) &&
           (!byte_count || (CALL_STREAM(stream, cuMemcpyDtoHAsync, target,
                                        (CUdeviceptr)buffer->address, byte_count, stream->handle) &&
                            CALL_STREAM(stream, cuStreamSynchronize, stream->handle)));
}

bool clear_memory(Stream *stream, void *address, size_t byte_count) {
    return !byte_count || CALL_STREAM(stream, cuMemsetD8Async, (CUdeviceptr)address, 0, byte_count,
                                      stream->handle);
}

bool launch_kernel(Stream *stream, KernelId kernel, GridSize grid, uint32_t thread_count,
                   size_t shared_bytes, void *arguments) {
    return !grid.x || !grid.y || !grid.z ||
           CALL_STREAM(stream, cuLaunchKernel, stream->gpu->kernels[kernel], grid.x, grid.y, grid.z,
                       thread_count, 1, 1, (uint32_t)shared_bytes, stream->handle, &arguments,
                       nullptr);
}

bool wait_for_stream(Stream *stream) {
    const Gpu *gpu = stream->gpu;
    for (;;) {
        if (poll_cancellation(&stream->worker->token))
            return set_cancelled_error(&stream->worker->error);
        const CUresult result = gpu->driver->cuStreamQuery(stream->handle);
        if (result != CUDA_ERROR_NOT_READY)
            return check_driver_result(gpu->driver, gpu->ordinal, "cuStreamQuery", result,
                                       &stream->worker->error);
        usleep(POLL_MICROSECONDS);
    }
}
