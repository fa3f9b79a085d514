#include "nqueens.h"

constexpr uint32_t LETTER_COUNT = 26;
constexpr uint32_t RADIX = 10;

static_assert(NQ_MAX_N <= 2 * LETTER_COUNT, "a two-letter column name starts with a");

char *nq_square_name(uint32_t n, uint32_t row, uint32_t column, char text[NQ_SQUARE_SIZE]) {
    if (!text || n > NQ_MAX_N || row >= n || column >= n)
        return nullptr;
    const uint32_t rank = n - row;
    char *end = text;
    if (column >= LETTER_COUNT)
        *end++ = 'a';
    *end++ = (char)('a' + column % LETTER_COUNT);
    if (rank >= RADIX)
        *end++ = (char)('0' + rank / RADIX);
    *end++ = (char)('0' + rank % RADIX);
    *end = '\0';
    return text;
}
