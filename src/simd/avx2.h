/* AVX2: Haswell, Zen and later, and AVX-512 CPUs that lack BITALG or VBMI2. See vec.h. */
#ifndef NQ_SIMD_AVX2_H
#define NQ_SIMD_AVX2_H

#define VEC_BYTES 32
#define VEC_HAS_POPCOUNT false
#define VEC_NAME(name) name##_avx2

#include "simd/compress_table.h"
#include "simd/generic.h"

#include <immintrin.h>

VEC_DEFINE_ZIP(u16, __m256i, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16)
VEC_DEFINE_ZIP(u32, __m256i, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32)
VEC_DEFINE_ZIP(u64, __m256i, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64)

VEC_INLINE bool vec_any(Vec v) { return !_mm256_testz_si256((__m256i)v, (__m256i)v); }

VEC_INLINE VecU8 vec_popcount_u8(Vec v) {
    const __m256i nibble_popcounts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return (VecU8)_mm256_shuffle_epi8(nibble_popcounts, (__m256i)((VecU8)v & 15)) +
           (VecU8)_mm256_shuffle_epi8(nibble_popcounts, (__m256i)((VecU8)(v >> 4) & 15));
}

VEC_INLINE Vec vec_load_strided_128(const void *source, size_t stride) {
    return (Vec)_mm256_loadu2_m128i((const void *)((const uint8_t *)source + stride), source);
}

VEC_INLINE VecU32 vec_dot_u16(VecU16 a, VecU16 b) {
    return (VecU32)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

VEC_INLINE VecU32 vec_popcount_u32(VecU32 v) {
    const __m256i pairs =
        _mm256_maddubs_epi16((__m256i)vec_popcount_u8((Vec)v), _mm256_set1_epi8(1));
    return (VecU32)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
}

VEC_INLINE VecI32 vec_min_i32(VecI32 a, VecI32 b) {
    return (VecI32)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

/* Index bits 0 to 2 permute each quarter of `table`, and bits 3 and 4 select among the results. */
VEC_INLINE VecU32 vec_lookup_u32(const uint32_t table[32], VecU32 index) {
    __m256 quarters[4];
    VEC_UNROLL
    for (size_t i = 0; i < 4; i++)
        quarters[i] = (__m256)_mm256_permutevar8x32_epi32(
            _mm256_loadu_si256((const void *)(table + 8 * i)), (__m256i)index);
    const __m256 low = _mm256_blendv_ps(quarters[0], quarters[1], (__m256)(index << 28));
    const __m256 high = _mm256_blendv_ps(quarters[2], quarters[3], (__m256)(index << 28));
    return (VecU32)_mm256_blendv_ps(low, high, (__m256)(index << 27));
}

VEC_INLINE uint32_t vec_nonzero_u32(VecU32 v) {
    return (uint32_t)_mm256_movemask_ps((__m256)(v == 0)) ^ 0xffU;
}

VEC_INLINE void vec_compress_store_u32(uint32_t *destination, VecU32 v, uint32_t lane_mask) {
    const __m256i permutation =
        _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&compress_table[lane_mask]));
    _mm256_storeu_si256((void *)destination, _mm256_permutevar8x32_epi32((__m256i)v, permutation));
}

VEC_INLINE VecU8 vec_narrow_nonzero_u32(const Vec v[4]) {
    return (VecU8)_mm256_packs_epi16(_mm256_packs_epi32((__m256i)v[0], (__m256i)v[1]),
                                     _mm256_packs_epi32((__m256i)v[2], (__m256i)v[3]));
}

VEC_INLINE uint32_t vec_disjoint_u64(Vec a, Vec b) {
    return (uint32_t)_mm256_movemask_pd((__m256d)((a & b) == 0));
}

VEC_INLINE void vec_compress_store_u64(uint64_t *destination, Vec v, uint32_t lane_mask) {
    static const uint8_t u32_lane_masks[16] = {0x00, 0x03, 0x0c, 0x0f, 0x30, 0x33, 0x3c, 0x3f,
                                               0xc0, 0xc3, 0xcc, 0xcf, 0xf0, 0xf3, 0xfc, 0xff};
    vec_compress_store_u32((void *)destination, (VecU32)v, u32_lane_masks[lane_mask]);
}

#endif
