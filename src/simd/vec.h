/* The vector operations of the kernels. The build compiles each kernel once for each instruction
 * set, whose header it names in VEC_HEADER. Arithmetic and logic come from the compiler's vector
 * extension; that header supplies only what the extension cannot express:
 *
 * VEC_HAS_POPCOUNT                 whether vec_popcount_u8 is one instruction
 * vec_any(v)                       whether any bit of `v` is set
 * vec_popcount_u8/u32(v)           the number of set bits in each lane
 * vec_count_trailing_zeros_u32(v)  the index of the lowest set bit of each lane, which is not 0
 * vec_min_i32(a, b)                the minimum in each lane
 * vec_dot_u16(a, b)                products of lanes below 2^15, summed in pairs into 32-bit lanes
 * vec_zip_low/high_u16/u32/u64     interleaves two vectors within each 128-bit block
 * vec_lookup_u32(table, index)     table[index] in each lane, for index < 32
 * vec_nonzero_u32(v)               a mask with a bit for each lane that is not 0
 * vec_disjoint_u64(a, b)           a mask with a bit for each lane in which (a & b) == 0
 *
 * vec_load_strided_128(source, stride)
 *     Loads 128-bit blocks that are `stride` bytes apart.
 * vec_narrow_nonzero_u32(v)
 *     Narrows the lanes of four vectors to bytes that are 0 exactly where the lanes are. Byte
 *     4i + j of each 128-bit block comes from lane j of that block of v[i].
 *
 * The remaining operations may also write indeterminate values after their results:
 *
 * vec_compress_store_u32/u64(destination, v, lane_mask)
 *     Stores the lanes that `lane_mask` selects, contiguously.
 * vec_store_bit_indexes(destination, bits, base)
 *     Stores `base` plus the index of each set bit of `bits`, and returns their number.
 */
#ifndef NQ_SIMD_VEC_H
#define NQ_SIMD_VEC_H

#include VEC_HEADER

constexpr size_t VEC_BITS = (size_t)VEC_BYTES * 8;
constexpr size_t VEC_U16S = VEC_BYTES / 2;
constexpr size_t VEC_U32S = VEC_BYTES / 4;
constexpr size_t VEC_U64S = VEC_BYTES / 8;

VEC_INLINE Vec vec_load(const void *source) {
    Vec v;
    memcpy(&v, source, sizeof v);
    return v;
}

VEC_INLINE void vec_store(void *destination, Vec v) { memcpy(destination, &v, sizeof v); }

VEC_INLINE Vec vec_broadcast_u64(uint64_t value) { return (Vec){} + value; }

/* Field `index` of the four in `word`. From shifts, GCC emits three instructions for 1 and 2. */
VEC_INLINE size_t extract_u16(uint64_t word, size_t index) {
#ifdef __BMI__
    if (index == 1 || index == 2)
        return _bextr_u64(word, 16 * (uint32_t)index, 16);
#endif
    return (uint16_t)(word >> 16 * index);
}

/* The low `count` bits of `word`, for count < 64. GCC does not select BZHI by itself. */
VEC_INLINE uint64_t mask_low_bits(uint64_t word, uint32_t count) {
#ifdef __BMI2__
    return _bzhi_u64(word, count);
#else
    return word & ((UINT64_C(1) << count) - 1);
#endif
}

/* Widens and adds adjacent 32-bit lanes. */
VEC_INLINE Vec vec_widen_u32(VecU32 v) { return ((Vec)v & UINT32_MAX) + ((Vec)v >> 32); }

VEC_INLINE uint64_t vec_sum_u64(Vec v) {
    uint64_t sum = 0;
    for (size_t lane = 0; lane < VEC_U64S; lane++)
        sum += v[lane];
    return sum;
}

/* Reads 8 columns of a 16-bit matrix with VEC_U16S rows that lie `stride` bytes apart. */
VEC_INLINE void vec_load_columns_u16(Vec columns[8], const void *source, size_t stride) {
    Vec rows[8];
    Vec pairs[8];
    Vec quads[8];
    VEC_UNROLL
    for (size_t i = 0; i < 8; i++)
        rows[i] = vec_load_strided_128((const uint8_t *)source + i * stride, 8 * stride);
    VEC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        pairs[i] = vec_zip_low_u16(rows[2 * i], rows[2 * i + 1]);
        pairs[4 + i] = vec_zip_high_u16(rows[2 * i], rows[2 * i + 1]);
    }
    VEC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        quads[i / 2 * 4 + i % 2] = vec_zip_low_u32(pairs[2 * i], pairs[2 * i + 1]);
        quads[i / 2 * 4 + i % 2 + 2] = vec_zip_high_u32(pairs[2 * i], pairs[2 * i + 1]);
    }
    VEC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        columns[2 * i] = vec_zip_low_u64(quads[2 * i], quads[2 * i + 1]);
        columns[2 * i + 1] = vec_zip_high_u64(quads[2 * i], quads[2 * i + 1]);
    }
}

/* Three rounds of a bit transposition, on 8 vectors that lie `step` apart. */
VEC_INLINE void vec_swap_bits(Vec *vectors, size_t step) {
    Vec block[8];
    VEC_UNROLL
    for (size_t i = 0; i < 8; i++)
        block[i] = vectors[i * step];
    VEC_UNROLL
    for (size_t round = 0; round < 3; round++) {
        const size_t distance = (size_t)1 << round;
        const uint64_t shift = distance * step;
        const uint64_t low = UINT64_MAX / ((UINT64_C(1) << shift) + 1);
        VEC_UNROLL
        for (size_t i = 0; i < 8; i++) {
            if (i & distance)
                continue;
            const Vec difference = ((block[i] >> shift) ^ block[i + distance]) & low;
            block[i + distance] ^= difference;
            block[i] ^= difference << shift;
        }
    }
    VEC_UNROLL
    for (size_t i = 0; i < 8; i++)
        vectors[i * step] = block[i];
}

/* Transposes VEC_BITS words into bit planes: bit i of planes[b] is bit b of words[i]. */
static inline void vec_transpose_bits(Vec planes[64], const uint64_t *words) {
    for (size_t i = 0; i < 64; i += 2) {
        const Vec even = vec_load_strided_128(words + i, 128 * sizeof *words);
        const Vec odd = vec_load_strided_128(words + 64 + i, 128 * sizeof *words);
        planes[i] = vec_zip_low_u64(even, odd);
        planes[i + 1] = vec_zip_high_u64(even, odd);
    }
    for (size_t i = 0; i < 8; i++)
        vec_swap_bits(planes + 8 * i, 1);
    for (size_t i = 0; i < 8; i++)
        vec_swap_bits(planes + i, 8);
}

#endif
