/* Transposes and multiplies count matrices, and defines the SplitKernel of this instruction set. */
#include "engines/split/cpu/kernel/internal.h"

static void transpose_matrix(CountMatrix *target, const CountMatrix *source) {
    uint16_t *target_counts = target->low_counts.items;
    const uint16_t *source_counts = source->low_counts.items;
    for (size_t j = 0, probe_size = target->probe_size; j < probe_size; j += VEC_U16S)
        for (size_t i = 0, build_size = target->build_size; i < build_size; i += 8) {
            Vec columns[8];
            vec_load_columns_u16(columns, source_counts + get_matrix_index(source, j, i),
                                 BLOCK_SIZE * sizeof *source_counts);
            uint16_t *first = target_counts + get_matrix_index(target, i, j);
            VEC_UNROLL
            for (size_t k = 0; k < 8; k++)
                *(Vec *)(first + k * BLOCK_SIZE) = columns[k];
        }
}

/* A weighted product is below 2^28. So a 32-bit lane holds the 16 products from 8 build buckets,
 * and 64 bits hold those of the largest matrix, which has fewer than 2^28 entries. */
static uint64_t sum_products(const CountMatrix *a, const CountMatrix *b,
                             const uint16_t *build_weights, const uint16_t *probe_weights) {
    Vec sums = {};
    for (size_t j = 0; j < a->probe_size; j += VEC_U16S) {
        /* Minus 1, the weights are 0, 1 and 3, and the minimum of two is their AND. */
        const VecU16 weight_masks = (VecU16)vec_load(probe_weights + j) - 1;
        const uint16_t *a_counts = a->low_counts.items + get_matrix_index(a, 0, j);
        const uint16_t *b_counts = b->low_counts.items + get_matrix_index(b, 0, j);
        for (size_t first = 0; first < a->build_size; first += 8) {
            VecU32 products = {};
            VEC_UNROLL
            for (size_t i = first; i < first + 8; i++) {
                const VecU16 weights = (weight_masks & (uint16_t)(build_weights[i] - 1)) + 1;
                products += vec_dot_u16(*(const VecU16 *)(a_counts + i * BLOCK_SIZE) * weights,
                                        *(const VecU16 *)(b_counts + i * BLOCK_SIZE));
            }
            sums += vec_widen_u32(products);
        }
    }
    return vec_sum_u64(sums);
}

const SplitKernel VEC_NAME(split_kernel) = {make_build_list,
                                            make_probe_list,
                                            join_lists,
                                            transpose_matrix,
                                            sum_products,
                                            {VEC_BYTES, sizeof(Slice), offsetof(Slice, valid_mask),
                                             offsetof(Slice, bucket_offsets), WORDS_PER_BUCKET}};
