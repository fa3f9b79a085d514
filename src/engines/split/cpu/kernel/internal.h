/* What the files of the kernel share. Each file is compiled once for each instruction set. A
 * function returns false if its token is cancelled or an allocation fails. */
#ifndef NQ_SPLIT_CPU_KERNEL_INTERNAL_H
#define NQ_SPLIT_CPU_KERNEL_INTERNAL_H

#include "core/bits.h"
#include "engines/split/cpu/kernel.h"
#include "simd/vec.h"

/* A byte group is 8 placements of one bucket, which have the same byte of each bit plane. */
constexpr uint32_t BYTE_GROUP_SIZE = 8;

/* A chunk is 4 probe placements, which the joins handle in one iteration. */
constexpr size_t CHUNK_SIZE = 4;

/* The probe placements that the filter handles at once. */
constexpr size_t FILTER_WIDTH = 32;

/* A table has an empty entry, which matches nothing, and then at most 16 * 15 * 14 others. */
constexpr uint32_t ENTRY_INDEX_BITS = 12;

/* Entries and buckets are addressed by offsets in 64-bit words, since x86 scales an index by 8. */
constexpr size_t WORDS_PER_ENTRY = VEC_U64S;
constexpr size_t WORDS_PER_BUCKET = BLOCK_SIZE * sizeof(uint16_t) / sizeof(uint64_t);

static_assert((WORDS_PER_ENTRY << ENTRY_INDEX_BITS) <= UINT16_MAX, "an offset fits 16 bits");

/* An entry is the AND of the masks of three squares. Its descriptor has 16 bits for the offset of
 * each mask, where square 0 is no queen, and above them the entry's index among all tables. */
constexpr uint32_t DESCRIPTOR_ENTRY_SHIFT = 16 * MAX_TABLE_COLUMNS;

/* Padding occupies every diagonal, so it is disjoint from no placement that has a queen. */
constexpr uint64_t PADDING_PLACEMENT = UINT64_MAX;

/* VEC_BITS placements of a build list. Bit i of each vector belongs to placement i. */
typedef struct Slice {
    Vec bit_planes[DIAGONAL_COUNT];    /* the placements on each diagonal */
    Vec valid_mask;                    /* those that are not padding */
    uint16_t bucket_offsets[VEC_BITS]; /* in a matrix block, by item */
} Slice;

/* An item is what has one bucket in a slice: a placement if sparse, and otherwise a byte group. */
static inline uint32_t get_item_size(bool is_sparse) { return is_sparse ? 1 : BYTE_GROUP_SIZE; }

static inline uint32_t get_items_per_slice(bool is_sparse) {
    return is_sparse ? VEC_BITS : VEC_BYTES;
}

/* The number of rows of ProbeList.offset_pairs. */
static inline size_t count_table_pairs(size_t table_count) { return divide_ceil(table_count, 2); }

/* One half of a placement's offset pair. */
static inline uint16_t get_table_offset(const uint32_t *offset_pairs, size_t stride, size_t table,
                                        size_t placement) {
    uint16_t offset;
    memcpy(&offset,
           (const uint8_t *)(offset_pairs + table / 2 * stride + placement) +
               table % 2 * sizeof offset,
           sizeof offset);
    return offset;
}

/* The offsets of one chunk. Each word has those of two placements in two tables. */
typedef struct {
    uint64_t words[MAX_TABLES / 2][CHUNK_SIZE / 2];
} ChunkOffsets;

/* Loads the offsets in the first `table_count` tables. The joins are bound by their loads, so each
 * load fetches four. */
VEC_INLINE ChunkOffsets load_chunk_offsets(size_t table_count, const uint32_t *offset_pairs,
                                           size_t stride) {
    ChunkOffsets chunk = {};
    VEC_UNROLL
    for (size_t pair = 0; pair < count_table_pairs(table_count); pair++) {
        VEC_UNROLL
        for (size_t i = 0; i < CHUNK_SIZE / 2; i++)
            memcpy(&chunk.words[pair][i], offset_pairs + pair * stride + 2 * i, sizeof(uint64_t));
    }
    return chunk;
}

/* The AND of the entries of placement `index` of a chunk in the first `table_count` tables. */
VEC_INLINE Vec look_up_matches(size_t table_count, const uint64_t *const *table_words,
                               const ChunkOffsets *chunk, size_t index) {
    Vec matches = vec_broadcast_u64(UINT64_MAX);
    VEC_UNROLL
    for (size_t table = 0; table < table_count; table++)
        matches &=
            *(const Vec *)(table_words[table] + extract_u16(chunk->words[table / 2][index / 2],
                                                            index % 2 * 2 + table % 2));
    return matches;
}

static inline uint32_t get_square_index(const Quadrant *quadrant, uint32_t column, uint32_t row) {
    return 1 + column * quadrant->row_count + row;
}

/* Copies each values[i] whose diagonals[i] avoid `occupied_diagonals`, and returns their number. It
 * may overwrite one vector after them. */
static inline size_t copy_disjoint(uint64_t *target, const uint64_t *values,
                                   const uint64_t *diagonals, size_t count,
                                   uint64_t occupied_diagonals) {
    size_t copied_count = 0;
    for (size_t i = 0; i < count; i += VEC_U64S) {
        const uint32_t mask =
            vec_disjoint_u64(vec_load(diagonals + i), vec_broadcast_u64(occupied_diagonals)) &
            make_low_mask((uint32_t)min_size(count - i, VEC_U64S));
        vec_compress_store_u64(target + copied_count, vec_load(values + i), mask);
        copied_count += popcount(mask);
    }
    return copied_count;
}

/* Calls `function` with `table_count` as a constant, so that its loops over the tables unroll. */
#define WITH_CONSTANT_TABLE_COUNT(table_count, function, ...) \
    ((table_count) == 1   ? function(1, __VA_ARGS__) \
     : (table_count) == 2 ? function(2, __VA_ARGS__) \
     : (table_count) == 3 ? function(3, __VA_ARGS__) \
                          : function(MAX_TABLES, __VA_ARGS__))

#define generate_placements VEC_NAME(generate_placements)
#define make_build_list VEC_NAME(make_build_list)
#define make_probe_list VEC_NAME(make_probe_list)
#define join_lists VEC_NAME(join_lists)

/* Sets scratch->placements and scratch->bucket_starts, with VEC_BITS of padding after the last
 * placement. `probe` is nullptr for a build list. Otherwise its table_count and is_sparse are set,
 * and this also lists its entries, and pads each dense bucket to whole chunks. */
bool generate_placements(const Quadrant *quadrant, BucketKeys keys, ProbeList *probe,
                         KernelScratch *scratch, CancelToken *token);

/* See SplitKernel. */
bool make_build_list(BuildList *list, const Quadrant *quadrant, BucketKeys keys,
                     const JoinConfig *config, KernelScratch *scratch, CancelToken *token);
bool make_probe_list(ProbeList *list, const Quadrant *quadrant, BucketKeys keys,
                     const JoinConfig *config, KernelScratch *scratch, CancelToken *token);
bool join_lists(CountMatrix *matrix, const JoinArguments *join, KernelScratch *scratch,
                CancelToken *token);

#endif
