/* NEON, which every 64-bit Arm CPU has. See vec.h. */
#ifndef NQ_SIMD_NEON_H
#define NQ_SIMD_NEON_H

#define VEC_BYTES 16
#define VEC_HAS_POPCOUNT true
#define VEC_NAME(name) name##_neon

#include "simd/compress_table.h"
#include "simd/generic.h"
#include "simd/generic_compress.h"

#include <arm_neon.h>

VEC_DEFINE_ZIP(u16, uint16x8_t, vzip1q_u16, vzip2q_u16)
VEC_DEFINE_ZIP(u32, uint32x4_t, vzip1q_u32, vzip2q_u32)
VEC_DEFINE_ZIP(u64, uint64x2_t, vzip1q_u64, vzip2q_u64)

VEC_INLINE bool vec_any(Vec v) { return vmaxvq_u32((uint32x4_t)v) != 0; }

VEC_INLINE VecU8 vec_popcount_u8(Vec v) { return (VecU8)vcntq_u8((uint8x16_t)v); }

VEC_INLINE Vec vec_load_strided_128(const void *source, size_t /*stride*/) {
    return (Vec)vld1q_u8(source);
}

VEC_INLINE VecU32 vec_dot_u16(VecU16 a, VecU16 b) {
    const uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    return (VecU32)vmlal_high_u16(low, (uint16x8_t)a, (uint16x8_t)b);
}

VEC_INLINE VecU32 vec_popcount_u32(VecU32 v) {
    return (VecU32)vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)v)));
}

VEC_INLINE VecI32 vec_min_i32(VecI32 a, VecI32 b) {
    return (VecI32)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

VEC_INLINE VecU8 vec_narrow_nonzero_u32(const Vec v[4]) {
    const uint16x8_t low = vqmovn_high_u32(vqmovn_u32((uint32x4_t)v[0]), (uint32x4_t)v[1]);
    const uint16x8_t high = vqmovn_high_u32(vqmovn_u32((uint32x4_t)v[2]), (uint32x4_t)v[3]);
    return (VecU8)vqmovn_high_u16(vqmovn_u16(low), high);
}

VEC_INLINE uint32_t vec_nonzero_u32(VecU32 v) {
    return vaddvq_u32((uint32x4_t)((VecU32)(v != 0) & (VecU32){1, 2, 4, 8}));
}

VEC_INLINE void vec_compress_store_u32(uint32_t *destination, VecU32 v, uint32_t lane_mask) {
    const uint32x4_t lanes =
        vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(compress_table[lane_mask]))));
    const VecU32 bytes = (VecU32)lanes * 0x04040404U + 0x03020100U;
    vst1q_u32(destination, (uint32x4_t)vqtbl1q_u8((uint8x16_t)v, (uint8x16_t)bytes));
}

#endif
