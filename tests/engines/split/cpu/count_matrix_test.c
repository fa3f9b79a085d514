/* The product of the two colors' matrices. */
#include "engines/random_board.h"
#include "engines/split/fixtures.h"
#include "simd/isa.h"

#include <criterion/criterion.h>

constexpr uint32_t MAX_MATRIX_SIZE = 5 * BLOCK_SIZE;
constexpr uint32_t MAX_WEIGHT = 4;

static uint16_t *get_low_count(const CountMatrix *matrix, size_t build_bucket,
                               size_t probe_bucket) {
    return matrix->low_counts.items + get_matrix_index(matrix, build_bucket, probe_bucket);
}

static void make_random_matrix(CountMatrix *matrix, uint16_t *weights, size_t build_size,
                               size_t probe_size, bool is_saturated) {
    cr_assert(resize_matrix(matrix, build_size, probe_size));
    for (size_t i = 0; i < matrix->build_size; i++) {
        weights[i] = (uint16_t)(is_saturated ? MAX_WEIGHT : 1U << random_below(3));
        for (size_t j = 0; j < matrix->probe_size; j++)
            *get_low_count(matrix, i, j) =
                (uint16_t)(is_saturated ? make_low_mask(LOW_COUNT_BITS)
                                        : random_below(1U << LOW_COUNT_BITS));
    }
}

/* If `is_saturated`, every low count and weight is the maximum, which tests the sums for overflow.
 */
static void expect_product(const SplitKernel *kernel, bool is_saturated) {
    CountMatrix major = {};
    CountMatrix minor = {};
    CountMatrix transposed = {};
    uint16_t build_weights[MAX_MATRIX_SIZE] = {};
    uint16_t probe_weights[MAX_MATRIX_SIZE] = {};
    make_random_matrix(&major, build_weights, 1 + random_below(MAX_MATRIX_SIZE),
                       1 + random_below(MAX_MATRIX_SIZE), is_saturated);
    make_random_matrix(&minor, probe_weights, major.probe_size, major.build_size, is_saturated);
    cr_assert(resize_matrix(&transposed, major.build_size, major.probe_size));
    kernel->transpose_matrix(&transposed, &minor);
    uint64_t sum = 0;
    size_t mismatch_count = 0;
    for (size_t i = 0; i < major.build_size; i++)
        for (size_t j = 0; j < major.probe_size; j++) {
            mismatch_count += *get_low_count(&transposed, i, j) != *get_low_count(&minor, j, i);
            sum += min_size(build_weights[i], probe_weights[j]) * *get_low_count(&major, i, j) *
                   *get_low_count(&minor, j, i);
        }
    cr_expect_eq(mismatch_count, 0);
    cr_expect_eq(kernel->sum_products(&major, &transposed, build_weights, probe_weights), sum);
    destroy_matrix(&major);
    destroy_matrix(&minor);
    destroy_matrix(&transposed);
}

Test(split_count_matrix, transposition_and_product_match_scalar_loops) {
    srandom(1);
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
        for (uint32_t trial = 0; nq_isa_available(isa) && trial < 24; trial++)
            expect_product(get_split_kernel(isa), trial % 4 == 0);
}

/* No small board has high counts, so this join injects them: it multiplies every count of the
 * selected colors by SCALE. The major color's matrix is joined first, and each test runs in its own
 * process. */
constexpr uint32_t HIGH_COUNT_SHIFT = 27;
static const Uint128 SCALE = ((Uint128)1 << (HIGH_COUNT_SHIFT + LOW_COUNT_BITS)) + 1;
static const CountMatrix *major_matrix;
static bool is_scaled[ROLE_COUNT];

static bool join_and_scale(CountMatrix *matrix, const JoinArguments *join, KernelScratch *scratch,
                           CancelToken *token) {
    if (!get_split_kernel(detect_best_isa())->join_lists(matrix, join, scratch, token))
        return false;
    major_matrix = major_matrix ? major_matrix : matrix;
    if (!is_scaled[matrix == major_matrix ? ROLE_MAJOR : ROLE_MINOR])
        return true;
    const size_t size = (size_t)matrix->build_size * matrix->probe_size;
    if (!reserve_array(&matrix->high_counts, size))
        return false;
    for (size_t i = 0; i < size; i++)
        matrix->high_counts.items[i] = (uint64_t)matrix->low_counts.items[i] << HIGH_COUNT_SHIFT;
    matrix->has_high_counts = true;
    return true;
}

static Uint128 count_scaled(uint32_t n, bool scales_major, bool scales_minor) {
    major_matrix = nullptr;
    is_scaled[ROLE_MAJOR] = scales_major;
    is_scaled[ROLE_MINOR] = scales_minor;
    CpuJob *job = create_test_job((nq_board){.n = n}, detect_best_isa(), 1);
    SplitKernel kernel = *job->context.kernel;
    kernel.join_lists = join_and_scale;
    job->context.kernel = &kernel;
    return run_and_sum_job(job, 1);
}

Test(split_count_matrix, high_counts_are_multiplied_in_128_bits) {
    static const uint64_t totals[] = {[12] = 14200, [13] = 73712};
    for (uint32_t n = 12; n <= 13; n++) {
        cr_expect(count_scaled(n, true, false) == totals[n] * SCALE);
        cr_expect(count_scaled(n, false, true) == totals[n] * SCALE);
        cr_expect(count_scaled(n, true, true) == totals[n] * SCALE * SCALE);
    }
}
