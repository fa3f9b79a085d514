#include "core/matching.h"
#include "engines/random_board.h"

#include <criterion/criterion.h>

static bool add_solution_squares(const uint8_t *columns, uint32_t n, void *used_squares) {
    for (uint32_t row = 0; row < n; row++)
        ((Board *)used_squares)->allowed[row] |= 1U << columns[row];
    return true;
}

Test(matching, keeps_the_squares_of_every_solution) {
    srandom(1);
    uint32_t reduced_count = 0;
    for (uint32_t trial = 0; trial < 1000; trial++) {
        const nq_board input = randomly_blocked(4 + random_below(7), random_below(60));
        Board used = {};
        const nq_options options = {.engine = NQ_ENGINE_REFERENCE, .context = &used};
        cr_assert_eq(nq_list(&input, false, add_solution_squares, &options, &(nq_result){}), NQ_OK);
        const Board board = make_board(input);
        const Board reduced = reduce_board(&board);
        for (uint32_t row = 0; row < board.n; row++)
            cr_expect(!(used.allowed[row] & ~reduced.allowed[row]) &&
                          !(reduced.allowed[row] & ~board.allowed[row]),
                      "trial %u, row %u", trial, row);
        reduced_count += used.allowed[0] && !are_boards_equal(&board, &reduced);
    }
    cr_expect_gt(reduced_count, 100);
}

Test(matching, does_not_depend_on_the_orientation) {
    srandom(2);
    for (uint32_t trial = 0; trial < 300; trial++) {
        const uint32_t n = 8 + random_below(25);
        Board board = make_board(randomly_blocked(n, 100 - 500 / n));
        Board expected = reduce_board(&board);
        for (uint32_t step = 0; step < SYMMETRY_COUNT; step++) {
            board = step % 2 ? mirror_board(&board) : transpose_board(&board);
            expected = step % 2 ? mirror_board(&expected) : transpose_board(&expected);
            const Board reduced = reduce_board(&board);
            cr_expect(are_boards_equal(&reduced, &expected), "trial %u", trial);
        }
    }
}

/* The top `row_count` rows may use only the left 12 columns. */
static Board reduce_hall_board(uint32_t row_count) {
    Board board = make_empty_board(NQ_MAX_N);
    for (uint32_t row = 0; row < row_count; row++)
        board.allowed[row] = make_low_mask(12);
    return reduce_board(&board);
}

Test(matching, applies_halls_theorem) {
    cr_expect_eq(reduce_hall_board(11).allowed[31], UINT32_MAX);
    cr_expect_eq(reduce_hall_board(12).allowed[31], ~make_low_mask(12));
    const Board unmatchable = reduce_hall_board(13);
    cr_expect_eq(count_allowed_squares(&unmatchable), 0);
}

Test(matching, counts_the_diagonals) {
    /* One color of an even board has only n - 1 diagonals in one direction. */
    Board board = {.n = NQ_MAX_N};
    for (uint32_t row = 0; row < board.n; row++)
        board.allowed[row] = 0x55555555U << row % 2;
    const Board reduced = reduce_board(&board);
    cr_expect_eq(count_allowed_squares(&reduced), 0);
}
