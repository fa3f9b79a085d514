#include "engines/random_board.h"
#include "engines/split/fixtures.h"
#include "simd/isa.h"

#include <criterion/criterion.h>
#include <string.h>

/* Solutions, by their major color and the number of queens on it. */
typedef struct {
    uint64_t counts[COLOR_COUNT][NQ_MAX_N + 1];
} PartitionCounts;

static void search_row(PartitionCounts *partitions, const Board *board, uint32_t row,
                       uint64_t columns, uint64_t main_diagonals, uint64_t anti_diagonals,
                       uint32_t odd_queen_count) {
    if (row == board->n) {
        if (2 * odd_queen_count > row)
            partitions->counts[COLOR_ODD][odd_queen_count]++;
        else
            partitions->counts[COLOR_EVEN][row - odd_queen_count]++;
        return;
    }
    for (uint64_t candidates = board->allowed[row] & ~(columns | main_diagonals | anti_diagonals);
         candidates; candidates &= candidates - 1) {
        const uint64_t queen = candidates & -candidates;
        search_row(partitions, board, row + 1, columns | queen, (main_diagonals | queen) << 1,
                   (anti_diagonals | queen) >> 1,
                   odd_queen_count + (row + count_trailing_zeros(queen)) % 2);
    }
}

static void expect_partition_counts(nq_board input, nq_isa isa) {
    CpuJob *job = create_test_job(input, isa, 1);
    const SplitPlan *plan = &job->split.plan;
    PartitionCounts expected = {};
    search_row(&expected, &plan->board, 0, 0, 0, 0, 0);
    /* For even n a reflection swaps the colors, so a partition of the even one represents both. */
    for (uint32_t queen_count = 0; plan->symmetry == SYMMETRY_EVEN && queen_count <= input.n;
         queen_count++) {
        expected.counts[COLOR_EVEN][queen_count] += expected.counts[COLOR_ODD][queen_count];
        expected.counts[COLOR_ODD][queen_count] = 0;
    }
    PartitionCounts actual = {};
    Uint128 *values = compute_unit_values(job);
    for (uint64_t unit = 0; unit < plan->unit_count; unit++) {
        const ColorPartition *partition = get_split_unit(plan, unit).partition;
        actual.counts[partition->major_color][partition->queen_count] += (uint64_t)values[unit];
    }
    cr_expect_arr_eq(&actual, &expected, sizeof actual, "n = %u, %s", input.n, nq_isa_name(isa));
    free(values);
    destroy_test_job(job);
}

Test(split, each_partition_matches_brute_force) {
    srandom(1);
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
        for (uint32_t n = 0; nq_isa_available(isa) && n <= 13; n++) {
            expect_partition_counts((nq_board){.n = n}, isa);
            expect_partition_counts(randomly_blocked(n, 10), isa);
        }
}

Test(slow_split, each_partition_of_larger_boards_matches_brute_force) {
    for (uint32_t n = 14; n <= 16; n++)
        expect_partition_counts((nq_board){.n = n}, detect_best_isa());
}

static uint64_t count_with_engine(const nq_board *board, nq_engine engine) {
    nq_result result;
    cr_assert_eq(nq_count(board, &(nq_options){.engine = engine, .threads = 1}, &result), NQ_OK);
    return result.count.low;
}

/* nq_count passes no infeasible board to an engine, so this creates the jobs directly. */
Test(split, random_boards_match_the_reference) {
    srandom(2);
    uint32_t solvable_count = 0;
    for (uint32_t trial = 0; trial < 600; trial++) {
        const nq_board board = small_random_board();
        const uint64_t expected = count_with_engine(&board, NQ_ENGINE_REFERENCE);
        for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
            if (nq_isa_available(isa))
                cr_expect(run_and_sum_job(create_test_job(board, isa, 1), 1) == expected,
                          "trial %u, %s", trial, nq_isa_name(isa));
        solvable_count += expected > 0;
    }
    cr_expect_gt(solvable_count, 200);
}

