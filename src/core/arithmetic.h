/* Arithmetic on sizes. */
#ifndef NQ_CORE_ARITHMETIC_H
#define NQ_CORE_ARITHMETIC_H

#include <stddef.h>

static inline size_t divide_ceil(size_t value, size_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline size_t round_up(size_t value, size_t multiple) {
    return divide_ceil(value, multiple) * multiple;
}

static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

static inline size_t max_size(size_t a, size_t b) { return a > b ? a : b; }

/* The number of subsets with k of n <= 32 elements. */
static inline size_t compute_binomial(size_t n, size_t k) {
    size_t count = 1;
    for (size_t i = 0; i < k; i++)
        count = count * (n - i) / (i + 1);
    return count;
}

#endif
