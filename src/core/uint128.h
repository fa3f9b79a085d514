/* The type of totals. A board has at most 32! < 2^118 solutions, so no total overflows. */
#ifndef NQ_CORE_UINT128_H
#define NQ_CORE_UINT128_H

#include "nqueens.h"

__extension__ typedef unsigned __int128 Uint128;

static inline nq_number to_public_uint128(Uint128 value) {
    return (nq_number){.high = (uint64_t)(value >> 64), .low = (uint64_t)value};
}

static inline Uint128 from_public_uint128(nq_number number) {
    return (Uint128)number.high << 64 | number.low;
}

/* Writes `value` in decimal, and returns `text`. */
static inline char *format_uint128(Uint128 value, char text[NQ_NUMBER_SIZE]) {
    return nq_format(to_public_uint128(value), text);
}

#endif
