/* A node of the search tree: a set of queens that do not attack each other, stored as bit masks of
 * their rows, columns and diagonals. */
#ifndef NQ_ENGINES_BITBOARD_SEARCH_NODE_H
#define NQ_ENGINES_BITBOARD_SEARCH_NODE_H

#include "core/bits.h"
#include "core/board.h"

constexpr uint32_t MAX_ROW_INDEX = NQ_MAX_N - 1;

typedef struct {
    uint32_t free_rows;
    uint32_t free_columns;
    uint64_t anti_diagonals; /* a queen sets bit row + column */
    uint64_t main_diagonals; /* a queen sets bit MAX_ROW_INDEX - row + column */
} SearchNode;

/* The candidates of one line, which is a row or a column. */
typedef struct {
    bool is_column;
    uint32_t index;
    uint32_t squares; /* a mask of the lines that cross it */
} LineCandidates;

/* A board in the form that the search needs. */
typedef struct {
    Board by_row;
    Board by_column; /* the transpose; unused if `is_empty` */
    bool is_empty;
} SearchBoard;

SearchBoard make_search_board(const Board *board);

/* The node without queens. */
static inline SearchNode make_root_node(const Board *board) {
    const uint32_t all_lines = make_low_mask(board->n);
    return (SearchNode){.free_rows = all_lines, .free_columns = all_lines};
}

/* `row` and `column` must be free in `node`. */
static inline SearchNode add_queen(SearchNode node, uint32_t row, uint32_t column) {
    node.free_rows ^= 1U << row;
    node.free_columns ^= 1U << column;
    node.anti_diagonals |= UINT64_C(1) << (row + column);
    node.main_diagonals |= UINT64_C(1) << (MAX_ROW_INDEX - row + column);
    return node;
}

/* Removes the first square of `line`, which must have one, and returns `node` with a queen on it.
 */
static inline SearchNode take_next_child(const SearchNode *node, LineCandidates *line) {
    const uint32_t square = count_trailing_zeros(line->squares);
    line->squares &= line->squares - 1;
    return line->is_column ? add_queen(*node, square, line->index)
                           : add_queen(*node, line->index, square);
}

/* The mask of the columns of a free `row` that `board` allows and no queen of `node` attacks. */
static inline uint32_t get_candidates(const Board *board, const SearchNode *node, uint32_t row) {
    const uint64_t attacked =
        node->anti_diagonals >> row | node->main_diagonals >> (MAX_ROW_INDEX - row);
    return board->allowed[row] & node->free_columns & ~(uint32_t)attacked;
}

/* The free row with the fewest candidates. Ties go to the row nearest the middle, and then to the
 * upper one. Requires node->free_rows != 0. */
LineCandidates find_most_constrained_row(const SearchBoard *board, const SearchNode *node);

/* That row, or a free column that has fewer candidates. As in the kernel, an empty board branches
 * only on rows. */
LineCandidates find_most_constrained_line(const SearchBoard *board, const SearchNode *node);

#endif
