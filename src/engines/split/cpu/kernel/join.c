/* Counts the disjoint pairs of a build list and a probe list. Nearly all time is spent here.
 *
 * For each group of slices, filter out the probe placements that conflict with the diagonals that
 * the group shares. For each of its slices, build the lookup tables and probe them: by the dense
 * join if matches are frequent, and by the sparse join if they are rare. */
#include "engines/split/cpu/kernel/slice_join.h"

/* The slices of a long list come from main memory, in too many pieces for the hardware prefetcher.
 */
static void prefetch_slice(const Slice *slice, const ProbeList *probe) {
    for (size_t i = 0; i <= 2 * (size_t)probe->quadrant.row_count;
         i += CACHE_LINE_BYTES / VEC_BYTES) {
        __builtin_prefetch(slice->bit_planes + i, 0, 2);
        __builtin_prefetch(slice->bit_planes + FIRST_ANTI_DIAGONAL + i, 0, 2);
    }
    for (size_t i = 0; i < get_items_per_slice(probe->is_sparse);
         i += CACHE_LINE_BYTES / sizeof *slice->bucket_offsets)
        __builtin_prefetch(slice->bucket_offsets + i, 0, 2);
}

bool join_lists(CountMatrix *matrix, const JoinArguments *join, KernelScratch *scratch,
                CancelToken *token) {
    LookupTables tables;
    Filter filter;
    if (!init_lookup_tables(&tables, join, scratch) || !init_filter(&filter, join, scratch))
        return false;
    const BuildList *build = join->build;
    SliceJoin slice_join = {matrix, join, .tables = &tables, .slice = build->slices.items};
    for (size_t i = 0; i < build->groups.count; i++) {
        const SliceGroup group = build->groups.items[i];
        const uint64_t occupied_diagonals =
            join->is_shifted ? unshift_diagonals(group.shared_diagonals) : group.shared_diagonals;
        slice_join.filtered = apply_filter(&filter, occupied_diagonals);
        select_active_entries(&tables, occupied_diagonals);
        for (; slice_join.slice < build->slices.items + group.end_slice; slice_join.slice++) {
            build_lookup_tables(&tables, slice_join.slice);
            prefetch_slice(slice_join.slice + 1, join->probe);
            if (is_cancelled(token) ||
                !(join->probe->is_sparse ? join_sparse : join_dense)(&slice_join))
                return false;
        }
    }
    return true;
}
