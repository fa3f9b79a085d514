/* The join for frequent matches: it counts them by byte group.
 *
 * One load from each table gives the matches of a probe placement in the whole slice, and a
 * bytewise population count gives their number in each byte group. The counts of a block of probe
 * buckets are then transposed, so that each byte group's counts line up with its build bucket in
 * the matrix. */
#include "engines/split/cpu/kernel/slice_join.h"

/* The matches of a byte group with this many probe placements always fit a byte. */
constexpr size_t MAX_SAFE_LENGTH = UINT8_MAX / (BYTE_GROUP_SIZE * CHUNK_SIZE) * CHUNK_SIZE;

/* From this mean number of placements in a bucket, carry-save adders amortize their final step. */
constexpr size_t MIN_CARRY_SAVE_LENGTH = 24;

/* The filtered probe list, with the tables that it probes. */
typedef struct {
    const uint64_t *words[MAX_TABLES];
    size_t stride;
} ProbeTables;

/* These two return the matches of the chunks from `chunk` to `end`. They set the top bit of a byte
 * of `*overflow` if its count may have wrapped. */

VEC_INLINE VecU8 count_directly(size_t table_count, const ProbeTables *tables,
                                const uint32_t *chunk, const uint32_t *end, VecU8 *overflow) {
    VecU8 sum = {};
    for (; chunk < end; chunk += CHUNK_SIZE) {
        const ChunkOffsets offsets = load_chunk_offsets(table_count, chunk, tables->stride);
        VecU8 counts = {};
        VEC_UNROLL
        for (size_t i = 0; i < CHUNK_SIZE; i++)
            counts += vec_popcount_u8(look_up_matches(table_count, tables->words, &offsets, i));
        *overflow |= sum += counts; /* which are at most 32 */
    }
    return sum;
}

/* Adds `a` and `b` to the one-bit counters `*sum`, and returns their carries. */
VEC_INLINE Vec add_carry_save(Vec *sum, Vec a, Vec b) {
    const Vec partial = a ^ b;
    const Vec carries = (a & b) | (partial & *sum);
    *sum ^= partial;
    return carries;
}

/* Harley and Seal's method needs one population count for a chunk, in place of four. */
VEC_INLINE VecU8 count_by_carry_save(size_t table_count, const ProbeTables *tables,
                                     const uint32_t *chunk, const uint32_t *end, VecU8 *overflow) {
    Vec ones = {};
    Vec twos = {};
    VecU8 four_count = {};
    VecU8 all_four_counts = {};
    for (; chunk < end; chunk += CHUNK_SIZE) {
        const ChunkOffsets offsets = load_chunk_offsets(table_count, chunk, tables->stride);
        Vec carries[2];
        VEC_UNROLL
        for (size_t i = 0; i < 2; i++)
            carries[i] =
                add_carry_save(&ones, look_up_matches(table_count, tables->words, &offsets, 2 * i),
                               look_up_matches(table_count, tables->words, &offsets, 2 * i + 1));
        all_four_counts |= four_count +=
            vec_popcount_u8(add_carry_save(&twos, carries[0], carries[1]));
    }
    /* Below 32, four_count gives a sum of at most 4 * 31 + 2 * 8 + 8. */
    *overflow |= (VecU8)((all_four_counts & 0xe0) != 0);
    const VecU8 two_count = four_count + four_count + vec_popcount_u8(twos);
    return two_count + two_count + vec_popcount_u8(ones);
}

/* Sets counts[i] to the matches of the placements from starts[i] to ends[i]. Returns a vector in
 * which no byte has its top bit set unless its count may have wrapped. */
VEC_INLINE VecU8 count_range_matches(size_t table_count, bool uses_carry_save,
                                     const SliceJoin *join, const uint32_t *starts,
                                     const uint32_t *ends, size_t range_count, VecU8 *counts) {
    ProbeTables tables = {.stride = join->arguments->probe->stride};
    VEC_UNROLL
    for (size_t table = 0; table < table_count; table++)
        tables.words[table] = join->tables->words[table];
    const uint32_t *offset_pairs = join->filtered.offset_pairs;
    VecU8 overflow = {};
    for (size_t i = 0; i < range_count; i++)
        counts[i] = uses_carry_save
                        ? count_by_carry_save(table_count, &tables, offset_pairs + starts[i],
                                              offset_pairs + ends[i], &overflow)
                        : count_directly(table_count, &tables, offset_pairs + starts[i],
                                         offset_pairs + ends[i], &overflow);
    return overflow;
}

