/* Memory, copies and kernel launches on one CUDA stream. The GPU's context must be pushed. Every
 * function that returns false has set stream->worker->error. */
#ifndef NQ_SPLIT_CUDA_STREAM_H
#define NQ_SPLIT_CUDA_STREAM_H

#include "engines/job.h"
#include "engines/split/cuda/gpu.h"

typedef struct {
    const Gpu *gpu;
    CUstream handle;
    Worker *worker; /* that is using the stream */
} Stream;

/* Zeroed, it owns no memory. */
typedef struct {
    void *address; /* on the GPU */
    size_t capacity;
} DeviceBuffer;

/* Its contents are lost if it grows. No kernel that uses it may be pending. */
bool reserve_buffer(Stream *stream, DeviceBuffer *buffer, size_t byte_count);

void free_buffer(Stream *stream, DeviceBuffer *buffer);

/* Reserves `buffer`, and copies to it. `source` may be reused afterwards. */
bool upload_buffer(Stream *stream, DeviceBuffer *buffer, const void *source, size_t byte_count);

/* Waits for all pending work, and copies from `buffer`. */
bool download_buffer(Stream *stream, void *target, const DeviceBuffer *buffer, size_t byte_count);

bool clear_memory(Stream *stream, void *address, size_t byte_count);

typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t z;
} GridSize;

/* `arguments` points to the kernel's only parameter. An empty grid launches nothing. */
bool launch_kernel(Stream *stream, KernelId kernel, GridSize grid, uint32_t thread_count,
                   size_t shared_bytes, void *arguments);

/* Waits for all pending work, unless the worker's token is cancelled first. */
bool wait_for_stream(Stream *stream);

#endif
