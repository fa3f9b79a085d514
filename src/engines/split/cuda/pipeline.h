/* A stream, with the lists and matrices that it keeps on its GPU. One thread uses it at a time. */
#ifndef NQ_SPLIT_CUDA_PIPELINE_H
#define NQ_SPLIT_CUDA_PIPELINE_H

#include "engines/split/cpu/workspace.h"
#include "engines/split/cuda/kernel_arguments.h"
#include "engines/split/cuda/stream.h"
#include "engines/split/cuda/tuning.h"

constexpr uint32_t MAX_BATCH_STEPS = MAX_CYCLE_LENGTH * MAX_SELECTIONS;

typedef struct {
    ListKey key; /* zeroed for none */
    DeviceBuffer slices;
    DeviceBuffer wide_slices;
    uint32_t wide_slice_count;
} BuildSlot;

typedef struct {
    ListKey key;
    DeviceBuffer memory; /* of all its parts */
} ProbeSlot;

/* What a pipeline has for one color. The list on set i of a cycle goes into slot i modulo
 * DeviceConfig.list_slot_count. */
typedef struct {
    BuildSlot build_slots[MAX_CYCLE_LENGTH];
    ProbeSlot probe_slots[MAX_CYCLE_LENGTH];
    uint32_t part_count; /* of the lists in those slots */
    DeviceProbeList probe_lists[MAX_CYCLE_LENGTH * MAX_LIST_PARTS]; /* [slot][part] */
    DeviceBuffer device_probe_lists;                                /* a copy of those */
    double record_margin; /* see DeviceConfig.capacity_margin; they grow when a list overflows */
    double segment_margin;
    DeviceBuffer row_set_buckets[PARITY_COUNT];

    DeviceBuffer matrices;
    JoinTask tasks[MAX_BATCH_STEPS * MAX_LIST_PARTS];
    DeviceBuffer device_tasks;
    MatrixTotals totals[MAX_BATCH_STEPS];
    DeviceBuffer device_totals;
} ColorState;

/* It may be destroyed when zeroed, and must be destroyed after a failure too. */
typedef struct {
    Stream stream;
    const ColorPartition *partition; /* to which the rest belongs, or nullptr */
    uint32_t count_shift;            /* falls when a count overflows */
    ColorState colors[ROLE_COUNT];

    DeviceBuffer row_sets[PARITY_COUNT];
    DeviceBuffer row_weights[PARITY_COUNT];
    ProductTerm terms[MAX_BATCH_STEPS];
    DeviceBuffer device_terms;
    DeviceBuffer device_sums;
} Pipeline;

bool init_pipeline(Pipeline *pipeline, const Gpu *gpu, Error *error);
void destroy_pipeline(Pipeline *pipeline);

/* These two need the GPU's context. */

/* Prepares for the partition of `unit`. Sets the error of the stream's worker if it fails. */
bool select_partition(Pipeline *pipeline, const CudaContext *context, const SplitUnit *unit);

/* Frees the pipeline's memory on the GPU. Call it before the plan of its partition is destroyed. */
void reset_pipeline(Pipeline *pipeline);

/* Seconds of the GPU. With a profile, the host waits after each stage. */
typedef struct {
    double generation_seconds[ROLE_COUNT];
    double matrix_seconds[ROLE_COUNT];
    double product_seconds;
} GpuProfile;

/* Some units of one cycle pair, on one tile. */
typedef struct {
    const CudaContext *context;
    Workspace *workspace;  /* for the build lists; its worker is the stream's */
    const SplitUnit *unit; /* any of them: they share their partition, cycles and row sets */
    Tile tile;
    double batch_fraction; /* that this task is of the worker's batch */
    GpuProfile *profile;   /* may be nullptr */
} GpuTask;

static inline const DeviceConfig *get_device_config(const GpuTask *task) {
    return &task->context->configs[task->unit->partition_index];
}

static inline const JoinConfig *get_join_config(const GpuTask *task, ColorRole role) {
    return &task->context->lists.configs[task->unit->partition_index].joins[role];
}

static inline Range get_task_buckets(const GpuTask *task, ColorRole role, Side side) {
    return get_tile_buckets(task->unit->partition, &task->tile, role, side);
}

#endif
