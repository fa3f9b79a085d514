/* Segments are short and uneven, so a loop over each would mispredict its end. Instead they are
 * divided into ranges of at most FILTER_WIDTH placements, once for all groups of a join, and one
 * loop without a branch compresses every range. */
#include "engines/split/cpu/kernel/filter.h"

typedef struct [[gnu::may_alias]] {
    uint32_t first;
    uint8_t count;
    uint8_t alignment_mask; /* CHUNK_SIZE - 1 if the segment ends here, and otherwise 0 */
    uint16_t label;         /* the bucket; if sparse, the segment's offset in the last table */
} FilterRange;

static_assert(sizeof(FilterRange) == sizeof(uint64_t), "copy_disjoint moves ranges as words");

static uint16_t get_sparse_bucket(const ProbeList *probe, size_t placement) {
    return get_table_offset(probe->offset_pairs.items, probe->stride, probe->table_count - 1,
                            placement);
}

/* The end of the placements with a bucket below `bucket_count`, in one sparse segment. */
static size_t find_segment_end(const ProbeList *probe, size_t first, size_t end,
                               uint32_t bucket_count) {
    if (first == end || get_sparse_bucket(probe, end - 1) < bucket_count)
        return end;
    for (size_t length = end - first; length > 1; length -= length / 2)
        first += get_sparse_bucket(probe, first + length / 2 - 1) < bucket_count ? length / 2 : 0;
    return first;
}

/* Returns the number of ranges. */
static size_t divide_into_ranges(const Filter *filter) {
    const ProbeList *probe = filter->join->probe;
    const uint32_t bucket_count = filter->join->probe_bucket_count;
    const size_t segment_count = probe->is_sparse ? probe->segment_count : bucket_count;
    const size_t last_table = probe->table_count - 1;
    const uint32_t *starts = probe->segment_starts.items;

    const uint64_t *diagonals =
        probe->entries.diagonals.items + probe->entries.first_indexes[last_table];
    size_t count = 0;
    for (size_t segment = 0; segment < segment_count; segment++) {
        const size_t end = probe->is_sparse ? find_segment_end(probe, starts[segment],
                                                               starts[segment + 1], bucket_count)
                                            : starts[segment + 1];
        /* An empty dense bucket has one range too, which stores the start of the next bucket. */
        for (size_t first = starts[segment];
             first < max_size(end, starts[segment] + !probe->is_sparse);
             first += FILTER_WIDTH, count++) {
            ((FilterRange *)filter->ranges)[count] = (FilterRange){
                (uint32_t)first, (uint8_t)min_size(end - first, FILTER_WIDTH),
                end - first <= FILTER_WIDTH ? CHUNK_SIZE - 1 : 0,
                (uint16_t)(probe->is_sparse ? (segment + 1) * WORDS_PER_ENTRY : segment)};
            if (probe->is_sparse)
                filter->range_diagonals[count] = diagonals[segment];
        }
    }
    return count;
}

bool init_filter(Filter *filter, const JoinArguments *join, KernelScratch *scratch) {
    const ProbeList *probe = join->probe;
    *filter = (Filter){.join = join};
    if (!probe->is_sparse && !probe->filter_mask)
        return true;
    const size_t max_range_count = probe->stride / FILTER_WIDTH + probe->segment_count + VEC_U64S;

    if (!reserve_array(&scratch->filter_ranges, 3 * max_range_count) ||
        !reserve_array(&scratch->pass_mask, probe->stride / 64) ||
        !reserve_array(&scratch->filtered_offset_pairs,
                       count_table_pairs(probe->table_count) * probe->stride) ||
        !reserve_array(&scratch->filtered_chunk_offsets, probe->stride / CHUNK_SIZE) ||
        !reserve_array(&scratch->filtered_bucket_starts, join->probe_bucket_count + 1))
        return false;
    filter->ranges = scratch->filter_ranges.items;
    filter->range_diagonals = filter->ranges + max_range_count;
    filter->active_ranges = filter->ranges + 2 * max_range_count;
    filter->pass_mask = scratch->pass_mask.items;
    filter->offset_pairs = scratch->filtered_offset_pairs.items;
    filter->chunk_offsets = scratch->filtered_chunk_offsets.items;
    filter->bucket_starts = scratch->filtered_bucket_starts.items;
    filter->range_count = divide_into_ranges(filter);
    return true;
}

