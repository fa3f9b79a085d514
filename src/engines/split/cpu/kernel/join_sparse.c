/* The join for rare matches: it finds them one by one.
 *
 * If a color occupies most diagonals, nearly all byte groups count 0. Without byte groups, a group
 * of slices can also share far more diagonals. So a first pass only records hits: which probe
 * placements have a match in which 32-bit lane of the slice. The hits are listed without a branch,
 * and a second pass looks up each again, one lane wide. The placements of a chunk share their entry
 * of the last table, which saves one load each. */
#include "engines/split/cpu/kernel/slice_join.h"

/* One vector of hit masks has a bit for each lane and each of this many probe placements. */
constexpr size_t HIT_VECTOR_SIZE = 8 * CHUNK_SIZE;

/* Probe placements whose hits are resolved together, while their offsets are in the L1 cache. */
constexpr size_t PASS_SIZE = 32768 / VEC_U32S;

constexpr size_t QUEUE_CAPACITY = PASS_SIZE / HIT_VECTOR_SIZE * VEC_U32S;

static_assert(HIT_VECTOR_SIZE <= FILTER_WIDTH, "apply_filter pads the last hit vector");

typedef uint32_t AliasedU32 [[gnu::may_alias]];

/* Nonzero masks, each with a tag. */
typedef struct {
    size_t count;
    uint32_t masks[QUEUE_CAPACITY + VEC_U32S];
    uint32_t tags[QUEUE_CAPACITY + VEC_U32S];
} MaskQueue;

typedef struct {
    size_t count;
    uint32_t items[QUEUE_CAPACITY + VEC_U32S]; /* placement * VEC_U32S + lane */
} HitList;

/* Up to PASS_SIZE filtered placements, and the tables that they probe. */
typedef struct {
    const uint64_t *words[MAX_TABLES];
    const uint32_t *offset_pairs;
    size_t stride;
    const uint16_t *chunk_offsets;
} ProbePass;

/* Stores the nonzero `masks` at index `count` of the queue, and returns the new count. */
VEC_INLINE size_t enqueue_masks(MaskQueue *queue, size_t count, VecU32 masks, VecU32 tags) {
    const uint32_t nonzero = vec_nonzero_u32(masks);
    vec_compress_store_u32(queue->masks + count, masks, nonzero);
    vec_compress_store_u32(queue->tags + count, tags, nonzero);
    return count + popcount(nonzero);
}

/* Returns a byte for each placement of the chunk and each lane, which is 0 unless they match. */
VEC_INLINE VecU8 probe_chunk(size_t table_count, const ProbePass *pass, size_t chunk) {
    const Vec shared_matches =
        *(const Vec *)(pass->words[table_count - 1] + pass->chunk_offsets[chunk]);
    const ChunkOffsets offsets =
        load_chunk_offsets(table_count - 1, pass->offset_pairs + chunk * CHUNK_SIZE, pass->stride);
    Vec matches[CHUNK_SIZE];
    VEC_UNROLL
    for (size_t i = 0; i < CHUNK_SIZE; i++)
        matches[i] = look_up_matches(table_count - 1, pass->words, &offsets, i) & shared_matches;
    return vec_narrow_nonzero_u32(matches);
}

/* The tag of a hit mask is the hit of its bit 0. Bit 8i + j is i lanes and j chunks further. */
VEC_INLINE void find_hit_masks(size_t table_count, MaskQueue *queue, const ProbePass *pass,
                               size_t placement_count) {
    VecU32 hit_masks[PASS_SIZE / HIT_VECTOR_SIZE];
    const size_t vector_count = divide_ceil(placement_count, HIT_VECTOR_SIZE);
    for (size_t index = 0; index < vector_count; index++) {
        VecU8 misses = {};
        VEC_UNROLL
        for (size_t chunk = 0; chunk < 8; chunk++)
            misses += misses - (VecU8)(probe_chunk(table_count, pass, 8 * index + 7 - chunk) == 0);
        hit_masks[index] = (VecU32)~misses;
    }
    VecU32 tags = {};
    for (uint32_t lane = 0; lane < VEC_U32S; lane++)
        tags[lane] = lane % 4 * (uint32_t)VEC_U32S + lane / 4 * 4;
    size_t count = 0;
    for (size_t index = 0; index < vector_count; index++, tags += HIT_VECTOR_SIZE * VEC_U32S)
        count = enqueue_masks(queue, count, hit_masks[index], tags);
    queue->count = count;
}

/* Moves the lowest bit of each hit mask to `hits`, and removes the masks that become 0. */
static void extract_hits(HitList *hits, MaskQueue *queue) {
    vec_store(queue->masks + queue->count, (Vec){});
    uint32_t *items = hits->items + hits->count;
    hits->count += queue->count;
    size_t count = 0;
    for (size_t i = 0, end = queue->count; i < end; i += VEC_U32S) {
        const VecU32 masks = (VecU32)vec_load(queue->masks + i);
        const VecU32 tags = (VecU32)vec_load(queue->tags + i);
        const VecU32 bits = vec_count_trailing_zeros_u32(masks);
        vec_store(items + i, (Vec)(tags + bits % 8 * (CHUNK_SIZE * VEC_U32S) + bits / 8));
        count = enqueue_masks(queue, count, masks & (masks - 1), tags);
    }
    queue->count = count;
}

