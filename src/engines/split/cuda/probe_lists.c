/* The size of a probe list is known only once it has been generated. So its capacity starts from
 * the cost model, the generator reports what it needed, and a list that overflowed is generated
 * again. */
#include "engines/split/cuda/device_lists.h"

#include "core/clock.h"
#include "engines/split/cuda/probe_tables.h"

#include <math.h>

static_assert(MAX_PROBE_ROWS == MAX_LINES && MAX_PROBE_QUEENS == MAX_TABLES * MAX_TABLE_COLUMNS);

/* The generator gives a warp more than one prefix only if a list has this many warps anyway. */
constexpr uint32_t GENERATOR_WARPS_PER_LIST = 2048;

/* After an overflow, a capacity exceeds what was needed by this factor. */
constexpr double GROWTH_FACTOR = 1.25;

/* Keeps every array of a part aligned for vector loads. */
constexpr size_t ARRAY_ALIGNMENT = 16;

uint32_t count_list_parts(const GpuTask *task, ColorRole role) {
    const size_t bucket_count = get_task_buckets(task, role, SIDE_PROBE).count;
    const size_t matrix_bytes =
        bucket_count * get_task_buckets(task, role, SIDE_BUILD).count * sizeof(uint16_t);
    return (uint32_t)min_size(divide_ceil(matrix_bytes, get_device_config(task)->max_part_bytes),
                              min_size(bucket_count, MAX_LIST_PARTS));
}

void request_probe_list(Pipeline *pipeline, const GpuTask *task, ColorRole role,
                        ColumnSelection selection) {
    ColorState *color = &pipeline->colors[role];
    const uint32_t slot = get_list_slot(task, SIDE_PROBE, selection);
    const ListKey key = make_list_key(task, role, SIDE_PROBE, selection);
    const uint32_t part_count = count_list_parts(task, role);
    DeviceProbeList *parts = color->probe_lists + (size_t)slot * part_count;
    if (color->part_count != part_count) {
        color->part_count = part_count;
        for (uint32_t other = 0; other < MAX_CYCLE_LENGTH; other++)
            color->probe_slots[other].key = (ListKey){};
    }
    if (memcmp(&color->probe_slots[slot].key, &key, sizeof key) == 0)
        return;
    color->probe_slots[slot].key = key;
    /* The filter rejects more whole segments if their prefixes have the central columns. */
    const ColorPartition *partition = task->unit->partition;
    const Quadrant quadrant =
        make_quadrant(&task->context->lists.plan->board, get_color(partition, role), SIDE_PROBE,
                      get_line_set(&partition->columns[SIDE_PROBE], role, key.set_index),
                      COLUMNS_OUTERMOST_FIRST, 0);
    for (uint32_t part = 0; part < part_count; part++) {
        const uint32_t first = key.buckets.count * part / part_count;
        parts[part] = (DeviceProbeList){
            .row_count = quadrant.row_count,
            .queen_count = quadrant.queen_count,
            .is_sparse = get_join_config(task, role)->is_sparse,
            .needs_generation = true,
            .first_bucket = key.buckets.first + first,
            .bucket_count = key.buckets.count * (part + 1) / part_count - first,
            .row_set_buckets =
                color->row_set_buckets[get_quadrant_parity(partition, role, SIDE_PROBE)].address};
        memcpy(parts[part].diagonals, quadrant.diagonals, sizeof parts[part].diagonals);
        assign_probe_tables(&parts[part]);
    }
}

/* The sizes of `list` by the cost model. */
typedef struct {
    double record_count;
    double segment_count;
} ModelledSizes;

static ModelledSizes model_sizes(const GpuTask *task, ColorRole role, const DeviceProbeList *list) {
    const ListSizeEstimate estimate =
        estimate_list_size(task->unit->partition, role, SIDE_PROBE, 1);
    if (!list->is_sparse)
        return (ModelledSizes){estimate.bucket_size + 1, 0};
    const double record_count = estimate.bucket_size * list->bucket_count + 1;
    const double segment_count = fmin(estimate_prefix_count(estimate), record_count);
    return (ModelledSizes){record_count + (RECORD_ALIGNMENT - 1) * segment_count / 2,
                           segment_count};
}

/* Returns the address of the next array of a slot, or nullptr while the slot is only measured. */
static void *allocate_array(const DeviceBuffer *memory, size_t *offset, size_t byte_count) {
    void *address = memory ? (uint8_t *)memory->address + *offset : nullptr;
    *offset += round_up(byte_count, ARRAY_ALIGNMENT);
    return address;
}

/* Returns the bytes of all parts. */
static size_t lay_out_parts(DeviceProbeList *parts, uint32_t part_count,
                            const DeviceBuffer *memory) {
    size_t offset = 0;
    for (DeviceProbeList *list = parts; list < parts + part_count; list++) {
        const size_t dense_bucket_count = list->is_sparse ? 0 : list->bucket_count;
        const ProbeSizes capacities = list->capacities;
        list->bucket_sizes = allocate_array(memory, &offset, dense_bucket_count * sizeof(uint32_t));
        list->records = allocate_array(memory, &offset,
                                       max_size(dense_bucket_count, 1) * capacities.record_count *
                                           sizeof(uint32_t));
        list->segments =
            allocate_array(memory, &offset, capacities.segment_count * sizeof(ProbeSegment));
        list->segment_diagonals =
            allocate_array(memory, &offset, capacities.segment_count * sizeof(uint64_t));
    }
    return offset;
}

