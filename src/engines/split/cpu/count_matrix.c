#include "engines/split/cpu/count_matrix.h"

uint64_t get_matrix_count(const CountMatrix *matrix, size_t build_bucket, size_t probe_bucket) {
    const size_t index = get_matrix_index(matrix, build_bucket, probe_bucket);
    const uint64_t high = matrix->has_high_counts ? matrix->high_counts.items[index] : 0;
    return (high << LOW_COUNT_BITS) + matrix->low_counts.items[index];
}

bool resize_matrix(CountMatrix *matrix, size_t build_bucket_count, size_t probe_bucket_count) {
    matrix->build_size = (uint32_t)round_up(build_bucket_count, BLOCK_SIZE);
    matrix->probe_size = (uint32_t)round_up(probe_bucket_count, BLOCK_SIZE);
    matrix->has_high_counts = false;
    return reserve_array(&matrix->low_counts, get_entry_count(matrix));
}

void clear_matrix(CountMatrix *matrix) {
    memset(matrix->low_counts.items, 0, get_entry_count(matrix) * sizeof(uint16_t));
}

bool enable_high_counts(CountMatrix *matrix) {
    if (matrix->has_high_counts)
        return true;
    if (!reserve_array(&matrix->high_counts, get_entry_count(matrix)))
        return false;
    memset(matrix->high_counts.items, 0, get_entry_count(matrix) * sizeof(uint64_t));
    matrix->has_high_counts = true;
    return true;
}

bool carry_low_count(CountMatrix *matrix, size_t index) {
    if (!enable_high_counts(matrix))
        return false;
    uint16_t *low = &matrix->low_counts.items[index];
    matrix->high_counts.items[index] += (uint64_t)(*low >> LOW_COUNT_BITS);
    *low &= (1U << LOW_COUNT_BITS) - 1;
    return true;
}

bool transpose_high_counts(CountMatrix *target, const CountMatrix *source) {
    if (!source->has_high_counts)
        return true;
    if (!enable_high_counts(target))
        return false;
    for (size_t i = 0; i < target->build_size; i++)
        for (size_t j = 0; j < target->probe_size; j++)
            target->high_counts.items[get_matrix_index(target, i, j)] =
                source->high_counts.items[get_matrix_index(source, j, i)];
    return true;
}

void destroy_matrix(CountMatrix *matrix) {
    free_array(&matrix->low_counts);
    free_array(&matrix->high_counts);
}
