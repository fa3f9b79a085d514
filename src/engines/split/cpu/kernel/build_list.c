/* Converts the placements of a quadrant into a BuildList: groups of slices. */
#include "engines/split/cpu/kernel/grouping.h"

#include <assert.h>

typedef struct {
    BuildList *list;
    Slice *slice;           /* that is being filled */
    size_t placement_count; /* in it */
    uint64_t placements[VEC_BITS + BYTE_GROUP_SIZE];
} SliceWriter;

static void finish_slice(SliceWriter *writer) {
    Slice *slice = writer->slice++;
    vec_transpose_bits(slice->bit_planes, writer->placements);
    Vec padding_mask = vec_broadcast_u64(PADDING_PLACEMENT);
    for (size_t i = 0; i < DIAGONAL_COUNT; i++)
        padding_mask &= slice->bit_planes[i];
    slice->valid_mask = ~padding_mask;
    writer->placement_count = 0;
}

/* Pads the byte group whose first `count` placements have been stored. */
static void finish_byte_group(SliceWriter *writer, uint32_t bucket, size_t count) {
    for (size_t i = 0; i < BYTE_GROUP_SIZE; i += VEC_U64S)
        vec_store(writer->placements + writer->placement_count + count + i,
                  vec_broadcast_u64(PADDING_PLACEMENT));
    writer->slice->bucket_offsets[writer->placement_count / BYTE_GROUP_SIZE] =
        (uint16_t)(bucket * WORDS_PER_BUCKET);
    writer->placement_count += BYTE_GROUP_SIZE;
    if (writer->placement_count == VEC_BITS)
        finish_slice(writer);
}

static bool finish_group(SliceWriter *writer, uint64_t shared_diagonals, bool is_sparse) {
    if (writer->placement_count) {
        const size_t item_count = writer->placement_count / get_item_size(is_sparse);
        memset(writer->slice->bucket_offsets + item_count, 0,
               (VEC_BITS - item_count) * sizeof(uint16_t));
        while (writer->placement_count < VEC_BITS)
            writer->placements[writer->placement_count++] = PADDING_PLACEMENT;
        finish_slice(writer);
    }
    BuildList *list = writer->list;
    return append_item(&list->groups, (SliceGroup){shared_diagonals,
                                                   (uint32_t)(writer->slice - list->slices.items)});
}

static bool write_ungrouped(SliceWriter *writer, const KernelScratch *scratch,
                            uint32_t bucket_count) {
    const uint32_t *starts = scratch->bucket_starts.items;
    const uint64_t *diagonals = scratch->placements.diagonals.items;
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++)
        for (uint32_t i = starts[bucket]; i < starts[bucket + 1]; i += BYTE_GROUP_SIZE) {
            memcpy(writer->placements + writer->placement_count, diagonals + i,
                   BYTE_GROUP_SIZE * sizeof *diagonals);
            finish_byte_group(writer, bucket, min_size(starts[bucket + 1] - i, BYTE_GROUP_SIZE));
        }
    return finish_group(writer, 0, false);
}

/* Marks the placement at bit `index` of the builder's masks as assigned, and returns its address.
 */
static const uint64_t *assign_placement(GroupBuilder *builder, uint32_t bucket, uint32_t index) {
    builder->unassigned[index / 64] ^= UINT64_C(1) << index % 64;
    return builder->diagonals +
           (builder->bucket_starts[bucket] + index - builder->bucket_first_words[bucket] * 64);
}

static void write_dense_items(SliceWriter *writer, GroupBuilder *builder,
                              const uint32_t *candidates, uint32_t item_count) {
    while (item_count) {
        const uint32_t bucket = builder->word_buckets[*candidates / 64];
        const uint32_t usable_count = (uint32_t)min_size(count_usable_candidates(builder, bucket),
                                                         (size_t)item_count * BYTE_GROUP_SIZE);
        builder->unassigned_counts[bucket] -= usable_count;
        for (uint32_t first = 0; first < usable_count; first += BYTE_GROUP_SIZE, item_count--) {
            const size_t count = min_size(usable_count - first, BYTE_GROUP_SIZE);
            for (size_t i = 0; i < count; i++)
                writer->placements[writer->placement_count + i] =
                    *assign_placement(builder, bucket, candidates[first + i]);
            finish_byte_group(writer, bucket, count);
        }
        candidates += count_candidates(builder, bucket);
    }
}

