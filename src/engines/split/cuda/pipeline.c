#include "engines/split/cuda/pipeline.h"

bool init_pipeline(Pipeline *pipeline, const Gpu *gpu, Error *error) {
    pipeline->stream.gpu = gpu;
    if (!push_gpu_context(gpu, error))
        return false;
    const bool succeeded =
        CALL_GPU(gpu, error, cuStreamCreate, &pipeline->stream.handle, CU_STREAM_NON_BLOCKING);
    pop_gpu_context(gpu);
    return succeeded;
}

static void reset_color(Stream *stream, ColorState *color) {
    for (uint32_t slot = 0; slot < MAX_CYCLE_LENGTH; slot++) {
        color->build_slots[slot].key = color->probe_slots[slot].key = (ListKey){};
        free_buffer(stream, &color->build_slots[slot].slices);
        free_buffer(stream, &color->build_slots[slot].wide_slices);
        free_buffer(stream, &color->probe_slots[slot].memory);
    }
    memset(color->probe_lists, 0, sizeof color->probe_lists);
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++)
        free_buffer(stream, &color->row_set_buckets[parity]);
    free_buffer(stream, &color->device_probe_lists);
    free_buffer(stream, &color->matrices);
    free_buffer(stream, &color->device_tasks);
    free_buffer(stream, &color->device_totals);
}

void reset_pipeline(Pipeline *pipeline) {
    Stream *stream = &pipeline->stream;
    /* A cancelled batch may have left kernels running. */
    stream->gpu->driver->cuStreamSynchronize(stream->handle);
    pipeline->partition = nullptr;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        reset_color(stream, &pipeline->colors[role]);
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++) {
        free_buffer(stream, &pipeline->row_sets[parity]);
        free_buffer(stream, &pipeline->row_weights[parity]);
    }
    free_buffer(stream, &pipeline->device_terms);
    free_buffer(stream, &pipeline->device_sums);
}

void destroy_pipeline(Pipeline *pipeline) {
    const Gpu *gpu = pipeline->stream.gpu;
    if (!pipeline->stream.handle || !push_gpu_context(gpu, &(Error){}))
        return;
    reset_pipeline(pipeline);
    gpu->driver->cuStreamDestroy(pipeline->stream.handle);
    pop_gpu_context(gpu);
}

bool select_partition(Pipeline *pipeline, const CudaContext *context, const SplitUnit *unit) {
    const ColorPartition *partition = unit->partition;
    if (pipeline->partition == partition)
        return true;
    reset_pipeline(pipeline);
    const DeviceConfig *config = &context->configs[unit->partition_index];
    pipeline->count_shift = config->count_shift;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        ColorState *color = &pipeline->colors[role];
        /* The sizes of a sparse list are sums over many buckets, and vary less. */
        const bool is_sparse = context->lists.configs[unit->partition_index].joins[role].is_sparse;
        color->record_margin = color->segment_margin =
            config->capacity_margin / (is_sparse ? 2 : 1);
        for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++)
            if (!upload_buffer(&pipeline->stream, &color->row_set_buckets[parity],
                               partition->buckets[role][parity].row_set_buckets,
                               sizeof(uint16_t) << partition->rows[parity].line_count))
                return false;
    }
    pipeline->partition = partition;
    return true;
}
