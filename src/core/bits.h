/* Operations on bit masks. */
#ifndef NQ_CORE_BITS_H
#define NQ_CORE_BITS_H

#include <stdint.h>

static inline uint32_t popcount(uint64_t mask) { return (uint32_t)__builtin_popcountll(mask); }

/* The index of the lowest set bit, for mask != 0. */
static inline uint32_t count_trailing_zeros(uint64_t mask) {
    return (uint32_t)__builtin_ctzll(mask);
}

/* The index of the highest set bit, for mask != 0. */
static inline uint32_t find_highest_bit(uint64_t mask) {
    return 63U - (uint32_t)__builtin_clzll(mask);
}

/* A mask of the low `bit_count` bits, for bit_count <= 32. */
static inline uint32_t make_low_mask(uint32_t bit_count) {
    return (uint32_t)((UINT64_C(1) << bit_count) - 1);
}

/* The next larger mask with the same population count (HAKMEM 175), for mask != 0. */
static inline uint32_t get_next_combination(uint32_t mask) {
    const uint32_t carried = mask + (mask & -mask);
    return carried | (mask ^ carried) >> 2 >> count_trailing_zeros(mask);
}

/* Moves bit i to bit 2i, for mask < 2^16. */
static inline uint32_t spread_bits(uint32_t mask) {
    mask = (mask | mask << 8) & 0x00ff00ffU;
    mask = (mask | mask << 4) & 0x0f0f0f0fU;
    mask = (mask | mask << 2) & 0x33333333U;
    return (mask | mask << 1) & 0x55555555U;
}

/* The low `bit_count` bits in reverse order. */
static inline uint32_t reverse_bits(uint32_t mask, uint32_t bit_count) {
    mask = __builtin_bswap32(mask);
    mask = (mask & 0x0f0f0f0fU) << 4 | (mask >> 4 & 0x0f0f0f0fU);
    mask = (mask & 0x33333333U) << 2 | (mask >> 2 & 0x33333333U);
    mask = (mask & 0x55555555U) << 1 | (mask >> 1 & 0x55555555U);
    return (uint32_t)((uint64_t)mask << bit_count >> 32);
}

#endif