static void write_sparse_items(SliceWriter *writer, GroupBuilder *builder,
                               const uint32_t *candidates, uint32_t item_count) {
    for (uint32_t first = 0; first < item_count; first += VEC_BITS) {
        /* The candidates are scattered, so the cache misses of a whole slice are overlapped. */
        const uint64_t *addresses[VEC_BITS];
        const size_t count = writer->placement_count = min_size(item_count - first, VEC_BITS);
        for (size_t i = 0; i < count; i++) {
            const uint32_t bucket = builder->word_buckets[candidates[first + i] / 64];
            writer->slice->bucket_offsets[i] = (uint16_t)(bucket * WORDS_PER_BUCKET);
            addresses[i] = assign_placement(builder, bucket, candidates[first + i]);
            __builtin_prefetch(addresses[i]);
        }
        for (size_t i = 0; i < count; i++)
            writer->placements[i] = *addresses[i];
        if (count == VEC_BITS)
            finish_slice(writer);
    }
}

/* Most words of a long list have no candidate, so the others are found first, without a branch. */
static void list_candidates(uint32_t *candidates, const GroupBuilder *builder) {
    for (size_t first = 0; first < builder->word_count; first += 64) {
        const uint64_t *words = builder->candidates + first;
        uint64_t nonzero_words = 0;
        for (size_t i = 0, count = min_size(builder->word_count - first, 64); i < count;
             i += VEC_U64S) {
            const Vec vector = vec_load(words + i);
            nonzero_words |= (uint64_t)(vec_disjoint_u64(vector, vector) ^ make_low_mask(VEC_U64S))
                             << i;
        }
        for (; nonzero_words; nonzero_words &= nonzero_words - 1) {
            const uint32_t i = count_trailing_zeros(nonzero_words);
            candidates += vec_store_bit_indexes(candidates, words[i], (uint32_t)(first + i) * 64);
        }
    }
}

static bool write_groups(SliceWriter *writer, uint32_t bucket_count, const JoinConfig *config,
                         KernelScratch *scratch, CancelToken *token) {
    GroupBuilder builder;
    if (!init_group_builder(&builder, bucket_count, config, scratch) ||
        !reserve_array(&scratch->candidate_indexes, (builder.word_count + 1) * 64))
        return false;
    uint32_t *candidates = scratch->candidate_indexes.items;
    while (builder.unassigned_item_count) {
        uint32_t item_count;
        const uint64_t shared_diagonals =
            select_group(&builder, (uint32_t)writer->list->groups.count, &item_count);
        list_candidates(candidates, &builder);
        (config->is_sparse ? write_sparse_items : write_dense_items)(writer, &builder, candidates,
                                                                     item_count);
        if (!finish_group(writer, shared_diagonals, config->is_sparse) || is_cancelled(token))
            return false;
    }
    return true;
}

bool make_build_list(BuildList *list, const Quadrant *quadrant, BucketKeys keys,
                     const JoinConfig *config, KernelScratch *scratch, CancelToken *token) {
    assert(keys.count * WORDS_PER_BUCKET <= UINT16_MAX);
    if (!generate_placements(quadrant, keys, nullptr, scratch, token))
        return false;
    const size_t max_byte_group_count =
        scratch->bucket_starts.items[keys.count] / BYTE_GROUP_SIZE + keys.count;
    /* One slice for the remainder, and one that join_lists prefetches. */
    if (!reserve_array(&list->slices, max_byte_group_count / VEC_BYTES + 2))
        return false;
    list->groups.count = 0;
    SliceWriter writer;
    writer.list = list;
    writer.slice = list->slices.items;
    writer.placement_count = 0;
    return config->filter_mask || config->is_sparse
               ? write_groups(&writer, keys.count, config, scratch, token)
               : write_ungrouped(&writer, scratch, keys.count);
}
