/* Boards from random(), which the test seeds. */
#ifndef NQ_TESTS_ENGINES_RANDOM_BOARD_H
#define NQ_TESTS_ENGINES_RANDOM_BOARD_H

#include "core/bits.h"
#include "core/board.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static inline Board make_board(nq_board input) {
    Board board;
    cr_assert(init_board(&board, &input, &(Error){}));
    return board;
}

static inline uint32_t random_below(uint32_t bound) {
    return (uint32_t)((uint64_t)random() * bound >> 31);
}

static inline nq_board randomly_blocked(uint32_t n, uint32_t percent) {
    nq_board board = {.n = n};
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0; column < n; column++)
            board.blocked[row] |= (uint32_t)(random_below(100) < percent) << column;
    return board;
}

/* Every other column has at most four allowed squares, and the others are free. */
static inline nq_board make_tight_columns_board(uint32_t n) {
    nq_board board = {.n = n};
    for (uint32_t column = 0; column < n; column += 2) {
        for (uint32_t row = 0; row < n; row++)
            board.blocked[row] |= 1U << column;
        for (uint32_t i = 0; i < 4; i++)
            board.blocked[random_below(n)] &= ~(1U << column);
    }
    return board;
}

/* Up to n = 10 and 40% blocked. Some are mirror symmetric, and some have one or two queens. */
static inline nq_board small_random_board() {
    const uint32_t n = 1 + random_below(10);
    const bool is_symmetric = random_below(3) == 0;
    nq_board board = randomly_blocked(n, random_below(is_symmetric ? 20 : 40));
    for (uint32_t row = 0; is_symmetric && row < n; row++)
        board.blocked[row] |= reverse_bits(board.blocked[row], n);
    for (uint32_t i = 0; i < 2 && random_below(3) == 0; i++) {
        const uint32_t row = random_below(n);
        board.queens[row] |= 1U << (is_symmetric ? n / 2 : random_below(n));
    }
    return board;
}

/* n = 32, with a planted solution and so few other squares that the reference engine is fast. */
static inline nq_board widest_random_board() {
    static const uint8_t solution[NQ_MAX_N] = {1,  3,  5,  7,  9,  11, 13, 15, 17, 19, 21,
                                               23, 25, 27, 29, 31, 2,  0,  6,  8,  10, 12,
                                               14, 16, 18, 20, 22, 24, 26, 28, 30, 4};
    nq_board board = randomly_blocked(NQ_MAX_N, 90);
    for (uint32_t row = 0; row < NQ_MAX_N; row++)
        board.blocked[row] &= ~(1U << solution[row]);
    /* The corners lie on the outermost diagonals. */
    board.blocked[0] &= 0x7ffffffe;
    board.blocked[NQ_MAX_N - 1] &= 0x7ffffffe;
    return board;
}

#endif
