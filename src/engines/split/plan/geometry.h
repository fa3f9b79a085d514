/* Colors, quadrants and diagonals: how the split engine divides a board. docs/method.md introduces
 * the terms, and the sets A, B, C and D. A "line" is a row or a column. */
#ifndef NQ_SPLIT_PLAN_GEOMETRY_H
#define NQ_SPLIT_PLAN_GEOMETRY_H

#include "core/board.h"

constexpr uint32_t MAX_LINES = NQ_MAX_N / 2; /* rows or columns of a quadrant */

/* A diagonal mask has a bit for each diagonal of one color: 32 main diagonals, then 32
 * anti-diagonals. */
constexpr uint32_t DIAGONAL_COUNT = 64;
constexpr uint32_t FIRST_ANTI_DIAGONAL = DIAGONAL_COUNT / 2;

/* The color of a square is (row + column) % 2. */
typedef enum : uint32_t { COLOR_EVEN, COLOR_ODD, COLOR_COUNT } Color;

/* The major color of a solution has at least as many queens as the minor one. */
typedef enum : uint32_t { ROLE_MAJOR, ROLE_MINOR, ROLE_COUNT } ColorRole;

/* Of rows: the major color fills the set A of even rows, and the set B of odd rows. */
typedef enum : uint32_t { PARITY_EVEN, PARITY_ODD, PARITY_COUNT } Parity;

/* Of columns: the major color fills the set C of even columns, and the set D of odd columns. The
 * placements on them are the build input and the probe input of a join. */
typedef enum : uint32_t { SIDE_BUILD, SIDE_PROBE, SIDE_COUNT } Side;

/* A quadrant, reduced to the columns that its queens fill. */
typedef struct {
    uint32_t row_count;
    uint32_t queen_count;
    uint64_t diagonals[MAX_LINES][MAX_LINES]; /* [column][row]: a diagonal mask; 0 if excluded */
} Quadrant;

/* The number of rows with a parity, or of columns on a side. */
static inline uint32_t count_lines(uint32_t n, uint32_t parity_or_side) {
    return (n + 1 - parity_or_side) / 2;
}

/* The row that is bit `line` of a row set. For even n the odd rows are numbered from the bottom, so
 * that reflecting the board vertically swaps A and B. */
static inline uint32_t get_board_row(uint32_t n, Parity parity, uint32_t line) {
    return parity == PARITY_EVEN ? 2 * line : n % 2 ? 2 * line + 1 : n - 1 - 2 * line;
}

/* The column that is bit `line` of a column set. */
static inline uint32_t get_board_column(Side side, uint32_t line) { return 2 * line + side; }

/* The parity of the rows in which the columns of `side` have `color`. */
static inline Parity get_row_parity(Color color, Side side) {
    return (Parity)(((uint32_t)color + side) % 2);
}

/* The two diagonals of a square. `column` may be -1: see ColumnSelection.is_shifted. */
static inline uint64_t get_diagonal_mask(uint32_t n, uint32_t row, int32_t column) {
    return UINT64_C(1) << ((int32_t)(row + n - 1) - column) / 2 |
           UINT64_C(1) << (FIRST_ANTI_DIAGONAL + (uint32_t)((int32_t)row + column + 1) / 2);
}

/* The diagonals of the squares that lie two columns to the right of those on `diagonals`. */
static inline uint64_t unshift_diagonals(uint64_t diagonals) {
    return (diagonals & UINT32_MAX) >> 1 | diagonals >> FIRST_ANTI_DIAGONAL
                                                            << (FIRST_ANTI_DIAGONAL + 1);
}

typedef enum {
    COLUMNS_LEFT_TO_RIGHT,
    COLUMNS_OUTERMOST_FIRST, /* by descending distance from the center of the board */
} ColumnOrder;

/* The squares of `color` in the columns `column_set` of `side`. It excludes those that the board
 * does, and those on `excluded_diagonals`. */
Quadrant make_quadrant(const Board *board, Color color, Side side, uint32_t column_set,
                       ColumnOrder order, uint64_t excluded_diagonals);

/* The moment of some lines about a point is the sum of their squared doubled distances from it.
 * Queens of one color occupy distinct diagonals, so about any point the moments of their rows and
 * columns add up to at least this. */
static inline int32_t get_min_moment(uint32_t queen_count) {
    return (int32_t)(4 * (queen_count * queen_count * queen_count - queen_count) / 3);
}

/* Whether the outermost rows and columns of the board reach get_min_moment(queen_count). */
bool meets_moment_bound(uint32_t n, uint32_t queen_count);

/* The moment of `row_set` about the center of the board. */
int32_t compute_row_moment(uint32_t n, Parity parity, uint32_t row_set);

/* The moment that the rows of one color must reach if it fills the columns in `column_mask`. */
int32_t compute_required_row_moment(uint64_t column_mask);

#endif
