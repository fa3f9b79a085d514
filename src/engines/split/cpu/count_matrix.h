/* The output of a join: the number of disjoint pairs for each build bucket and probe bucket. */
#ifndef NQ_SPLIT_CPU_COUNT_MATRIX_H
#define NQ_SPLIT_CPU_COUNT_MATRIX_H

#include "core/array.h"

/* Probe buckets that the dense join counts together, and that are adjacent in a matrix. */
constexpr size_t BLOCK_SIZE = 32;

/* A low count times the largest row weight, 4, fits a signed 16-bit lane. */
constexpr uint32_t LOW_COUNT_BITS = 13;

/* The layout is [probe bucket / BLOCK_SIZE][build bucket][probe bucket % BLOCK_SIZE]. A count is
 * (high << LOW_COUNT_BITS) + low; high parts are rare. */
typedef struct {
    uint32_t build_size; /* both sizes are multiples of BLOCK_SIZE */
    uint32_t probe_size;
    U16Array low_counts;
    U64Array high_counts; /* valid only if has_high_counts */
    bool has_high_counts;
} CountMatrix;

static inline size_t get_entry_count(const CountMatrix *matrix) {
    return (size_t)matrix->build_size * matrix->probe_size;
}

static inline size_t get_matrix_index(const CountMatrix *matrix, size_t build_bucket,
                                      size_t probe_bucket) {
    const size_t within_block = probe_bucket % BLOCK_SIZE;
    return (probe_bucket - within_block) * matrix->build_size + build_bucket * BLOCK_SIZE +
           within_block;
}

uint64_t get_matrix_count(const CountMatrix *matrix, size_t build_bucket, size_t probe_bucket);

/* Leaves the low counts indeterminate. Returns false if an allocation fails. */
bool resize_matrix(CountMatrix *matrix, size_t build_bucket_count, size_t probe_bucket_count);

/* For a matrix that has just been resized. */
void clear_matrix(CountMatrix *matrix);

/* Zeroes the high counts, unless the matrix has them already. Returns false if an allocation fails.
 */
bool enable_high_counts(CountMatrix *matrix);

/* Moves the bits of low_counts[index] above LOW_COUNT_BITS to its high count. Returns false if an
 * allocation fails. */
bool carry_low_count(CountMatrix *matrix, size_t index);

/* Completes SplitKernel.transpose_matrix. Returns false if an allocation fails. */
bool transpose_high_counts(CountMatrix *target, const CountMatrix *source);

void destroy_matrix(CountMatrix *matrix);

#endif
