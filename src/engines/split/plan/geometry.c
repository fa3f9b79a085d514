#include "engines/split/plan/geometry.h"

#include "core/bits.h"

static uint32_t find_outermost_line(uint32_t n, Side side, uint32_t column_set) {
    const uint32_t first = count_trailing_zeros(column_set);
    const uint32_t last = find_highest_bit(column_set);
    return get_board_column(side, first) + get_board_column(side, last) < n - 1 ? first : last;
}

Quadrant make_quadrant(const Board *board, Color color, Side side, uint32_t column_set,
                       ColumnOrder order, uint64_t excluded_diagonals) {
    const Parity parity = get_row_parity(color, side);
    Quadrant quadrant = {.row_count = count_lines(board->n, parity)};
    for (; column_set; quadrant.queen_count++) {
        const uint32_t line = order == COLUMNS_OUTERMOST_FIRST
                                  ? find_outermost_line(board->n, side, column_set)
                                  : count_trailing_zeros(column_set);
        const uint32_t column = get_board_column(side, line);
        column_set ^= 1U << line;
        for (uint32_t i = 0; i < quadrant.row_count; i++) {
            const uint32_t row = get_board_row(board->n, parity, i);
            const uint64_t diagonals = get_diagonal_mask(board->n, row, (int32_t)column);
            if (board->allowed[row] >> column & 1 && !(diagonals & excluded_diagonals))
                quadrant.diagonals[quadrant.queen_count][i] = diagonals;
        }
    }
    return quadrant;
}

bool meets_moment_bound(uint32_t n, uint32_t queen_count) {
    int32_t moment = 0;
    for (uint32_t i = 0; i < queen_count; i++) {
        const int32_t distance = (int32_t)(n - 1 - i / 2 * 2);
        moment += 2 * distance * distance;
    }
    return moment >= get_min_moment(queen_count);
}

int32_t compute_row_moment(uint32_t n, Parity parity, uint32_t row_set) {
    int32_t moment = 0;
    for (; row_set; row_set &= row_set - 1) {
        const uint32_t row = get_board_row(n, parity, count_trailing_zeros(row_set));
        const int32_t distance = (int32_t)(2 * row + 1 - n);
        moment += distance * distance;
    }
    return moment;
}

/* The columns' moment is taken about their mean, where it is smallest. */
int32_t compute_required_row_moment(uint64_t column_mask) {
    const uint32_t queen_count = popcount(column_mask);
    uint32_t sum = 0;
    uint32_t sum_of_squares = 0;
    for (; column_mask; column_mask &= column_mask - 1) {
        const uint32_t doubled_column = 2 * count_trailing_zeros(column_mask);
        sum += doubled_column;
        sum_of_squares += doubled_column * doubled_column;
    }
    return queen_count
               ? get_min_moment(queen_count) - (int32_t)(sum_of_squares - sum * sum / queen_count)
               : 0;
}
