/* Converts the placements of a quadrant into a ProbeList. */
#include "engines/split/cpu/kernel/internal.h"

#include <assert.h>

/* While a sparse list is sorted, the bucket of each placement is stored above its entry indexes. */
constexpr uint32_t BUCKET_SHIFT = MAX_TABLES * ENTRY_INDEX_BITS;

static uint32_t get_entry_index(uint64_t entry_indexes, size_t table) {
    return (uint32_t)(entry_indexes >> ENTRY_INDEX_BITS * table) & make_low_mask(ENTRY_INDEX_BITS);
}

/* A counting sort of the entry indexes by the last table, whose entries are numbered from 1. It
 * swaps the two arrays of scratch->placements, and so loses the diagonals. */
static void sort_into_segments(ProbeList *list, KernelScratch *scratch, uint32_t bucket_count) {
    const size_t last_table = list->table_count - 1;
    const uint32_t *bucket_starts = scratch->bucket_starts.items;
    PlacementList *placements = &scratch->placements;
    *placements = (PlacementList){.diagonals = placements->entry_indexes,
                                  .entry_indexes = placements->diagonals};
    const uint64_t *unsorted = placements->diagonals.items;
    uint64_t *sorted = placements->entry_indexes.items;
    uint32_t *starts = list->segment_starts.items;
    memset(starts, 0, (list->segment_count + 2) * sizeof *starts);
    for (size_t i = 0, count = bucket_starts[bucket_count]; i < count; i++)
        starts[get_entry_index(unsorted[i], last_table) + 1]++;
    for (size_t segment = 1; segment <= list->segment_count; segment++)
        starts[segment + 1] += starts[segment];
    for (uint64_t bucket = 0; bucket < bucket_count; bucket++)
        for (size_t i = bucket_starts[bucket], end = bucket_starts[bucket + 1]; i < end; i++)
            sorted[starts[get_entry_index(unsorted[i], last_table)]++] =
                unsorted[i] | bucket << BUCKET_SHIFT;
}

/* Looking up the diagonals again is faster than sorting them too. */
VEC_INLINE void restore_diagonals(size_t table_count, const ProbeList *list,
                                  const PlacementList *placements, size_t count) {
    const TableEntries entries = list->entries;
    const uint64_t *entry_indexes = placements->entry_indexes.items;
    uint64_t *diagonals = placements->diagonals.items;
    for (size_t i = 0; i < count; i++) {
        uint64_t mask = 0;
        VEC_UNROLL
        for (size_t table = 0; table < table_count; table++)
            mask |= entries.diagonals.items[entries.first_indexes[table] +
                                            get_entry_index(entry_indexes[i], table) - 1];
        diagonals[i] = mask;
    }
}

static void write_offsets(ProbeList *list, const uint64_t *restrict entry_indexes, size_t count) {
    for (size_t pair = 0; pair < count_table_pairs(list->table_count); pair++) {
        uint32_t *restrict offset_pairs = list->offset_pairs.items + pair * list->stride;
        const size_t last_table = list->table_count - 1;
        const uint32_t bucket_shift = 16 * (last_table % 2);
        const uint32_t bucket_mask =
            list->is_sparse && pair == last_table / 2 ? (uint32_t)UINT16_MAX << bucket_shift : 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t offsets = (get_entry_index(entry_indexes[i], 2 * pair) |
                                      get_entry_index(entry_indexes[i], 2 * pair + 1) << 16) *
                                     (uint32_t)WORDS_PER_ENTRY;
            const uint32_t bucket = (uint32_t)(entry_indexes[i] >> BUCKET_SHIFT) << bucket_shift;
            offset_pairs[i] = (offsets & ~bucket_mask) | (bucket & bucket_mask);
        }
    }
}

static void write_bit_planes(ProbeList *list, const uint64_t *diagonals, size_t count) {
    for (size_t first = 0; first < count; first += VEC_BITS) {
        Vec transposed[DIAGONAL_COUNT];
        vec_transpose_bits(transposed, diagonals + first);
        Vec *plane = (Vec *)list->bit_planes.items + first / VEC_BITS;
        for (uint64_t rest = list->filter_mask; rest;
             rest &= rest - 1, plane += list->stride / VEC_BITS)
            *plane = transposed[count_trailing_zeros(rest)];
    }
}

bool make_probe_list(ProbeList *list, const Quadrant *quadrant, BucketKeys keys,
                     const JoinConfig *config, KernelScratch *scratch, CancelToken *token) {
    assert(!config->is_sparse ||
           (config->table_count >= 2 && quadrant->queen_count >= config->table_count));
    list->quadrant = *quadrant;
    list->table_count = config->table_count;
    list->is_sparse = config->is_sparse;
    list->filter_mask = config->filter_mask | unshift_diagonals(config->filter_mask);
    if (!generate_placements(quadrant, keys, list, scratch, token))
        return false;
    const size_t count = scratch->bucket_starts.items[keys.count];
    const TableEntries *entries = &list->entries;
    list->segment_count =
        list->is_sparse ? (uint32_t)entries->count - entries->first_indexes[list->table_count - 1]
                        : keys.count;
    /* The filter pads each sparse segment to whole chunks. It also accesses FILTER_WIDTH offsets
     * and one word of each bit plane past the end. */
    const size_t padding_count = list->is_sparse ? (size_t)list->segment_count * CHUNK_SIZE : 0;
    list->stride = round_up(count + padding_count + 2 * FILTER_WIDTH, VEC_BITS);
    if (!reserve_array(&list->offset_pairs, count_table_pairs(list->table_count) * list->stride) ||
        !reserve_array(&list->bit_planes, popcount(list->filter_mask) * list->stride / 64) ||
        !reserve_array(&list->segment_starts, list->segment_count + 2))
        return false;
    if (list->is_sparse) {
        sort_into_segments(list, scratch, keys.count);
        WITH_CONSTANT_TABLE_COUNT(list->table_count, restore_diagonals, list, &scratch->placements,
                                  count);
    } else {
        memcpy(list->segment_starts.items, scratch->bucket_starts.items,
               (keys.count + 1) * sizeof(uint32_t));
    }
    write_offsets(list, scratch->placements.entry_indexes.items, count);
    if (list->filter_mask)
        write_bit_planes(list, scratch->placements.diagonals.items, count);
    return true;
}
