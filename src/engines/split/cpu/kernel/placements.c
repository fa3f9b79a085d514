/* Generates the placements of a quadrant, bucket by bucket.
 *
 * Backtracking mispredicts a branch for most placements, and finds them in no useful order. So the
 * columns are divided into two halves instead. For each split of a bucket's rows between the
 * halves, each placement of the left half is tested against a vector of the right half's, and the
 * disjoint pairs are appended. The halves are generated in the same way, down to the columns of one
 * lookup table. A build list has no tables, but its columns are divided as if it had. */
#include "engines/split/cpu/kernel/internal.h"

#include <assert.h>

/* Generates the placements on the columns of some consecutive lookup tables. */
typedef struct {
    const Quadrant *quadrant;
    TableEntries *entries; /* nullptr for a build list */
    uint32_t total_table_count;
    uint32_t first_table;
    uint32_t table_count;
    uint32_t first_column;
    uint32_t column_count;

    PlacementList *output;
    size_t count;           /* of the output so far */
    size_t capacity;        /* that has been reserved for it */
    size_t max_bucket_size; /* in it; only for a half */

    /* If table_count > 1. */
    const PartialList *left;
    const PartialList *right;
    uint16_t *row_subsets;      /* of the current row set; see list_subsets */
    const uint16_t *row_splits; /* the indexes of the subsets that the left half can fill */
    size_t split_count;
    size_t max_split_size; /* bounds the pairs of one split */
} PlacementGenerator;

constexpr uint32_t MAX_PERMUTATIONS = 6;

/* Capacity is reserved for this many splits at once, which are all those of a small bucket. */
constexpr size_t SPLITS_PER_RESERVE = 20;

static size_t count_permutations(size_t column_count) {
    return column_count < 2 ? 1 : column_count == 2 ? 2 : MAX_PERMUTATIONS;
}

static PlacementGenerator make_half_generator(const PlacementGenerator *parent,
                                              uint32_t first_table, uint32_t table_count) {
    const uint32_t queen_count = parent->quadrant->queen_count;
    PlacementGenerator half = *parent;
    half.first_table = first_table;
    half.table_count = table_count;
    half.first_column = queen_count * first_table / parent->total_table_count;
    half.column_count =
        queen_count * (first_table + table_count) / parent->total_table_count - half.first_column;
    return half;
}

static bool grow_output(PlacementGenerator *generator, size_t capacity) {
    PlacementList *output = generator->output;
    output->diagonals.count = generator->count;
    output->entry_indexes.count = generator->entries ? generator->count : 0;
    if (!grow_array(&output->diagonals, capacity) ||
        (generator->entries && !grow_array(&output->entry_indexes, capacity)))
        return false;
    generator->capacity =
        min_size(output->diagonals.capacity_bytes,
                 generator->entries ? output->entry_indexes.capacity_bytes : SIZE_MAX) /
        sizeof(uint64_t);
    return true;
}

VEC_INLINE bool reserve_capacity(PlacementGenerator *generator, size_t added_count) {
    const size_t capacity = generator->count + added_count + VEC_U64S;
    return capacity <= generator->capacity || grow_output(generator, capacity);
}

/* Padding has the empty entry of each table. */
static bool append_padding(PlacementGenerator *generator, size_t count) {
    if (!reserve_capacity(generator, count))
        return false;
    for (size_t i = generator->count; i < generator->count + count; i += VEC_U64S) {
        vec_store(generator->output->diagonals.items + i, vec_broadcast_u64(PADDING_PLACEMENT));
        if (generator->entries)
            vec_store(generator->output->entry_indexes.items + i, (Vec){});
    }
    generator->count += count;
    return true;
}

/* For one table: tries each permutation of `row_set`. For a probe list, each placement also
 * becomes a table entry. */
