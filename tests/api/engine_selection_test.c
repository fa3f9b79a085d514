#include "api/engine_selection.h"
#include "core/random.h"
#include "engines/random_board.h"

#include <criterion/criterion.h>
#include <inttypes.h>

/* Rows 0 and 1 of every four have only the even color, and the others only the odd one. `percent`
 * of those squares are blocked too, in a way that is the same with every C library. */
static Board make_one_color_rows_board(uint32_t n, uint32_t percent) {
    Board board = {.n = n};
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = (row + row / 2) % 2; column < n; column += 2)
            board.allowed[row] |= (uint32_t)(get_splitmix64(row, column) % 100 >= percent)
                                  << column;
    return board;
}

Test(engine_selection, all_images_of_a_board_get_the_same_search) {
    srandom(1);
    for (uint32_t n = 12; n <= NQ_MAX_N; n++) {
        Board board =
            n % 4 == 0 ? make_one_color_rows_board(n, 20)
                       : make_board(n % 2 ? make_tight_columns_board(n) : randomly_blocked(n, 30));
        const EngineSelection expected =
            select_count_engine(NQ_ENGINE_AUTO, &board, &MODEL_JOB_OPTIONS);
        for (uint32_t step = 1; step < SYMMETRY_COUNT; step++) {
            board = step % 2 ? mirror_board(&board) : transpose_board(&board);
            const EngineSelection selection =
                select_count_engine(NQ_ENGINE_AUTO, &board, &MODEL_JOB_OPTIONS);
            cr_expect(selection.engine == expected.engine &&
                          are_boards_equal(&selection.board, &expected.board),
                      "n = %u, step %u", n, step);
        }
    }
}

Test(engine_selection, many_threads_avoid_an_image_that_has_one_unit) {
    const Board board = make_one_color_rows_board(NQ_MAX_N, 0);
    JobOptions options = MODEL_JOB_OPTIONS;
    const EngineSelection serial = select_count_engine(NQ_ENGINE_SPLIT, &board, &options);
    options.thread_count = 1024;
    const EngineSelection parallel = select_count_engine(NQ_ENGINE_SPLIT, &board, &options);
    const Board transposed = transpose_board(&serial.board);
    cr_expect(!are_boards_equal(&serial.board, &parallel.board));
    cr_expect(are_boards_equal(&transposed, &parallel.board));
}

Test(engine_selection, journals_of_empty_boards_use_split) {
    for (uint32_t n = 0; n <= NQ_MAX_N; n++) {
        const Board board = make_empty_board(n);
        cr_expect_eq(select_journal_engine(&board).engine,
                     n < 2 ? NQ_ENGINE_BITBOARD : NQ_ENGINE_SPLIT);
    }
}

/* If this checksum changes, shards of different versions may not add up. Give a plain count a model
 * of its own instead. */
Test(engine_selection, the_journal_rule_never_changes) {
    uint64_t checksum = 0;
    for (uint32_t n = 8; n <= NQ_MAX_N; n += 4)
        for (uint32_t percent = 0; percent <= 60; percent += 10) {
            const Board board = make_one_color_rows_board(n, percent);
            const EngineSelection selection = select_journal_engine(&board);
            checksum = get_splitmix64(
                checksum ^ selection.board.allowed[0] ^ (uint64_t)selection.cost, selection.engine);
        }
    cr_expect_eq(checksum, UINT64_C(12452011822168634910), "%" PRIu64, checksum);
}

Test(engine_selection, the_check_engine_suits_the_board) {
    srandom(2);
    const nq_board sparse = randomly_blocked(27, 75);
    const nq_board dense = randomly_blocked(20, 10);
    cr_expect_eq(nq_select_check_engine(&sparse, NQ_ENGINE_BITBOARD), NQ_ENGINE_SCALAR);
    cr_expect_eq(nq_select_check_engine(&dense, NQ_ENGINE_BITBOARD), NQ_ENGINE_SPLIT);
    cr_expect_eq(nq_select_check_engine(&dense, NQ_ENGINE_SPLIT), NQ_ENGINE_BITBOARD);
    cr_expect_eq(nq_select_check_engine(&sparse, NQ_ENGINE_SCALAR), NQ_ENGINE_BITBOARD);
    cr_expect_eq(nq_select_check_engine(&(nq_board){.n = 33}, NQ_ENGINE_SPLIT), NQ_ENGINE_AUTO);
    cr_expect_eq(nq_select_check_engine(nullptr, NQ_ENGINE_SPLIT), NQ_ENGINE_AUTO);
}
