/* SplitMix64 (Steele, Lea and Flood, 2014), so that a seed gives the same values everywhere. */
#ifndef NQ_CORE_RANDOM_H
#define NQ_CORE_RANDOM_H

#include <stdint.h>

/* 2^64 divided by the golden ratio. */
constexpr uint64_t SPLITMIX_GAMMA = UINT64_C(0x9e3779b97f4a7c15);

/* Element `index`, from 0, of the sequence for `seed`. */
static inline uint64_t get_splitmix64(uint64_t seed, uint64_t index) {
    uint64_t bits = seed + (index + 1) * SPLITMIX_GAMMA;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

#endif