VEC_INLINE void append_permutations(size_t column_count, PlacementGenerator *generator,
                                    uint32_t row_set) {
    /* The first k! of these are the permutations of k rows. */
    static const uint8_t permutations[MAX_PERMUTATIONS][MAX_TABLE_COLUMNS] = {
        {0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const PlacementGenerator local = *generator; /* a copy, which no store can alias */
    uint32_t rows[MAX_TABLE_COLUMNS] = {};
    for (size_t i = 0; i < column_count; i++, row_set &= row_set - 1)
        rows[i] = count_trailing_zeros(row_set);
    uint64_t *output = local.output->diagonals.items + local.count;
    uint64_t descriptors[MAX_PERMUTATIONS];
    size_t count = 0;
    VEC_UNROLL
    for (size_t permutation = 0; permutation < count_permutations(column_count); permutation++) {
        uint64_t diagonals = 0;
        uint64_t descriptor = 0;
        VEC_UNROLL
        for (uint32_t i = 0; i < column_count; i++) {
            const uint32_t column = local.first_column + i;
            const uint32_t row = rows[permutations[permutation][i]];
            diagonals |= local.quadrant->diagonals[column][row];
            descriptor |= get_square_index(local.quadrant, column, row) * WORDS_PER_ENTRY << 16 * i;
        }
        output[count] = diagonals;
        descriptors[count] = descriptor;
        count += popcount(diagonals) == 2 * column_count;
    }
    generator->count += count;
    if (!local.entries)
        return;
    /* Each table starts with an empty entry, which TableEntries does not list. */
    const TableEntries entries = *local.entries;
    for (size_t i = 0, index = entries.count; i < count; i++, index++) {
        local.output->entry_indexes.items[local.count + i] =
            (index + 1 - entries.first_indexes[local.first_table])
            << ENTRY_INDEX_BITS * local.first_table;
        entries.diagonals.items[index] = output[i];
        entries.descriptors.items[index] = descriptors[i] | (index + 1 + local.first_table)
                                                                << DESCRIPTOR_ENTRY_SHIFT;
    }
    local.entries->count += count;
}

/* Appends the disjoint pairs of up to SPLITS_PER_RESERVE splits of `row_set`. */
VEC_INLINE void append_pairs(bool has_entries, PlacementGenerator *generator, uint32_t row_set,
                             size_t first_split) {
    const PlacementGenerator local = *generator;
    const PartialList left = *local.left;
    const PartialList right = *local.right;
    const PlacementList output = *local.output;
    size_t count = local.count;
    for (size_t i = first_split, end = min_size(i + SPLITS_PER_RESERVE, local.split_count); i < end;
         i++) {
        const uint32_t left_rows = local.row_subsets[local.row_splits[i]];
        const IndexRange left_range = left.ranges.items[left_rows];
        const IndexRange right_range = right.ranges.items[row_set ^ left_rows];
        for (size_t r = right_range.first; r < right_range.end; r += VEC_U64S) {
            const Vec right_diagonals = vec_load(right.placements.diagonals.items + r);
            const Vec right_indexes =
                has_entries ? vec_load(right.placements.entry_indexes.items + r) : (Vec){};
            for (size_t l = left_range.first; l < left_range.end; l++) {
                const Vec left_diagonals = vec_broadcast_u64(left.placements.diagonals.items[l]);
                const uint64_t left_indexes =
                    has_entries ? left.placements.entry_indexes.items[l] : 0;
                const uint32_t mask = vec_disjoint_u64(right_diagonals, left_diagonals);
                vec_compress_store_u64(output.diagonals.items + count,
                                       right_diagonals | left_diagonals, mask);
                if (has_entries)
                    vec_compress_store_u64(output.entry_indexes.items + count,
                                           right_indexes | left_indexes, mask);
                count += popcount(mask);
            }
        }
    }
    generator->count = count;
}

/* Bit k of a subset's index says whether it has the k-th lowest row of `row_set`. */
static void list_subsets(uint16_t *subsets, uint32_t row_set) {
    subsets[0] = 0;
    for (size_t count = 1; row_set; row_set &= row_set - 1, count *= 2)
        for (size_t i = 0; i < count; i++)
            subsets[count + i] = subsets[i] | (uint16_t)(row_set & -row_set);
}

static bool append_splits(PlacementGenerator *generator, uint32_t row_set) {
    list_subsets(generator->row_subsets, row_set);
    for (size_t first = 0; first < generator->split_count; first += SPLITS_PER_RESERVE) {
        if (!reserve_capacity(generator, SPLITS_PER_RESERVE * generator->max_split_size))
            return false;
        if (generator->entries)
            append_pairs(true, generator, row_set, first);
        else
            append_pairs(false, generator, row_set, first);
    }
    assert(generator->count <= UINT32_MAX);
    return true;
}

static bool append_bucket(PlacementGenerator *generator, uint32_t row_set) {
    if (generator->table_count > 1)
        return append_splits(generator, row_set);
    assert(generator->column_count <= MAX_TABLE_COLUMNS);
    if (!reserve_capacity(generator, MAX_PERMUTATIONS))
        return false;
    if (generator->column_count == 3)
        append_permutations(3, generator, row_set);
    else if (generator->column_count == 2)
        append_permutations(2, generator, row_set);
    else
        append_permutations(generator->column_count > 0, generator, row_set);
    return true;
}

static bool prepare_generator(PlacementGenerator *generator, size_t node, KernelScratch *scratch,
                              CancelToken *token);

/* Fills scratch->partial_lists[node] for every row set, each padded to a positive multiple of
 * `alignment`. */
static bool generate_half(PlacementGenerator *half, size_t node, size_t alignment,
                          KernelScratch *scratch, CancelToken *token) {
    const uint32_t end_set = 1U << half->quadrant->row_count;
    PartialList *list = &scratch->partial_lists[node];
    half->output = &list->placements;
    if (!reserve_array(&list->ranges, end_set) || !prepare_generator(half, node, scratch, token))
        return false;
    for (uint32_t row_set = make_low_mask(half->column_count); row_set < end_set;
         row_set = get_next_combination(row_set)) {
        const size_t first = half->count;
        if (!append_bucket(half, row_set) || is_cancelled(token))
            return false;
        const size_t size = half->count - first;
        half->max_bucket_size = max_size(half->max_bucket_size, size);
        if (!append_padding(half,
                            (size > alignment ? round_up(size, alignment) : alignment) - size))
            return false;
        list->ranges.items[row_set] = (IndexRange){(uint32_t)first, (uint32_t)half->count};
    }
    return true;
}

/* Generates the halves of tree node `node`, and lists the splits between them. */
static bool prepare_generator(PlacementGenerator *generator, size_t node, KernelScratch *scratch,
                              CancelToken *token) {
    if (generator->table_count == 1) {
        if (generator->entries)
            generator->entries->first_indexes[generator->first_table] =
                (uint32_t)generator->entries->count;
        return true;
    }
    PlacementGenerator left =
        make_half_generator(generator, generator->first_table, generator->table_count / 2);
    PlacementGenerator right = make_half_generator(generator, left.first_table + left.table_count,
                                                   generator->table_count - left.table_count);
    /* The buckets of one table are padded to one size, so that the loop over them is predictable.
     */
    const size_t left_alignment = left.table_count == 1 ? count_permutations(left.column_count) : 1;
    const uint32_t subset_count = 1U << generator->column_count;
    if (!generate_half(&left, 2 * node, left_alignment, scratch, token) ||
        !generate_half(&right, 2 * node + 1, VEC_U64S, scratch, token) ||
        !reserve_array(&scratch->row_subsets, 2 * (size_t)subset_count))
        return false;
    generator->left = &scratch->partial_lists[2 * node];
    generator->right = &scratch->partial_lists[2 * node + 1];
    generator->max_split_size = left.max_bucket_size * right.max_bucket_size;
    generator->row_subsets = scratch->row_subsets.items;
    uint16_t *row_splits = generator->row_subsets + subset_count;
    for (uint32_t split = make_low_mask(left.column_count); split < subset_count;
         split = get_next_combination(split))
        row_splits[generator->split_count++] = (uint16_t)split;
    generator->row_splits = row_splits;
    return true;
}

static bool reserve_entries(TableEntries *entries, const Quadrant *quadrant, uint32_t table_count) {
    size_t max_count = table_count;
    for (size_t i = 0; i < divide_ceil(quadrant->queen_count, table_count); i++)
        max_count *= quadrant->row_count;
    entries->count = 0;
    return reserve_array(&entries->diagonals, max_count + VEC_U64S) &&
           reserve_array(&entries->descriptors, max_count + VEC_U64S);
}

bool generate_placements(const Quadrant *quadrant, BucketKeys keys, ProbeList *probe,
                         KernelScratch *scratch, CancelToken *token) {
    const uint32_t table_count =
        probe ? probe->table_count
              : (uint32_t)max_size(divide_ceil(quadrant->queen_count, MAX_TABLE_COLUMNS), 1);
    PlacementGenerator generator = {.quadrant = quadrant,
                                    .entries = probe ? &probe->entries : nullptr,
                                    .total_table_count = table_count,
                                    .table_count = table_count,
                                    .column_count = quadrant->queen_count,
                                    .output = &scratch->placements};
    if (!reserve_array(&scratch->bucket_starts, keys.count + 1) ||
        (probe && !reserve_entries(&probe->entries, quadrant, table_count)) ||
        !prepare_generator(&generator, 1, scratch, token))
        return false;
    uint32_t *starts = scratch->bucket_starts.items;
    starts[0] = 0;
    for (uint32_t bucket = 0; bucket < keys.count; bucket++) {
        const uint32_t row_set = keys.row_sets[bucket];
        const bool has_pivot_row = (row_set & keys.pivot_row_mask) == keys.pivot_row_mask;
        if ((has_pivot_row && !append_bucket(&generator, row_set ^ keys.pivot_row_mask)) ||
            is_cancelled(token) ||
            !append_padding(&generator,
                            probe && !probe->is_sparse ? -generator.count % CHUNK_SIZE : 0))
            return false;
        starts[bucket + 1] = (uint32_t)generator.count;
    }
    return append_padding(&generator, VEC_BITS);
}
