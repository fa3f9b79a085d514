#include "engines/random_board.h"

static bool count_first_column(const uint8_t *columns, uint32_t /*n*/, void *context) {
    uint64_t *counts = context;
    counts[columns[0]]++;
    return true;
}

static void expect_counts_of_list(const nq_board *board, nq_engine engine) {
    uint64_t expected[NQ_MAX_N] = {};
    nq_result listed;
    cr_assert_eq(
        nq_list(board, false, count_first_column, &(nq_options){.context = expected}, &listed),
        NQ_OK);
    nq_number counts[NQ_MAX_N];
    nq_result result;
    cr_assert_eq(nq_count_by_column(board, &(nq_options){.engine = engine}, counts, &result), NQ_OK,
                 "%s", result.message);
    cr_assert_eq(result.count.low, listed.count.low);
    for (uint32_t column = 0; column < NQ_MAX_N; column++)
        cr_assert_eq(counts[column].low, expected[column], "n = %u, column %u", board->n, column);
}

Test(column_counts, empty_boards) {
    for (uint32_t n = 1; n <= 14; n++)
        expect_counts_of_list(&(nq_board){.n = n}, NQ_ENGINE_AUTO);
}

Test(column_counts, constrained_boards) {
    static const nq_engine engines[] = {NQ_ENGINE_AUTO, NQ_ENGINE_SPLIT, NQ_ENGINE_REFERENCE};
    srandom(1);
    for (uint32_t trial = 0; trial < 300; trial++) {
        const nq_board board = small_random_board();
        expect_counts_of_list(&board, engines[trial % 3]);
    }
}
