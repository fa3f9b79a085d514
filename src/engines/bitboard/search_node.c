#include "engines/bitboard/search_node.h"

/* Orders the rows from the middle outwards, for `index` from 0 to n - 1. Central queens attack the
 * most squares, so breaking ties in this order saves a quarter of the search. */
static uint32_t get_center_out_row(uint32_t n, uint32_t index) {
    return (n + index) % 2 ? (n + index) / 2 : (n - index) / 2 - 1;
}

SearchBoard make_search_board(const Board *board) {
    if (is_board_empty(board))
        return (SearchBoard){.by_row = *board, .is_empty = true};
    return (SearchBoard){.by_row = *board, .by_column = transpose_board(board)};
}

static LineCandidates find_min_row(const Board *board, const SearchNode *node) {
    LineCandidates best = {};
    uint32_t min_count = UINT32_MAX;
    for (uint32_t i = 0; i < board->n; i++) {
        const uint32_t row = get_center_out_row(board->n, i);
        if (!(node->free_rows >> row & 1))
            continue;
        const uint32_t columns = get_candidates(board, node, row);
        if (popcount(columns) < min_count) {
            min_count = popcount(columns);
            best = (LineCandidates){.index = row, .squares = columns};
        }
    }
    return best;
}

LineCandidates find_most_constrained_row(const SearchBoard *board, const SearchNode *node) {
    return find_min_row(&board->by_row, node);
}

/* Transposition keeps the anti-diagonals, and reverses the order of the 63 main diagonals. */
static SearchNode transpose_node(const SearchNode *node) {
    const uint64_t low = reverse_bits((uint32_t)node->main_diagonals, 32);
    const uint64_t high = reverse_bits((uint32_t)(node->main_diagonals >> 32), 32);
    return (SearchNode){node->free_columns, node->free_rows, node->anti_diagonals,
                        (low << 32 | high) >> 1};
}

LineCandidates find_most_constrained_line(const SearchBoard *board, const SearchNode *node) {
    const LineCandidates row = find_min_row(&board->by_row, node);
    if (board->is_empty || !row.squares)
        return row;
    const SearchNode transposed = transpose_node(node);
    LineCandidates column = find_min_row(&board->by_column, &transposed);
    column.is_column = true;
    return popcount(column.squares) < popcount(row.squares) ? column : row;
}
