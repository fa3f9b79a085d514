/* Compression and lookup one lane at a time, for vectors too narrow to gain from a shuffle. See
 * vec.h. */
#ifndef NQ_SIMD_GENERIC_COMPRESS_H
#define NQ_SIMD_GENERIC_COMPRESS_H

#include "simd/types.h"

VEC_INLINE uint32_t vec_disjoint_u64(Vec a, Vec b) {
    uint32_t disjoint = 0;
    VEC_UNROLL
    for (uint32_t lane = 0; lane < VEC_BYTES / 8; lane++)
        disjoint |= (uint32_t)((a[lane] & b[lane]) == 0) << lane;
    return disjoint;
}

VEC_INLINE void vec_compress_store_u64(uint64_t *destination, Vec v, uint32_t lane_mask) {
    VEC_UNROLL
    for (uint32_t lane = 0; lane < VEC_BYTES / 8; lane++) {
        *destination = v[lane];
        destination += lane_mask >> lane & 1;
    }
}

VEC_INLINE VecU32 vec_lookup_u32(const uint32_t table[32], VecU32 index) {
    VecU32 entries = {};
    VEC_UNROLL
    for (uint32_t lane = 0; lane < VEC_BYTES / 4; lane++)
        entries[lane] = table[index[lane]];
    return entries;
}

#endif
