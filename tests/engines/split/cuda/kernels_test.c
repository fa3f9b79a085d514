/* The GPU's value of each unit, against the CPU's. */
#include "engines/random_board.h"
#include "engines/split/cuda/fixtures.h"
#include "simd/isa.h"

#include <criterion/criterion.h>

typedef enum {
    VARIANT_DEFAULT,
    VARIANT_SPARSE,
    VARIANT_TILED,        /* as for a small host: private lists, and ranges of both row sets */
    VARIANT_SMALL_GPU,    /* few slots, few matrices at once, and lists in parts for a small L2 */
    VARIANT_LOW_CAPACITY, /* every probe list overflows at first */
    VARIANT_COUNT
} Variant;

/* Gives a small board the configuration of a large one. */
static void apply_variant(CudaJob *job, Variant variant) {
    for (uint32_t i = 0; i < job->split.plan.partition_count; i++) {
        PartitionConfig *lists = &job->context.lists.configs[i];
        DeviceConfig *device = &job->context.configs[i];
        for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
            lists->joins[role].is_sparse |=
                variant == VARIANT_SPARSE || (variant != VARIANT_DEFAULT && random_below(2));
            lists->is_cached[SIDE_BUILD][role] &= variant != VARIANT_TILED;
        }
        for (Parity parity = PARITY_EVEN; variant == VARIANT_TILED && parity < PARITY_COUNT;
             parity++)
            lists->max_range_sizes[parity] =
                1 + lists->max_range_sizes[parity] / (2 + random_below(2));
        if (variant == VARIANT_SMALL_GPU) {
            device->list_slot_count = 1 + random_below(3);
            device->matrix_bytes = random_below(20000);
            device->max_part_bytes = 1 + random_below(600);
        }
        if (variant == VARIANT_LOW_CAPACITY)
            device->capacity_margin = 0.01;
    }
}

static Uint128 check_board(nq_board board, nq_isa isa, Variant variant, uint64_t batch_step) {
    CudaJob *job = create_gpu_test_job(board, isa, 1);
    apply_variant(job, variant);
    const Uint128 sum = expect_cpu_values(job, batch_step, variant != VARIANT_DEFAULT);
    destroy_job(&job->split.base);
    return sum;
}

Test(cuda_kernels, count_whole_empty_boards) {
    static const uint32_t totals[] = {1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200};
    for (uint32_t n = 0; n < sizeof totals / sizeof *totals; n++)
        cr_expect(check_board((nq_board){.n = n}, detect_best_isa(), VARIANT_DEFAULT, 1) ==
                      totals[n],
                  "n = %u", n);
}

Test(cuda_kernels, no_configuration_changes_a_value) {
    srandom(1);
    for (Variant variant = VARIANT_SPARSE; variant < VARIANT_COUNT; variant++) {
        cr_expect(check_board((nq_board){.n = 10}, detect_best_isa(), variant, 1) > 0);
        cr_expect(check_board((nq_board){.n = 11}, detect_best_isa(), variant, 3) > 0);
    }
}

Test(slow_cuda_kernels, count_random_constrained_boards) {
    srandom(2);
    uint32_t solvable_count = 0;
    for (uint32_t trial = 0; trial < 20; trial++)
        solvable_count +=
            check_board(randomly_blocked(5 + trial % 7, 5 + random_below(20)), detect_best_isa(),
                        (Variant)random_below(VARIANT_COUNT), 1) > 0;
    cr_expect_gt(solvable_count, 10);
}

/* Lists of several wide slices, in groups, as each instruction set writes them. */
Test(cuda_kernels, read_the_slices_of_every_instruction_set) {
    srandom(3);
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
        for (Variant variant = VARIANT_DEFAULT; nq_isa_available(isa) && variant <= VARIANT_SPARSE;
             variant++)
            cr_expect(check_board(make_colored_board(22, 0x39e277, 0x3d9f89, 0x03ff0), isa, variant,
                                  1) > 0);
}

/* The lines are chosen so that the board has solutions with 7 to 10 queens in a quadrant. */
static const struct {
    uint32_t n;
    uint32_t even_rows;
    uint32_t even_columns;
} crowded_boards[] = {{22, 0x39e277, 0x3d9f89},
                      {24, 0xed56af, 0xfe067f},
                      {26, 0x3fc46bf, 0x34fbc3f},
                      {28, 0xffc21ff, 0xb7976bf}};

static void check_crowded_board(size_t index, Variant variant) {
    const nq_board board =
        make_colored_board(crowded_boards[index].n, crowded_boards[index].even_rows,
                           crowded_boards[index].even_columns, 0x0f00);
    cr_expect(check_board(board, detect_best_isa(), variant, 1) > 0, "n = %u", board.n);
}

Test(slow_cuda_kernels, join_7_to_9_queens_in_a_quadrant) {
    for (size_t i = 0; i < 3; i++)
        check_crowded_board(i, VARIANT_DEFAULT);
}

Test(slow_cuda_kernels, join_10_queens_in_a_quadrant) { check_crowded_board(3, VARIANT_DEFAULT); }

Test(slow_cuda_kernels, count_sampled_batches_of_larger_boards) {
    srandom(4);
    cr_expect(check_board((nq_board){.n = 17}, detect_best_isa(), VARIANT_SMALL_GPU, 97) > 0);
    cr_expect(check_board((nq_board){.n = 20}, detect_best_isa(), VARIANT_LOW_CAPACITY, 150) > 0);
}

/* No small board fills 16 bits, so the counts start with 1 bit. */
Test(cuda_kernels, counts_that_overflow_are_widened) {
    constexpr uint32_t ONE_BIT_SHIFT = 5;
    for (Variant variant = VARIANT_DEFAULT; variant <= VARIANT_SPARSE; variant++) {
        CudaJob *job = create_gpu_test_job(make_colored_board(22, 0x39e277, 0x3d9f89, 0x0f00),
                                           detect_best_isa(), 1);
        apply_variant(job, variant);
        for (uint32_t i = 0; i < MAX_PARTITIONS; i++)
            job->context.configs[i].count_shift = ONE_BIT_SHIFT;
        cr_expect(expect_cpu_values(job, 1, false) > 0);
        cr_expect_lt(job->pool.entries->pipeline.count_shift, ONE_BIT_SHIFT - 1);
        destroy_job(&job->split.base);
    }
}