static bool allocate_probe_slot(Pipeline *pipeline, const GpuTask *task, ColorRole role,
                                uint32_t slot) {
    ColorState *color = &pipeline->colors[role];
    const uint32_t part_count = count_list_parts(task, role);
    DeviceProbeList *parts = color->probe_lists + (size_t)slot * part_count;
    for (DeviceProbeList *list = parts; list < parts + part_count; list++) {
        const ModelledSizes sizes = model_sizes(task, role, list);
        list->needs_generation = true;
        list->sizes = (ProbeSizes){};
        list->capacities =
            (ProbeSizes){(uint32_t)ceil(sizes.record_count * color->record_margin),
                         (uint32_t)ceil(sizes.segment_count * color->segment_margin)};
    }
    DeviceBuffer *memory = &color->probe_slots[slot].memory;
    if (!reserve_buffer(&pipeline->stream, memory, lay_out_parts(parts, part_count, nullptr)))
        return false;
    lay_out_parts(parts, part_count, memory);
    for (const DeviceProbeList *list = parts; list < parts + part_count; list++)
        if (!list->is_sparse && !clear_memory(&pipeline->stream, list->bucket_sizes,
                                              list->bucket_count * sizeof(uint32_t)))
            return false;
    return true;
}

/* Runs the generator for the lists that need it, and reads their sizes back. */
static bool run_generator(Pipeline *pipeline, const GpuTask *task, ColorRole role,
                          const DeviceProbeList *example) {
    ColorState *color = &pipeline->colors[role];
    const uint32_t list_count =
        get_device_config(task)->list_slot_count * count_list_parts(task, role);
    const size_t byte_count = list_count * sizeof(DeviceProbeList);
    if (!upload_buffer(&pipeline->stream, &color->device_probe_lists, color->probe_lists,
                       byte_count))
        return false;
    GeneratorArguments arguments = {color->device_probe_lists.address, .prefix_count = 1};
    for (uint32_t column = SUFFIX_COLUMN_COUNT; column < example->queen_count; column++)
        arguments.prefix_count *= example->row_count;
    arguments.prefixes_per_warp = (uint32_t)min_size(
        divide_ceil(arguments.prefix_count, GENERATOR_WARPS_PER_LIST), WARP_SIZE);
    const size_t warp_count = min_size(
        divide_ceil(arguments.prefix_count, arguments.prefixes_per_warp), GENERATOR_WARPS_PER_LIST);
    const double start_time = get_time();
    if (!launch_kernel(
            &pipeline->stream, KERNEL_GENERATE,
            (GridSize){(uint32_t)divide_ceil(warp_count, GENERATOR_WARP_COUNT), list_count, 1},
            GENERATOR_WARP_COUNT * WARP_SIZE, 0, &arguments) ||
        !download_buffer(&pipeline->stream, color->probe_lists, &color->device_probe_lists,
                         byte_count))
        return false;
    if (task->profile)
        task->profile->generation_seconds[role] = get_time() - start_time;
    return true;
}

/* Returns whether `list` fitted its capacities, and otherwise raises the margins to fit it. */
static bool check_capacities(ColorState *color, const GpuTask *task, ColorRole role,
                             const DeviceProbeList *list) {
    const ModelledSizes sizes = model_sizes(task, role, list);
    const bool fits_records = list->sizes.record_count <= list->capacities.record_count;
    const bool fits_segments = list->sizes.segment_count <= list->capacities.segment_count;
    if (!fits_records)
        color->record_margin = fmax(color->record_margin,
                                    GROWTH_FACTOR * list->sizes.record_count / sizes.record_count);
    if (!fits_segments)
        color->segment_margin = fmax(
            color->segment_margin, GROWTH_FACTOR * list->sizes.segment_count / sizes.segment_count);
    return fits_records && fits_segments;
}

bool generate_requested_lists(Pipeline *pipeline, const GpuTask *task, ColorRole role) {
    ColorState *color = &pipeline->colors[role];
    const uint32_t part_count = count_list_parts(task, role);
    const uint32_t slot_count = get_device_config(task)->list_slot_count;
    for (;;) {
        const DeviceProbeList *example = nullptr;
        for (uint32_t slot = 0; slot < slot_count; slot++) {
            if (!color->probe_lists[(size_t)slot * part_count].needs_generation)
                continue;
            example = &color->probe_lists[(size_t)slot * part_count];
            if (!allocate_probe_slot(pipeline, task, role, slot))
                return false;
        }
        if (!example)
            return true;
        if (!run_generator(pipeline, task, role, example))
            return false;
        for (uint32_t i = 0; i < slot_count * part_count; i++) {
            DeviceProbeList *list = &color->probe_lists[i];
            const bool has_overflowed =
                list->needs_generation && !check_capacities(color, task, role, list);
            list->needs_generation = false;
            color->probe_lists[i - i % part_count].needs_generation |= has_overflowed;
        }
    }
}
