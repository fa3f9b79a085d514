/* sum_matrices totals each matrix, to detect an overflowed count. multiply_matrices sums the
 * weighted products of the major and minor matrices. */
#pragma once

#include "engines/split/cuda/device/warp.cuh"

__device__ inline uint32_t reverse_bits(uint32_t mask, uint32_t bit_count) {
    return __brev(mask) >> (32 - bit_count);
}

#define ROW_SYMMETRY_FUNCTION __device__ inline
#include "engines/split/plan/row_symmetry.h"

__device__ inline uint32_t get_count_mask(uint32_t count_shift) {
    return UINT32_MAX >> (32 - (32U >> count_shift));
}

extern "C" __global__ void __launch_bounds__(SUM_THREAD_COUNT)
    sum_matrices(const SumArguments arguments) {
    const uint32_t *words =
        arguments.words + static_cast<uint64_t>(blockIdx.y) * arguments.word_count;
    uint64_t sum = 0;
    for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < arguments.word_count;
         i += gridDim.x * blockDim.x) {
        const uint32_t word = __ldg(words + i);
        for (uint32_t shift = 0; shift < 32; shift += 32U >> arguments.count_shift)
            sum += word >> shift & get_count_mask(arguments.count_shift);
    }
    accumulate_lanes(&arguments.totals[blockIdx.y].count_sum, sum);
}

/* Where one count is in every matrix of a color. */
struct CountPosition {
    uint32_t word_index;
    uint32_t shift;
    uint32_t mask;

    __device__ CountPosition(const MatrixIndexing &indexing, RowSetPair major_rows,
                             uint32_t symmetric_line_count) {
        RowSetPair rows = {major_rows.even_rows ^ indexing.even_rows.complement_mask,
                           major_rows.odd_rows ^ indexing.odd_rows.complement_mask};
        if (symmetric_line_count)
            rows = canonicalize_row_sets(rows, symmetric_line_count);
        const uint32_t even_bucket =
            indexing.even_rows.row_set_buckets[rows.even_rows] - indexing.even_rows.first_bucket;
        const uint32_t odd_bucket =
            indexing.odd_rows.row_set_buckets[rows.odd_rows] - indexing.odd_rows.first_bucket;
        const uint32_t build_bucket = indexing.builds_on_even_rows ? even_bucket : odd_bucket;
        const uint32_t probe_bucket = indexing.builds_on_even_rows ? odd_bucket : even_bucket;
        const MatrixFormat format = indexing.format;
        word_index = probe_bucket * format.words_per_row + (build_bucket >> format.count_shift);
        shift = (build_bucket << (5 - format.count_shift)) % 32;
        mask = get_count_mask(format.count_shift);
    }

    __device__ uint64_t read_count(const uint32_t *words) const {
        return __ldg(words + word_index) >> shift & mask;
    }
};

/* A sum of 64-bit products, as the sums of their halves, which need no carry. */
struct SplitSum {
    uint64_t low_halves;
    uint64_t high_halves;
};

/* Each half is below 2^32 times a weight of at most 32, and a warp has at most 2^10 terms. */
__device__ inline SplitSum multiply_entries(const ProductArguments &arguments, uint32_t a,
                                            uint32_t b) {
    const RowSetPair rows = {arguments.even_rows.sets[a], arguments.odd_rows.sets[b]};
    const CountPosition major(arguments.major, rows, arguments.symmetric_line_count);
    const CountPosition minor(arguments.minor, rows, arguments.symmetric_line_count);
    const uint32_t row_weight = min(static_cast<uint32_t>(arguments.even_rows.weights[a]),
                                    static_cast<uint32_t>(arguments.odd_rows.weights[b]));
    const ProductTerm *terms = arguments.terms + arguments.sums[blockIdx.z].first_term;
    const uint32_t term_count = arguments.sums[blockIdx.z].term_count;
    SplitSum sum = {};
#pragma unroll 4
    for (uint32_t i = 0; i < term_count; i++) {
        const uint64_t product =
            major.read_count(terms[i].major_words) * minor.read_count(terms[i].minor_words);
        const uint32_t weight = terms[i].weight * row_weight;
        sum.low_halves += (product & UINT32_MAX) * weight;
        sum.high_halves += (product >> 32) * weight;
    }
    return sum;
}

/* Adds (high << 64) + low. Each wrap of the low word is seen by exactly one caller. */
__device__ inline void add_to_sum(ProductSum &sum, uint64_t low, uint64_t high) {
    if (low)
        high += add_atomically(&sum.low_word, low) + low < low;
    if (high)
        add_atomically(&sum.high_word, high);
}

/* A thread takes one pair of row sets. The two matrices are each other's transposes in layout, so a
 * warp takes 8 x 4 pairs, which touch few cache lines of both. */
extern "C" __global__ void __launch_bounds__(PRODUCT_TILE_SIZE *PRODUCT_TILE_SIZE)
    multiply_matrices(const ProductArguments arguments) {
    const uint32_t a = blockIdx.x * PRODUCT_TILE_SIZE + get_warp() % 2 * 8 + get_lane() % 8;
    const uint32_t b = blockIdx.y * PRODUCT_TILE_SIZE + get_warp() / 2 * 4 + get_lane() / 8;
    const SplitSum own = a < arguments.even_rows.count && b < arguments.odd_rows.count
                             ? multiply_entries(arguments, a, b)
                             : SplitSum{};
    const uint64_t low_halves = sum_over_lanes(own.low_halves);
    const uint64_t high_halves = sum_over_lanes(own.high_halves) + (low_halves >> 32);
    if (get_lane() == 0)
        add_to_sum(arguments.sums[blockIdx.z], high_halves << 32 | (low_halves & UINT32_MAX),
                   high_halves >> 32);
}
