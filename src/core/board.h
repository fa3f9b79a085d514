/* A board as the engines see it: the squares on which a queen is allowed. */
#ifndef NQ_CORE_BOARD_H
#define NQ_CORE_BOARD_H

#include "core/error.h"

/* The rotations and reflections of a square, including the identity. */
constexpr uint32_t SYMMETRY_COUNT = 8;

typedef enum { AXIS_ROWS, AXIS_COLUMNS, AXIS_COUNT } Axis;

typedef struct {
    uint32_t n;
    uint32_t allowed[NQ_MAX_N]; /* bit c of allowed[r] is row r, column c; rows from n on are 0 */
} Board;

/* Allows every square, for n <= NQ_MAX_N. */
Board make_empty_board(uint32_t n);

/* Excludes the blocked squares of `input`, and those that one of its queens attacks. Fails with
 * NQ_BAD_INPUT. */
bool init_board(Board *board, const nq_board *input, Error *error);

/* The columns in which a queen attacks `row`. `queen` is its bit in `queen_row`, another row. */
static inline uint32_t get_attacked_columns(uint32_t queen, uint32_t queen_row, uint32_t row) {
    const uint32_t distance = row > queen_row ? row - queen_row : queen_row - row;
    return queen | queen << distance | queen >> distance;
}

/* Whether every square is allowed. */
bool is_board_empty(const Board *board);

bool are_boards_equal(const Board *first, const Board *second);

uint32_t count_allowed_squares(const Board *board);

/* Exchanges rows and columns. */
Board transpose_board(const Board *board);

/* Reflects `board` from left to right. */
Board mirror_board(const Board *board);

/* Whether that reflection maps the allowed squares of `board` onto themselves. */
bool is_mirror_symmetric(const Board *board);

/* The same one of its eight rotations and reflections, whichever of them `board` is. */
Board get_canonical_image(const Board *board);

#endif