/* The variants after VARIANT_PARTLY_CACHED cache every list. */
typedef enum {
    VARIANT_SMALL_TILES,
    VARIANT_PIVOT,
    VARIANT_UNCACHED,
    VARIANT_PARTLY_CACHED,
    VARIANT_UNPINNED,
    VARIANT_ALL_PINNED,
    VARIANT_RANDOM_JOINS,
    VARIANT_COUNT
} ConfigVariant;

/* Gives the partition of a small board a configuration that only large boards would get. */
static void override_config(PartitionConfig *config, const ColorPartition *partition,
                            ConfigVariant variant) {
    for (Parity parity = PARITY_EVEN; variant == VARIANT_SMALL_TILES && parity < PARITY_COUNT;
         parity++)
        config->max_range_sizes[parity] =
            1 + partition->rows[parity].set_count / (2 + random_below(4));
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
        for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
            config->is_cached[side][role] = variant == VARIANT_PARTLY_CACHED
                                                ? random_below(2)
                                                : variant > VARIANT_PARTLY_CACHED;
    const LineSetTable *probe_columns = &partition->columns[SIDE_PROBE];
    config->pinned_set_count = variant == VARIANT_UNPINNED     ? 0
                               : variant == VARIANT_ALL_PINNED ? UINT16_MAX
                                                               : probe_columns->set_count / 2;
    if (variant != VARIANT_RANDOM_JOINS && variant != VARIANT_PIVOT)
        return;
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        const uint32_t queen_count = get_queen_count(probe_columns, role);
        const bool uses_pivot = variant == VARIANT_PIVOT && queen_count > 0;
        config->joins[role] =
            make_random_join_config(queen_count - uses_pivot, true, random_below(2));
        config->joins[role].uses_pivot = uses_pivot;
    }
}

static CpuJob *create_variant_job(nq_board board, nq_isa isa, uint32_t thread_count,
                                  ConfigVariant variant) {
    CpuJob *job = create_test_job(board, isa, thread_count);
    const SplitPlan *plan = &job->split.plan;
    for (uint32_t i = 0; i < plan->partition_count; i++)
        override_config(&job->context.configs[i], &plan->partitions[i], variant);
    return job;
}

Test(split, no_configuration_changes_the_value_of_a_unit) {
    srandom(3);
    const nq_board boards[] = {{.n = 14}, {.n = 15}, randomly_blocked(13, 5)};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        CpuJob *default_job = create_test_job(boards[i], detect_best_isa(), 1);
        Uint128 *expected = compute_unit_values(default_job);
        for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
            for (ConfigVariant variant = 0; nq_isa_available(isa) && variant < VARIANT_COUNT;
                 variant++) {
                CpuJob *job = create_variant_job(boards[i], isa, 1, variant);
                Uint128 *values = compute_unit_values(job);
                cr_expect_arr_eq(values, expected, job->split.plan.unit_count * sizeof *values,
                                 "n = %u, %s, variant %d", boards[i].n, nq_isa_name(isa), variant);
                free(values);
                destroy_test_job(job);
            }
        free(expected);
        destroy_test_job(default_job);
    }
}

Test(split, any_configuration_works_on_any_thread_count) {
    static const uint32_t thread_counts[] = {1, 2, 3, 7};
    srandom(4);
    const nq_board boards[] = {{.n = 14}, {.n = 15}, {.n = 13, .queens = {[4] = 1U << 2}}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        const uint64_t expected = count_with_engine(&boards[i], NQ_ENGINE_BITBOARD);
        for (size_t j = 0; j < sizeof thread_counts / sizeof *thread_counts; j++)
            for (ConfigVariant variant = 0; variant < VARIANT_COUNT; variant++) {
                const uint32_t thread_count = thread_counts[j];
                CpuJob *job =
                    create_variant_job(boards[i], detect_best_isa(), thread_count, variant);
                cr_expect(run_and_sum_job(job, thread_count) == expected,
                          "n = %u, %u threads, variant %d", boards[i].n, thread_count, variant);
            }
    }
}
