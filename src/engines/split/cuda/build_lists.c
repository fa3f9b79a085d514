/* Gets the build lists from the host's cache, and uploads them with their wide slices. The GPU
 * reads the slices as the CPU kernel wrote them. */
#include "engines/split/cuda/device_lists.h"

const BuildList *get_host_list(const GpuTask *task, ColorRole role, ColumnSelection selection) {
    const ListKey key = make_list_key(task, role, SIDE_BUILD, selection);
    const JoinInput *input = get_join_input(task->workspace, &task->context->lists, &key);
    if (!input)
        set_kernel_error(&task->workspace->base);
    return input ? &input->build : nullptr;
}

/* The last groups have the least selective filters and take longest, so they start first. */
static bool upload_wide_slices(Stream *stream, BuildSlot *slot, const BuildList *list,
                               uint32_t slice_multiple) {
    ARRAY(WideSlice) wide_slices = {};
    bool succeeded = true;
    for (size_t i = list->groups.count; succeeded && i-- > 0;) {
        const SliceGroup group = list->groups.items[i];
        for (uint32_t first = i ? list->groups.items[i - 1].end_slice : 0;
             succeeded && first < group.end_slice; first += slice_multiple) {
            const WideSlice slice = {
                {group.shared_diagonals, unshift_diagonals(group.shared_diagonals)},
                first,
                (uint32_t)min_size(group.end_slice - first, slice_multiple)};
            succeeded =
                append_item(&wide_slices, slice) || set_memory_error(&stream->worker->error);
        }
    }
    slot->wide_slice_count = (uint32_t)wide_slices.count;
    succeeded = succeeded && upload_buffer(stream, &slot->wide_slices, wide_slices.items,
                                           wide_slices.count * sizeof(WideSlice));
    free_array(&wide_slices);
    return succeeded;
}

bool load_build_list(Pipeline *pipeline, const GpuTask *task, ColorRole role,
                     ColumnSelection selection) {
    BuildSlot *slot =
        &pipeline->colors[role].build_slots[get_list_slot(task, SIDE_BUILD, selection)];
    const ListKey key = make_list_key(task, role, SIDE_BUILD, selection);
    if (memcmp(&slot->key, &key, sizeof key) == 0)
        return true;
    slot->key = (ListKey){};
    const BuildList *list = get_host_list(task, role, selection);
    if (!list)
        return false;
    const size_t slice_count =
        list->groups.count ? list->groups.items[list->groups.count - 1].end_slice : 0;
    if (!upload_buffer(&pipeline->stream, &slot->slices, list->slices.items,
                       slice_count * task->context->lists.kernel->slice_layout.slice_bytes) ||
        !upload_wide_slices(&pipeline->stream, slot, list,
                            get_join_config(task, role)->slice_multiple))
        return false;
    slot->key = key;
    return true;
}
