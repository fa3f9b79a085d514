#include "core/uint128.h"

#include <inttypes.h>
#include <stdio.h>

char *nq_format(nq_number number, char text[NQ_NUMBER_SIZE]) {
    if (!text)
        return nullptr;
    /* printf has no 128-bit conversion, so print up to three groups of 13 digits. */
    const uint64_t group = UINT64_C(10000000000000);
    const Uint128 value = from_public_uint128(number);
    const uint64_t low = (uint64_t)(value % group);
    const uint64_t middle = (uint64_t)(value / group % group);
    const uint64_t high = (uint64_t)(value / group / group) % group;
    if (high)
        snprintf(text, NQ_NUMBER_SIZE, "%" PRIu64 "%013" PRIu64 "%013" PRIu64, high, middle, low);
    else if (middle)
        snprintf(text, NQ_NUMBER_SIZE, "%" PRIu64 "%013" PRIu64, middle, low);
    else
        snprintf(text, NQ_NUMBER_SIZE, "%" PRIu64, low);
    return text;
}
