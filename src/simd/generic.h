/* Generic fallbacks for the operations for which only AVX-512 has an instruction. See vec.h. */
#ifndef NQ_SIMD_GENERIC_H
#define NQ_SIMD_GENERIC_H

#include "simd/types.h"

/* The lowest set bit converts to a float exactly, whose exponent is its index plus 127. */
VEC_INLINE VecU32 vec_count_trailing_zeros_u32(VecU32 v) {
    typedef float Floats [[gnu::vector_size(VEC_BYTES)]];
    return (((VecU32) __builtin_convertvector((VecI32)(v & -v), Floats) >> 23) + 1) % 32;
}

VEC_INLINE size_t vec_store_bit_indexes(uint32_t *destination, uint64_t bits, uint32_t base) {
    const size_t count = (size_t)__builtin_popcountll(bits);
    /* Stores four at a time, even past `count`, to reduce branch mispredictions. */
    for (size_t stored_count = 0; stored_count < count; stored_count += 4) {
        VEC_UNROLL
        for (size_t i = 0; i < 4; i++, bits &= bits - 1)
            destination[stored_count + i] =
                base + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
    }
    return count;
}

#endif
