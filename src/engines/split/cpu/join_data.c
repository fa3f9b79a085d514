#include "engines/split/cpu/join_data.h"

#define FOR_EACH_INPUT_ARRAY(APPLY, input) \
    APPLY((input)->build.groups); \
    APPLY((input)->build.slices); \
    APPLY((input)->probe.entries.diagonals); \
    APPLY((input)->probe.entries.descriptors); \
    APPLY((input)->probe.offset_pairs); \
    APPLY((input)->probe.bit_planes); \
    APPLY((input)->probe.segment_starts)

size_t get_join_input_bytes(const JoinInput *input) {
    size_t byte_count = 0;
#define ADD_BYTES(array) byte_count += (array).capacity_bytes
    FOR_EACH_INPUT_ARRAY(ADD_BYTES, input);
    return byte_count;
}

void destroy_join_input(JoinInput *input) {
#define FREE(array) free_array(&(array))
    FOR_EACH_INPUT_ARRAY(FREE, input);
}

static void destroy_placement_list(PlacementList *list) {
    free_array(&list->diagonals);
    free_array(&list->entry_indexes);
}

void destroy_kernel_scratch(KernelScratch *scratch) {
    destroy_placement_list(&scratch->placements);
    free_array(&scratch->bucket_starts);
    for (size_t i = 0; i < sizeof scratch->partial_lists / sizeof *scratch->partial_lists; i++) {
        destroy_placement_list(&scratch->partial_lists[i].placements);
        free_array(&scratch->partial_lists[i].ranges);
    }
    free_array(&scratch->row_subsets);
    free_array(&scratch->grouping_masks);
    free_array(&scratch->grouping_counters);
    free_array(&scratch->candidate_indexes);
    free_array(&scratch->filter_ranges);
    free_array(&scratch->pass_mask);
    free_array(&scratch->filtered_offset_pairs);
    free_array(&scratch->filtered_chunk_offsets);
    free_array(&scratch->filtered_bucket_starts);
    free_array(&scratch->active_descriptors);
    free_array(&scratch->table_words);
}