static void compute_pass_mask(const Filter *filter, uint64_t occupied_diagonals,
                              size_t placement_count) {
    const ProbeList *probe = filter->join->probe;
    const Vec *planes[DIAGONAL_COUNT];
    size_t plane_count = 0;
    for (uint64_t rest = occupied_diagonals; rest; rest &= rest - 1)
        planes[plane_count++] =
            (const Vec *)probe->bit_planes.items +
            popcount(probe->filter_mask & ~rest & (rest - 1)) * (probe->stride / VEC_BITS);
    Vec *pass_mask = (Vec *)filter->pass_mask;
    for (size_t index = 0; index < divide_ceil(placement_count, VEC_BITS); index++) {
        Vec conflicts = {};
        for (size_t i = 0; i < plane_count; i++)
            conflicts |= planes[i][index];
        pass_mask[index] = ~conflicts;
    }
}

/* Copies the offsets of the passing placements of `ranges`. Returns their number, with padding. */
VEC_INLINE size_t compress_ranges(size_t table_count, bool is_sparse, Filter filter,
                                  const uint64_t *ranges, size_t range_count) {
    const size_t stride = filter.join->probe->stride;
    const uint32_t *source = filter.join->probe->offset_pairs.items;
    size_t count = 0;
    for (const FilterRange *range = (const FilterRange *)ranges, *end = range + range_count;
         range < end; range++) {
        const size_t first = range->first;
        const size_t alignment_mask = range->alignment_mask;
        const uint16_t label = range->label;
        uint64_t bits;
        memcpy(&bits, (const uint8_t *)filter.pass_mask + first / 8, sizeof bits);
        const uint32_t mask = (uint32_t)mask_low_bits(bits >> first % 8, range->count);
        if (is_sparse)
            for (size_t chunk = 0; chunk < FILTER_WIDTH / CHUNK_SIZE; chunk++)
                (filter.chunk_offsets + divide_ceil(count, CHUNK_SIZE))[chunk] = label;
        VEC_UNROLL
        for (size_t i = 0; i < FILTER_WIDTH; i += VEC_U32S) {
            const uint32_t lanes = mask >> i & make_low_mask(VEC_U32S);
            VEC_UNROLL
            for (size_t pair = 0; pair < count_table_pairs(table_count); pair++)
                vec_compress_store_u32(filter.offset_pairs + pair * stride + count,
                                       (VecU32)vec_load(source + pair * stride + first + i), lanes);
            count += popcount(lanes);
        }
        VEC_UNROLL
        for (size_t pair = 0; pair < count_table_pairs(table_count); pair++)
            memset(filter.offset_pairs + pair * stride + count, 0, CHUNK_SIZE * sizeof *source);
        count = (count + alignment_mask) & ~alignment_mask;
        if (!is_sparse)
            filter.bucket_starts[label + 1] = (uint32_t)count;
    }
    return count;
}

static FilteredList filter_dense_list(const Filter *filter, uint64_t occupied_diagonals) {
    const ProbeList *probe = filter->join->probe;
    const uint32_t *starts = probe->segment_starts.items;
    if (!occupied_diagonals)
        return (FilteredList){probe->offset_pairs.items, .bucket_starts = starts};
    compute_pass_mask(filter, occupied_diagonals, starts[filter->join->probe_bucket_count]);
    WITH_CONSTANT_TABLE_COUNT(probe->table_count, compress_ranges, false, *filter, filter->ranges,
                              filter->range_count);
    filter->bucket_starts[0] = 0;
    return (FilteredList){filter->offset_pairs, .bucket_starts = filter->bucket_starts};
}

/* Most segments are rejected whole, by the diagonals of the entry that they share. */
static FilteredList filter_sparse_list(const Filter *filter, uint64_t occupied_diagonals) {
    const ProbeList *probe = filter->join->probe;
    compute_pass_mask(filter, occupied_diagonals,
                      probe->segment_starts.items[probe->segment_count]);
    const size_t range_count =
        copy_disjoint(filter->active_ranges, filter->ranges, filter->range_diagonals,
                      filter->range_count, occupied_diagonals);
    const size_t count = WITH_CONSTANT_TABLE_COUNT(probe->table_count, compress_ranges, true,
                                                   *filter, filter->active_ranges, range_count);
    /* The sparse join reads up to FILTER_WIDTH placements further. Offset 0 is the empty entry. */
    for (size_t pair = 0; pair < count_table_pairs(probe->table_count); pair++)
        memset(filter->offset_pairs + pair * probe->stride + count, 0,
               FILTER_WIDTH * sizeof(uint32_t));
    memset(filter->chunk_offsets + count / CHUNK_SIZE, 0,
           FILTER_WIDTH / CHUNK_SIZE * sizeof(uint16_t));
    return (FilteredList){filter->offset_pairs, .placement_count = count,
                          .chunk_offsets = filter->chunk_offsets};
}

FilteredList apply_filter(const Filter *filter, uint64_t occupied_diagonals) {
    return filter->join->probe->is_sparse ? filter_sparse_list(filter, occupied_diagonals)
                                          : filter_dense_list(filter, occupied_diagonals);
}
