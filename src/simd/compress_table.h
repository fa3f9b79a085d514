/* compress_table[mask] holds the indexes of the set bits of `mask`, one per byte, lowest first. */
#ifndef NQ_SIMD_COMPRESS_TABLE_H
#define NQ_SIMD_COMPRESS_TABLE_H

#include <stdint.h>

#define COMPRESS_LANE(mask, lane) \
    ((uint64_t)((mask) >> (lane) & 1) * (lane) \
     << 8 * __builtin_popcount((mask) & ((1 << (lane)) - 1)))
#define COMPRESS_1(mask) \
    (COMPRESS_LANE(mask, 1) | COMPRESS_LANE(mask, 2) | COMPRESS_LANE(mask, 3) | \
     COMPRESS_LANE(mask, 4) | COMPRESS_LANE(mask, 5) | COMPRESS_LANE(mask, 6) | \
     COMPRESS_LANE(mask, 7))
#define COMPRESS_4(mask) \
    COMPRESS_1(mask), COMPRESS_1((mask) + 1), COMPRESS_1((mask) + 2), COMPRESS_1((mask) + 3)
#define COMPRESS_16(mask) \
    COMPRESS_4(mask), COMPRESS_4((mask) + 4), COMPRESS_4((mask) + 8), COMPRESS_4((mask) + 12)
#define COMPRESS_64(mask) \
    COMPRESS_16(mask), COMPRESS_16((mask) + 16), COMPRESS_16((mask) + 32), COMPRESS_16((mask) + 48)

static const uint64_t compress_table[256] = {COMPRESS_64(0), COMPRESS_64(64), COMPRESS_64(128),
                                             COMPRESS_64(192)};

#endif