/* Queues the matches of each hit in its lane, with the tag probe_bucket * VEC_U32S + lane. */
VEC_INLINE void find_matches(size_t table_count, MaskQueue *queue, const HitList *hits,
                             ProbePass pass) {
    queue->count = hits->count;
#pragma GCC unroll 2
    for (size_t i = 0, count = hits->count; i < count; i++) {
        const size_t hit = hits->items[i];
        const size_t placement = hit / VEC_U32S;
        const size_t lane = hit % VEC_U32S;
        uint32_t matches = UINT32_MAX;
        VEC_UNROLL
        for (size_t table = 0; table < table_count; table++) {
            const size_t offset =
                table < table_count - 1
                    ? get_table_offset(pass.offset_pairs, pass.stride, table, placement)
                    : pass.chunk_offsets[placement / CHUNK_SIZE];
            matches &= ((const AliasedU32 *)pass.words[table])[2 * offset + lane];
        }
        queue->masks[i] = matches;
        queue->tags[i] =
            get_table_offset(pass.offset_pairs, pass.stride, table_count - 1, placement) *
                (uint32_t)VEC_U32S +
            (uint32_t)lane;
    }
}

/* Counts the lowest match of each mask in the matrix, and removes the masks that become 0. */
static bool add_matches(CountMatrix *matrix, MaskQueue *queue, const Slice *slice) {
    uint32_t probe_indexes[QUEUE_CAPACITY]; /* the probe bucket's part of get_matrix_index */
    uint32_t items[QUEUE_CAPACITY];
    const size_t match_count = queue->count;
    const uint32_t build_size = matrix->build_size;
    vec_store(queue->masks + match_count, (Vec){});
    size_t count = 0;
    for (size_t i = 0; i < match_count; i += VEC_U32S) {
        const VecU32 masks = (VecU32)vec_load(queue->masks + i);
        const VecU32 tags = (VecU32)vec_load(queue->tags + i);
        const VecU32 within_block = tags / VEC_U32S % BLOCK_SIZE;
        vec_store(probe_indexes + i,
                  (Vec)((tags / VEC_U32S - within_block) * build_size + within_block));
        vec_store(items + i, (Vec)(tags % VEC_U32S * 32 + vec_count_trailing_zeros_u32(masks)));
        count = enqueue_masks(queue, count, masks & (masks - 1), tags);
    }
    queue->count = count;
    uint16_t *low_counts = matrix->low_counts.items;
#pragma GCC unroll 4
    for (size_t i = 0; i < match_count; i++) {
        const size_t index = probe_indexes[i] + (size_t)slice->bucket_offsets[items[i]] *
                                                    (BLOCK_SIZE / WORDS_PER_BUCKET);
        if (++low_counts[index] >> LOW_COUNT_BITS && !carry_low_count(matrix, index))
            return false;
    }
    return true;
}

/* As separate functions, these loops keep all their variables in registers. */
[[gnu::noinline]] static void search_pass(size_t table_count, MaskQueue *queue,
                                          const ProbePass *pass, size_t placement_count) {
    WITH_CONSTANT_TABLE_COUNT(table_count, find_hit_masks, queue, pass, placement_count);
}

[[gnu::noinline]] static void resolve_hits(size_t table_count, MaskQueue *queue,
                                           const HitList *hits, const ProbePass *pass) {
    WITH_CONSTANT_TABLE_COUNT(table_count, find_matches, queue, hits, *pass);
}

bool join_sparse(const SliceJoin *join) {
    const size_t table_count = join->arguments->probe->table_count;
    const FilteredList filtered = join->filtered;
    MaskQueue hit_masks;
    HitList hits;
    MaskQueue matches;
    for (size_t first = 0; first < filtered.placement_count; first += PASS_SIZE) {
        ProbePass pass = {.offset_pairs = filtered.offset_pairs + first,
                          .stride = join->arguments->probe->stride,
                          .chunk_offsets = filtered.chunk_offsets + first / CHUNK_SIZE};
        memcpy(pass.words, join->tables->words, sizeof pass.words);
        search_pass(table_count, &hit_masks, &pass,
                    min_size(filtered.placement_count - first, PASS_SIZE));
        while (hit_masks.count) {
            for (hits.count = 0; hit_masks.count && hits.count + hit_masks.count <= QUEUE_CAPACITY;)
                extract_hits(&hits, &hit_masks);
            for (resolve_hits(table_count, &matches, &hits, &pass); matches.count;)
                if (!add_matches(join->matrix, &matches, join->slice))
                    return false;
        }
    }
    return true;
}
