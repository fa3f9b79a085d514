#include "core/matching.h"

#include "core/bits.h"

/* The lines that a row's queen must not share with another row's. */
typedef enum { COLUMNS, ANTI_DIAGONALS, MAIN_DIAGONALS } LineType;

typedef struct {
    uint64_t neighbors[NQ_MAX_N]; /* for each row, the lines through its allowed squares */
    uint64_t matched_lines;
    uint8_t rows[2 * NQ_MAX_N]; /* for each of matched_lines, its row */
} Matching;

/* Kuhn's algorithm: a depth-first search for an augmenting path from `row`. */
static bool augment_matching(Matching *matching, uint32_t row, uint64_t *visited_lines) {
    for (uint64_t lines; (lines = matching->neighbors[row] & ~*visited_lines);) {
        const uint64_t free_lines = lines & ~matching->matched_lines;
        const uint32_t line = count_trailing_zeros(free_lines ? free_lines : lines);
        *visited_lines |= UINT64_C(1) << line;
        if (free_lines || augment_matching(matching, matching->rows[line], visited_lines)) {
            matching->matched_lines |= UINT64_C(1) << line;
            matching->rows[line] = (uint8_t)row;
            return true;
        }
    }
    return false;
}

/* Returns whether every row can have its own line of `type`. */
static bool match_rows(Matching *matching, const Board *board, LineType type) {
    *matching = (Matching){};
    for (uint32_t row = 0; row < board->n; row++) {
        const uint32_t shift = type == COLUMNS          ? 0
                               : type == ANTI_DIAGONALS ? row
                                                        : board->n - 1 - row;
        matching->neighbors[row] = (uint64_t)board->allowed[row] << shift;
        if (!augment_matching(matching, row, &(uint64_t){}))
            return false;
    }
    return true;
}

/* A square is in some perfect matching if and only if it is on an alternating cycle of `matching`
 * (Berge). Column c has an edge to each allowed column of its row; this takes the closure. */
static void exclude_unmatchable_squares(Board *board, const Matching *matching) {
    uint32_t reachable[NQ_MAX_N];
    for (uint32_t column = 0; column < board->n; column++)
        reachable[column] = board->allowed[matching->rows[column]];
    for (uint32_t via = 0; via < board->n; via++)
        for (uint32_t column = 0; column < board->n; column++)
            reachable[column] |= reachable[column] >> via & 1 ? reachable[via] : 0;
    for (uint32_t column = 0; column < board->n; column++)
        for (uint32_t other = 0; other < board->n; other++)
            if (!(reachable[other] >> column & 1))
                board->allowed[matching->rows[column]] &= ~(1U << other);
}

/* Excludes each square that attacks all allowed squares of another row. */
static void exclude_row_attackers(Board *board) {
    constexpr uint32_t MAX_ATTACKED_PER_ROW = 3;
    for (uint32_t queen_row = 0; queen_row < board->n; queen_row++) {
        if (popcount(board->allowed[queen_row]) > MAX_ATTACKED_PER_ROW)
            continue;
        for (uint32_t row = 0; row < board->n; row++) {
            uint32_t attackers = row == queen_row ? 0 : UINT32_MAX;
            for (uint32_t squares = board->allowed[queen_row]; squares; squares &= squares - 1)
                attackers &= get_attacked_columns(squares & -squares, queen_row, row);
            board->allowed[row] &= ~attackers;
        }
    }
}

/* Returns false if `board` has no solution. */
static bool reduce_rows(Board *board) {
    Matching matching;
    exclude_row_attackers(board);
    if (!match_rows(&matching, board, ANTI_DIAGONALS) ||
        !match_rows(&matching, board, MAIN_DIAGONALS) || !match_rows(&matching, board, COLUMNS))
        return false;
    exclude_unmatchable_squares(board, &matching);
    return true;
}

Board reduce_board(const Board *board) {
    Board reduced = *board;
    if (is_board_empty(board))
        return reduced;
    for (Board previous = {}; !are_boards_equal(&reduced, &previous);) {
        previous = reduced;
        /* Once for the rows, and once for the columns. */
        for (uint32_t pass = 0; pass < 2; pass++) {
            if (!reduce_rows(&reduced))
                return (Board){.n = board->n};
            reduced = transpose_board(&reduced);
        }
    }
    return reduced;
}
