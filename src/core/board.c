#include "core/board.h"

#include "core/bits.h"

#include <inttypes.h>
#include <string.h>

Board make_empty_board(uint32_t n) {
    Board board = {.n = n};
    for (uint32_t row = 0; row < n; row++)
        board.allowed[row] = make_low_mask(n);
    return board;
}

static void exclude_attacked_squares(Board *board, uint32_t queen_row, uint32_t queen_column) {
    const uint32_t queen = 1U << queen_column;
    for (uint32_t row = 0; row < board->n; row++)
        board->allowed[row] &=
            row == queen_row ? queen : ~get_attacked_columns(queen, queen_row, row);
}

bool init_board(Board *board, const nq_board *input, Error *error) {
    const uint32_t n = input->n;
    if (n > NQ_MAX_N)
        return set_error(error, NQ_BAD_INPUT, "n is %" PRIu32 "; the maximum is %d", n, NQ_MAX_N);
    *board = make_empty_board(n);
    for (uint32_t row = 0; row < NQ_MAX_N; row++) {
        const uint32_t outside = (input->queens[row] | input->blocked[row]) & ~board->allowed[row];
        if (outside)
            return set_error(error, NQ_BAD_INPUT,
                             "row %" PRIu32 ", column %" PRIu32
                             " is outside the board; both must be below n = %" PRIu32,
                             row, count_trailing_zeros(outside), n);
        board->allowed[row] &= ~input->blocked[row];
    }
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t queens = input->queens[row]; queens; queens &= queens - 1)
            exclude_attacked_squares(board, row, count_trailing_zeros(queens));
    return true;
}

bool is_board_empty(const Board *board) {
    for (uint32_t row = 0; row < board->n; row++)
        if (board->allowed[row] != make_low_mask(board->n))
            return false;
    return true;
}

bool are_boards_equal(const Board *first, const Board *second) {
    return memcmp(first, second, sizeof *first) == 0;
}

uint32_t count_allowed_squares(const Board *board) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < board->n; row++)
        count += popcount(board->allowed[row]);
    return count;
}

Board transpose_board(const Board *board) {
    Board image = {.n = board->n};
    for (uint32_t row = 0; row < board->n; row++)
        for (uint32_t column = 0; column < board->n; column++)
            image.allowed[column] |= (board->allowed[row] >> column & 1) << row;
    return image;
}

Board mirror_board(const Board *board) {
    Board image = {.n = board->n};
    for (uint32_t row = 0; row < board->n; row++)
        image.allowed[row] = reverse_bits(board->allowed[row], board->n);
    return image;
}

/* Mirroring and transposing in turn visits all eight images. */
Board get_canonical_image(const Board *board) {
    Board min_image = *board;
    Board image = *board;
    for (uint32_t step = 1; step < SYMMETRY_COUNT; step++) {
        image = step % 2 ? mirror_board(&image) : transpose_board(&image);
        if (memcmp(&image, &min_image, sizeof image) < 0)
            min_image = image;
    }
    return min_image;
}

bool is_mirror_symmetric(const Board *board) {
    const Board image = mirror_board(board);
    return are_boards_equal(board, &image);
}
