#include "core/board.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static Board board;
static Error error;

Test(board, empty_at_both_limits) {
    cr_assert(init_board(&board, &(nq_board){.n = 0}, &error));
    cr_expect(is_board_empty(&board) && board.allowed[0] == 0);
    cr_assert(init_board(&board, &(nq_board){.n = NQ_MAX_N}, &error));
    cr_expect(is_board_empty(&board) && board.allowed[NQ_MAX_N - 1] == UINT32_MAX);
}

Test(board, a_blocked_square_is_excluded) {
    cr_assert(init_board(&board, &(nq_board){.n = 3, .blocked = {0, 0, 4}}, &error));
    cr_expect(board.allowed[0] == 7 && board.allowed[1] == 7 && board.allowed[2] == 3);
    cr_expect_not(is_board_empty(&board));
}

static bool excludes_exactly_the_attacked_squares(int queen_row, int queen_column) {
    nq_board input = {.n = NQ_MAX_N};
    input.queens[queen_row] = 1U << queen_column;
    bool is_correct = init_board(&board, &input, &error);
    for (int row = 0; row < NQ_MAX_N; row++)
        for (int column = 0; column < NQ_MAX_N; column++) {
            const int row_distance = abs(row - queen_row);
            const int column_distance = abs(column - queen_column);
            const bool is_attacked =
                (row_distance || column_distance) &&
                (!row_distance || !column_distance || row_distance == column_distance);
            is_correct &= is_attacked == !(board.allowed[row] >> column & 1);
        }
    return is_correct;
}

Test(board, a_queen_on_any_square_of_the_largest_board) {
    for (int row = 0; row < NQ_MAX_N; row++)
        for (int column = 0; column < NQ_MAX_N; column++)
            cr_expect(excludes_exactly_the_attacked_squares(row, column), "%d, %d", row, column);
}

Test(board, two_queens_in_a_row_exclude_all_of_it) {
    cr_assert(init_board(&board, &(nq_board){.n = 8, .queens = {0x11}}, &error));
    cr_expect_eq(board.allowed[0], 0);
}

Test(board, rejects_a_size_or_square_out_of_range) {
    const nq_board inputs[] = {{.n = NQ_MAX_N + 1},
                               {.n = UINT32_MAX},
                               {.n = 4, .queens = {1U << 4}},
                               {.n = 4, .blocked = {[4] = 1}}};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        error = (Error){};
        cr_expect_not(init_board(&board, &inputs[i], &error));
        cr_expect(error.status == NQ_BAD_INPUT && *error.message);
    }
}
