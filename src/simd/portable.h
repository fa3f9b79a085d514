/* No intrinsics: the compiler maps these to the baseline instructions of the target. See vec.h. */
#ifndef NQ_SIMD_PORTABLE_H
#define NQ_SIMD_PORTABLE_H

#define VEC_BYTES 16
#define VEC_HAS_POPCOUNT false
#define VEC_NAME(name) name##_portable

#include "simd/generic.h"
#include "simd/generic_compress.h"

#define ZIP_LOW_16(a, b) \
    __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define ZIP_LOW_8(a, b) __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define ZIP_HIGH_8(a, b) __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#define ZIP_LOW_4(a, b) __builtin_shufflevector(a, b, 0, 4, 1, 5)
#define ZIP_HIGH_4(a, b) __builtin_shufflevector(a, b, 2, 6, 3, 7)
#define ZIP_LOW_2(a, b) __builtin_shufflevector(a, b, 0, 2)
#define ZIP_HIGH_2(a, b) __builtin_shufflevector(a, b, 1, 3)

VEC_DEFINE_ZIP(u16, VecU16, ZIP_LOW_8, ZIP_HIGH_8)
VEC_DEFINE_ZIP(u32, VecU32, ZIP_LOW_4, ZIP_HIGH_4)
VEC_DEFINE_ZIP(u64, Vec, ZIP_LOW_2, ZIP_HIGH_2)

VEC_INLINE bool vec_any(Vec v) { return (v[0] | v[1]) != 0; }

VEC_INLINE VecU8 vec_popcount_u8(Vec v) {
    const Vec pairs = v - (v >> 1 & 0x5555555555555555U);
    const Vec nibbles = (pairs & 0x3333333333333333U) + (pairs >> 2 & 0x3333333333333333U);
    return (VecU8)(nibbles + (nibbles >> 4)) & 15;
}

VEC_INLINE Vec vec_load_strided_128(const void *source, size_t /*stride*/) {
    Vec v;
    memcpy(&v, source, sizeof v);
    return v;
}

VEC_INLINE VecU32 vec_dot_u16(VecU16 a, VecU16 b) {
    return ((VecU32)a & UINT16_MAX) * ((VecU32)b & UINT16_MAX) +
           ((VecU32)a >> 16) * ((VecU32)b >> 16);
}

VEC_INLINE VecU32 vec_popcount_u32(VecU32 v) {
    const VecU32 bytes = (VecU32)vec_popcount_u8((Vec)v);
    const VecU32 pairs = bytes + (bytes >> 8);
    return (pairs + (pairs >> 16)) & UINT8_MAX;
}

VEC_INLINE VecI32 vec_min_i32(VecI32 a, VecI32 b) { return b ^ ((a ^ b) & (a < b)); }

VEC_INLINE VecU8 vec_narrow_nonzero_u32(const Vec v[4]) {
    VecU32 bytes = {};
    VEC_UNROLL
    for (uint32_t i = 0; i < 4; i++)
        bytes |= ~(VecU32)((VecU32)v[i] == 0) & 1U << 8 * i;
    /* Two zips of the halves transpose the 4 x 4 bytes. SSE2 has no general byte shuffle. */
    VecU8 result = (VecU8)bytes;
    VEC_UNROLL
    for (uint32_t i = 0; i < 2; i++)
        result = ZIP_LOW_16(result, (VecU8)ZIP_HIGH_2((Vec)result, (Vec)result));
    return result;
}

VEC_INLINE uint32_t vec_nonzero_u32(VecU32 v) {
    const Vec bits = (Vec)((VecU32)(v != 0) & (VecU32){1, 2, 4, 8});
    const uint64_t halves = bits[0] | bits[1];
    return (uint32_t)(halves | halves >> 32);
}

VEC_INLINE void vec_compress_store_u32(uint32_t *destination, VecU32 v, uint32_t lane_mask) {
    VEC_UNROLL
    for (uint32_t lane = 0; lane < VEC_BYTES / 4; lane++) {
        *destination = v[lane];
        destination += lane_mask >> lane & 1;
    }
}

#endif