/* The same, and zeroes the rest of the block. */
static VecU8 count_block_matches(const SliceJoin *join, const uint32_t *starts,
                                 const uint32_t *ends, size_t range_count,
                                 VecU8 counts[BLOCK_SIZE]) {
    for (size_t i = range_count; i < BLOCK_SIZE; i++)
        counts[i] = (VecU8){};
    const size_t table_count = join->arguments->probe->table_count;
    if (!VEC_HAS_POPCOUNT &&
        ends[range_count - 1] - starts[0] >= MIN_CARRY_SAVE_LENGTH * range_count)
        return WITH_CONSTANT_TABLE_COUNT(table_count, count_range_matches, true, join, starts, ends,
                                         range_count, counts);
    return WITH_CONSTANT_TABLE_COUNT(table_count, count_range_matches, false, join, starts, ends,
                                     range_count, counts);
}

static bool carry_block(const SliceJoin *join, size_t first_bucket) {
    for (size_t item = 0; item < VEC_BYTES; item++) {
        const size_t first = get_matrix_index(
            join->matrix, join->slice->bucket_offsets[item] / WORDS_PER_BUCKET, first_bucket);
        for (size_t i = first; i < first + BLOCK_SIZE; i++)
            if (join->matrix->low_counts.items[i] >> LOW_COUNT_BITS &&
                !carry_low_count(join->matrix, i))
                return false;
    }
    return true;
}

/* Adds `counts` to the matrix. A low count grows by at most 64 * 255, so it does not overflow. */
static bool accumulate_block(const SliceJoin *join, size_t first_bucket,
                             const VecU8 counts[BLOCK_SIZE]) {
    uint16_t *block = join->matrix->low_counts.items + first_bucket * join->matrix->build_size;
    const uint16_t *bucket_offsets = join->slice->bucket_offsets;
    VecU16 all_sums = {};
    for (size_t bucket = 0; bucket < BLOCK_SIZE; bucket += VEC_U16S)
        for (size_t item = 0; item < VEC_BYTES; item += 16) {
            uint64_t packed_offsets[4];
            VEC_UNROLL
            for (size_t i = 0; i < 4; i++)
                memcpy(&packed_offsets[i], bucket_offsets + item + 4 * i, sizeof *packed_offsets);
            Vec item_pairs[8];
            vec_load_columns_u16(item_pairs, (const uint8_t *)(counts + bucket) + item, VEC_BYTES);
            VEC_UNROLL
            for (size_t i = 0; i < 16; i++) {
                const VecU16 pair = (VecU16)item_pairs[i / 2];
                VecU16 *low_counts = (VecU16 *)((uint64_t *)(block + bucket) +
                                                extract_u16(packed_offsets[i / 4], i % 4));
                all_sums |= *low_counts += i % 2 ? pair >> 8 : (VecU16)(pair & UINT8_MAX);
            }
        }
    return !vec_any((Vec)(all_sums >> LOW_COUNT_BITS)) || carry_block(join, first_bucket);
}

/* Takes MAX_SAFE_LENGTH placements of each bucket at a time. */
static bool add_block_without_overflow(const SliceJoin *join, size_t first_bucket,
                                       size_t bucket_count) {
    const uint32_t *bucket_starts = join->filtered.bucket_starts + first_bucket;
    for (uint32_t offset = 0;; offset += MAX_SAFE_LENGTH) {
        uint32_t starts[BLOCK_SIZE];
        uint32_t ends[BLOCK_SIZE];
        bool has_placements = false;
        for (size_t i = 0; i < bucket_count; i++) {
            starts[i] = (uint32_t)min_size(bucket_starts[i] + offset, bucket_starts[i + 1]);
            ends[i] = (uint32_t)min_size(starts[i] + MAX_SAFE_LENGTH, bucket_starts[i + 1]);
            has_placements |= starts[i] < ends[i];
        }
        if (!has_placements)
            return true;
        VecU8 counts[BLOCK_SIZE];
        count_block_matches(join, starts, ends, bucket_count, counts);
        if (!accumulate_block(join, first_bucket, counts))
            return false;
    }
}

static bool add_block(const SliceJoin *join, size_t first_bucket) {
    const uint32_t *starts = join->filtered.bucket_starts + first_bucket;
    const size_t bucket_count =
        min_size(join->arguments->probe_bucket_count - first_bucket, BLOCK_SIZE);
    VecU8 counts[BLOCK_SIZE];
    const VecU8 overflow = count_block_matches(join, starts, starts + 1, bucket_count, counts);
    if (vec_any((Vec)(overflow & 0x80)))
        return add_block_without_overflow(join, first_bucket, bucket_count);
    return accumulate_block(join, first_bucket, counts);
}

bool join_dense(const SliceJoin *join) {
    for (size_t bucket = 0; bucket < join->arguments->probe_bucket_count; bucket += BLOCK_SIZE)
        if (!add_block(join, bucket))
            return false;
    return true;
}
