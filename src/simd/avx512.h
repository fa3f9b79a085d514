/* AVX-512 with BITALG and VBMI2: Ice Lake, Zen 4 and later. See vec.h. */
#ifndef NQ_SIMD_AVX512_H
#define NQ_SIMD_AVX512_H

#define VEC_BYTES 64
#define VEC_HAS_POPCOUNT true
#define VEC_NAME(name) name##_avx512

#include "simd/types.h"

#include <immintrin.h>

VEC_DEFINE_ZIP(u16, __m512i, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16)
VEC_DEFINE_ZIP(u32, __m512i, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32)
VEC_DEFINE_ZIP(u64, __m512i, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64)

VEC_INLINE bool vec_any(Vec v) { return _mm512_test_epi32_mask((__m512i)v, (__m512i)v) != 0; }

VEC_INLINE VecU8 vec_popcount_u8(Vec v) { return (VecU8)_mm512_popcnt_epi8((__m512i)v); }

VEC_INLINE Vec vec_load_strided_128(const void *source, size_t stride) {
    const uint8_t *bytes = source;
    __m512i v = _mm512_castsi128_si512(_mm_loadu_si128(source));
    v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(bytes + stride)), 1);
    v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(bytes + 2 * stride)), 2);
    return (Vec)_mm512_inserti32x4(v, _mm_loadu_si128((const void *)(bytes + 3 * stride)), 3);
}

VEC_INLINE VecU32 vec_dot_u16(VecU16 a, VecU16 b) {
    return (VecU32)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

VEC_INLINE uint32_t vec_disjoint_u64(Vec a, Vec b) {
    return _mm512_testn_epi64_mask((__m512i)a, (__m512i)b);
}

VEC_INLINE VecU32 vec_popcount_u32(VecU32 v) { return (VecU32)_mm512_popcnt_epi32((__m512i)v); }

VEC_INLINE VecI32 vec_min_i32(VecI32 a, VecI32 b) {
    return (VecI32)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

VEC_INLINE VecU32 vec_count_trailing_zeros_u32(VecU32 v) { return vec_popcount_u32((v - 1) & ~v); }

VEC_INLINE VecU32 vec_lookup_u32(const uint32_t table[32], VecU32 index) {
    return (VecU32)_mm512_permutex2var_epi32(_mm512_loadu_si512(table), (__m512i)index,
                                             _mm512_loadu_si512(table + 16));
}

VEC_INLINE uint32_t vec_nonzero_u32(VecU32 v) {
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
}

/* These compress in a register, merging into `v`: on Zen, compressing to memory is microcoded, and
 * the zeroing form has a false dependency on its destination register. */
VEC_INLINE void vec_compress_store_u64(uint64_t *destination, Vec v, uint32_t lane_mask) {
    _mm512_storeu_si512(destination,
                        _mm512_mask_compress_epi64((__m512i)v, (__mmask8)lane_mask, (__m512i)v));
}

VEC_INLINE void vec_compress_store_u32(uint32_t *destination, VecU32 v, uint32_t lane_mask) {
    _mm512_storeu_si512(destination,
                        _mm512_mask_compress_epi32((__m512i)v, (__mmask16)lane_mask, (__m512i)v));
}

VEC_INLINE VecU8 vec_narrow_nonzero_u32(const Vec v[4]) {
    return (VecU8)_mm512_packs_epi16(_mm512_packs_epi32((__m512i)v[0], (__m512i)v[1]),
                                     _mm512_packs_epi32((__m512i)v[2], (__m512i)v[3]));
}

VEC_INLINE size_t vec_store_bit_indexes(uint32_t *destination, uint64_t bits, uint32_t base) {
    const Vec word_offsets = {0, 8, 16, 24, 32, 40, 48, 56};
    const __m512i all_indexes = (__m512i)(word_offsets * 0x0101010101010101U + 0x0706050403020100U);
    const size_t count = (size_t)__builtin_popcountll(bits);
    __m512i positions = _mm512_mask_compress_epi8(all_indexes, bits, all_indexes);
    for (size_t stored_count = 0;; positions = _mm512_alignr_epi32(positions, positions, 4)) {
        const VecU32 widened = (VecU32)_mm512_cvtepu8_epi32(_mm512_castsi512_si128(positions));
        _mm512_storeu_si512(destination + stored_count, (__m512i)(widened + base));
        stored_count += 16;
        if (stored_count >= count)
            return count;
    }
}

#endif
