#include "engines/random_board.h"

#include <string.h>

TestSuite(solve_api, .timeout = 120);

constexpr uint32_t MAX_TESTED_N = 2000;

/* Shares no code with nq_check_solution. */
static bool is_solution(const uint32_t *columns, uint32_t n) {
    bool is_column_used[MAX_TESTED_N] = {};
    bool is_sum_used[2 * MAX_TESTED_N] = {};
    bool is_difference_used[2 * MAX_TESTED_N] = {};
    for (uint32_t row = 0; row < n; row++) {
        const uint32_t column = columns[row];
        if (column >= n || is_column_used[column] || is_sum_used[row + column] ||
            is_difference_used[n + row - column])
            return false;
        is_column_used[column] = is_sum_used[row + column] = true;
        is_difference_used[n + row - column] = true;
    }
    return true;
}

Test(solve_api, every_empty_board_to_2000) {
    for (uint32_t n = 0; n <= MAX_TESTED_N; n++) {
        uint32_t columns[MAX_TESTED_N + 1];
        memset(columns, 0xff, sizeof columns);
        nq_result result;
        cr_assert_eq(nq_solve(&(nq_board){.n = n}, nullptr, columns, &result), NQ_OK);
        cr_assert_eq(result.count.low, n != 2 && n != 3, "n = %u", n);
        cr_assert_eq(columns[n], UINT32_MAX);
        if (result.count.low)
            cr_assert(is_solution(columns, n) && nq_check_solution(columns, n, &result) == NQ_OK,
                      "n = %u", n);
    }
}

Test(solve_api, check_agrees_with_a_plain_test_after_a_mutation) {
    srandom(1);
    for (uint32_t trial = 0; trial < 20'000; trial++) {
        const uint32_t n = 4 + random_below(130);
        uint32_t columns[MAX_TESTED_N];
        nq_result result;
        cr_assert_eq(nq_solve(&(nq_board){.n = n}, nullptr, columns, &result), NQ_OK);
        const uint32_t row = random_below(n);
        const uint32_t other_row = random_below(n);
        const uint32_t column = trial % 4 ? columns[row] : random_below(n + 2);
        columns[row] = columns[other_row];
        columns[other_row] = column;
        cr_assert_eq(nq_check_solution(columns, n, &result),
                     is_solution(columns, n) ? NQ_OK : NQ_CHECK_FAILED);
    }
}

static void expect_solution_if_counted(const nq_board *board) {
    nq_result counted;
    cr_assert_eq(nq_count(board, nullptr, &counted), NQ_OK);
    uint32_t columns[NQ_MAX_N] = {};
    uint32_t parallel_columns[NQ_MAX_N] = {};
    nq_result result;
    cr_assert_eq(nq_solve(board, &(nq_options){.threads = 3}, parallel_columns, &result), NQ_OK);
    cr_assert_eq(nq_solve(board, &(nq_options){.threads = 1}, columns, &result), NQ_OK);
    cr_assert_eq(result.count.low, counted.count.low > 0);
    cr_assert_arr_eq(columns, parallel_columns, sizeof columns);
    if (!result.count.low)
        return;
    cr_assert(is_solution(columns, board->n));
    for (uint32_t row = 0; row < board->n; row++)
        cr_assert(!(board->blocked[row] >> columns[row] & 1) &&
                  !(board->queens[row] & ~(1U << columns[row])));
}

Test(solve_api, constrained_boards_agree_with_the_count) {
    srandom(2);
    for (uint32_t trial = 0; trial < 200; trial++) {
        const nq_board board = trial % 10 ? small_random_board() : randomly_blocked(26, 76);
        expect_solution_if_counted(&board);
    }
}

/* One color fills the 26 central rows. No matching excludes that, but the moment bound does. */
Test(solve_api, a_count_ends_a_long_search_without_solutions) {
    nq_board board = {.n = 32};
    for (uint32_t row = 0; row < board.n; row++)
        board.blocked[row] = 0x55555555U << (row + (row >= 3 && row < 29)) % 2;
    expect_solution_if_counted(&board);
}

Test(solve_api, bad_input) {
    uint32_t columns[NQ_MAX_N + 1];
    nq_result result;
    cr_expect_eq(nq_solve(&(nq_board){.n = NQ_MAX_SOLUTION_N + 1}, nullptr, columns, &result),
                 NQ_BAD_INPUT);
    cr_expect_eq(nq_solve(&(nq_board){.n = NQ_MAX_N + 1, .queens = {1}}, nullptr, columns, &result),
                 NQ_BAD_INPUT);
}
