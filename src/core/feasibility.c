#include "core/feasibility.h"

#include "core/bits.h"
#include "core/matching.h"

#include <stdio.h>

typedef struct {
    uint32_t row;
    uint32_t column;
} Square;

static uint32_t get_distance(uint32_t a, uint32_t b) { return a > b ? a - b : b - a; }

static bool are_attacking(Square a, Square b) {
    return a.row == b.row || a.column == b.column ||
           get_distance(a.row, b.row) == get_distance(a.column, b.column);
}

static bool check_queens(const nq_board *input, char reason[NQ_MESSAGE_SIZE]) {
    Square placed[NQ_MAX_N]; /* no two are in one row */
    uint32_t placed_count = 0;
    char name[NQ_SQUARE_SIZE];
    char other_name[NQ_SQUARE_SIZE];
    for (uint32_t row = 0; row < input->n; row++) {
        for (uint32_t queens = input->queens[row]; queens; queens &= queens - 1) {
            const Square queen = {row, count_trailing_zeros(queens)};
            nq_square_name(input->n, row, queen.column, name);
            if (input->blocked[row] >> queen.column & 1) {
                snprintf(reason, NQ_MESSAGE_SIZE, "the queen on %s stands on a blocked square",
                         name);
                return false;
            }
            for (uint32_t i = 0; i < placed_count; i++) {
                if (are_attacking(placed[i], queen)) {
                    nq_square_name(input->n, placed[i].row, placed[i].column, other_name);
                    snprintf(reason, NQ_MESSAGE_SIZE, "the queens on %s and %s attack each other",
                             other_name, name);
                    return false;
                }
            }
            placed[placed_count++] = queen;
        }
    }
    return true;
}

/* Always returns false. */
static bool report_unavailable_line(const char *line_type, uint32_t n, Square first, Square last,
                                    const char *state, char reason[NQ_MESSAGE_SIZE]) {
    char first_name[NQ_SQUARE_SIZE];
    char last_name[NQ_SQUARE_SIZE];
    snprintf(reason, NQ_MESSAGE_SIZE, "every square of the %s from %s to %s is %s", line_type,
             nq_square_name(n, first.row, first.column, first_name),
             nq_square_name(n, last.row, last.column, last_name), state);
    return false;
}

/* `state` says why a square of `board` is excluded. */
static bool check_lines(const Board *board, const char *state, char reason[NQ_MESSAGE_SIZE]) {
    const uint32_t n = board->n;
    uint32_t unavailable_columns = make_low_mask(n);
    for (uint32_t row = 0; row < n; row++) {
        if (!board->allowed[row])
            return report_unavailable_line("row", n, (Square){row, 0}, (Square){row, n - 1}, state,
                                           reason);
        unavailable_columns &= ~board->allowed[row];
    }
    if (!unavailable_columns)
        return true;
    const uint32_t column = count_trailing_zeros(unavailable_columns);
    return report_unavailable_line("column", n, (Square){n - 1, column}, (Square){0, column}, state,
                                   reason);
}

bool check_feasibility(const nq_board *input, const Board *board, char reason[NQ_MESSAGE_SIZE]) {
    Board without_queens = make_empty_board(board->n);
    for (uint32_t row = 0; row < board->n; row++)
        without_queens.allowed[row] &= ~input->blocked[row];
    return check_queens(input, reason) && check_lines(&without_queens, "blocked", reason) &&
           check_lines(board, "blocked or attacked", reason);
}

bool check_matching(const Board *board, char reason[NQ_MESSAGE_SIZE]) {
    const Board reduced = reduce_board(board);
    if (board->n == 0 || count_allowed_squares(&reduced) > 0)
        return true;
    snprintf(reason, NQ_MESSAGE_SIZE,
             "the rows cannot be matched to different columns and diagonals");
    return false;
}
