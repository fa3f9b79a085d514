/* A failure here invalidates every journal of this engine: fix the code, never the expected values.
 * They are those of version 1.0.0, whose partitions the other tests compare with brute force. */
#include "engines/split/fixtures.h"
#include "simd/isa.h"

#include <criterion/criterion.h>

/* `weighted_sum` is the sum of each unit's value times its number plus one. */
static void expect_values(nq_board board, uint64_t unit_count, uint64_t first_value,
                          uint64_t weighted_sum) {
    CpuJob *job = create_test_job(board, detect_best_isa(), 1);
    Uint128 *values = compute_unit_values(job);
    uint64_t sum = 0;
    for (uint64_t unit = 0; unit < job->split.plan.unit_count; unit++)
        sum += (uint64_t)values[unit] * (unit + 1);
    cr_expect(job->split.plan.unit_count == unit_count && values[0] == first_value &&
                  sum == weighted_sum,
              "n = %u: %ju, %ju, %ju", board.n, (uintmax_t)job->split.plan.unit_count,
              (uintmax_t)values[0], (uintmax_t)sum);
    free(values);
    destroy_test_job(job);
}

Test(split_plan, units_of_small_boards_never_change) {
    expect_values((nq_board){.n = 8}, 6, 68, 116);
    expect_values((nq_board){.n = 9}, 24, 76, 1752);
    expect_values((nq_board){.n = 12}, 31, 720, 108746);
    expect_values((nq_board){.n = 13}, 185, 1820, 2747232);
    expect_values((nq_board){.n = 14}, 80, 11766, 6727384);
    expect_values((nq_board){.n = 15}, 581, 3592, 359325656);
    expect_values((nq_board){.n = 16}, 252, 73664, 772037920);
    expect_values((nq_board){.n = 12, .blocked = {[0] = 0x1, [7] = 0xc}}, 70, 36, 344914);
    expect_values((nq_board){.n = 13, .queens = {[4] = 0x4}}, 76, 30, 176620);
}

/* `digest` covers each unit's partition, first_value column selection and row sets. */
static void expect_layout(uint32_t n, uint64_t unit_count, uint64_t digest) {
    CpuJob *job = create_test_job((nq_board){.n = n}, detect_best_isa(), 1);
    const SplitPlan *plan = &job->split.plan;
    uint64_t hash = 0;
    for (uint64_t number = 0; number < job->split.plan.unit_count;
         number += 1 + job->split.plan.unit_count / 10000) {
        const SplitUnit unit = get_split_unit(plan, number);
        const ColumnSelection selection = get_column_selection(plan, &unit, 0);
        const LineSetTable *columns = unit.partition->columns;
        const uint32_t fields[] = {unit.partition->major_color,
                                   unit.partition->queen_count,
                                   unit.selection_count,
                                   selection.weight,
                                   columns[SIDE_BUILD].sets[selection.set_indexes[SIDE_BUILD]],
                                   columns[SIDE_PROBE].sets[selection.set_indexes[SIDE_PROBE]],
                                   unit.row_set_counts[PARITY_EVEN],
                                   unit.row_set_counts[PARITY_ODD],
                                   unit.orbit_starts[PARITY_EVEN],
                                   unit.orbit_starts[PARITY_ODD]};
        for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
            hash = (hash * 31 + fields[i]) % 1000000007;
    }
    cr_expect(job->split.plan.unit_count == unit_count && hash == digest, "n = %u: %ju, %ju", n,
              (uintmax_t)job->split.plan.unit_count, (uintmax_t)hash);
    destroy_test_job(job);
}

Test(split_plan, units_of_large_boards_never_change) {
    expect_layout(23, 61061, 618739898);
    expect_layout(24, 28844, 728598854);
    expect_layout(28, 361078, 701931292);
    expect_layout(29, 2616154, 820060872);
}
