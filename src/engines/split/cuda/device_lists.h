/* Gets the lists of a join into a pipeline's slots: the host builds a build list, and the GPU
 * generates a probe list. Every function that returns false has set the worker's error. */
#ifndef NQ_SPLIT_CUDA_DEVICE_LISTS_H
#define NQ_SPLIT_CUDA_DEVICE_LISTS_H

#include "engines/split/cuda/pipeline.h"

static inline uint32_t get_list_slot(const GpuTask *task, Side side, ColumnSelection selection) {
    return (selection.set_indexes[side] - task->unit->cycles[side]->first_index) %
           get_device_config(task)->list_slot_count;
}

static inline ListKey make_list_key(const GpuTask *task, ColorRole role, Side side,
                                    ColumnSelection selection) {
    return (ListKey){task->unit->partition_index, role, side, selection.set_indexes[side],
                     .buckets = get_task_buckets(task, role, side)};
}

/* Into how many parts, by bucket, each probe list of `role` is divided. */
uint32_t count_list_parts(const GpuTask *task, ColorRole role);

/* Builds the list on the host, unless that has it. It needs no pipeline. */
const BuildList *get_host_list(const GpuTask *task, ColorRole role, ColumnSelection selection);

bool load_build_list(Pipeline *pipeline, const GpuTask *task, ColorRole role,
                     ColumnSelection selection);

/* Assigns its slot to a probe list. generate_requested_lists then completes it. */
void request_probe_list(Pipeline *pipeline, const GpuTask *task, ColorRole role,
                        ColumnSelection selection);

bool generate_requested_lists(Pipeline *pipeline, const GpuTask *task, ColorRole role);

#endif
