/* Selects the line on which each node of a frontier branches, without a branch of its own.
 *
 * The candidates of a row are one word, but those of a column are one bit in each row's word. So
 * the pass over the rows also adds their words into bit planes, which count all columns at once. */
#ifndef NQ_ENGINES_BITBOARD_KERNEL_LINE_SELECTION_H
#define NQ_ENGINES_BITBOARD_KERNEL_LINE_SELECTION_H

#include "engines/bitboard/kernel/frontier.h"

/* Bits of a column's candidate count. Most nodes have few free rows, and need the smaller one. */
constexpr uint32_t MAX_PLANE_COUNT = 6;
constexpr uint32_t SMALL_PLANE_COUNT = 4;

/* With fewer free rows, selecting columns costs more than it saves. */
constexpr uint32_t MIN_COLUMN_SELECTION_ROWS = 7;

typedef struct {
    VecI32 rank; /* the lowest is selected */
    VecU32 index;
    VecU32 candidates;
} LaneLine;

VEC_INLINE VecI32 rank_line(BoardMasks masks, VecU32 index, VecU32 candidates) {
    const VecI32 edge_distance = vec_min_i32((VecI32)index, (VecI32)(masks.last_line - index));
    return (VecI32)vec_popcount_u32(candidates) * NQ_MAX_N - edge_distance;
}

/* Replaces `best` in the lanes where the given line ranks lower, and returns their mask. */
VEC_INLINE VecI32 keep_better_line(BoardMasks masks, LaneLine *best, VecU32 index,
                                   VecU32 candidates) {
    const VecI32 rank = rank_line(masks, index, candidates);
    const VecI32 is_better = rank < best->rank;
    *best = (LaneLine){vec_min_i32(rank, best->rank), blend_u32(is_better, index, best->index),
                       blend_u32(is_better, candidates, best->candidates)};
    return is_better;
}

/* reverse_bits for each lane and the size of the board. */
VEC_INLINE VecU32 reverse_lines(BoardMasks masks, VecU32 lines) {
    VEC_UNROLL
    for (uint32_t round = 0; round < 5; round++) {
        const uint32_t distance = 1U << round;
        const uint32_t low = UINT32_MAX / ((1U << distance) + 1);
        lines = (lines >> distance & low) | (lines << distance & ~low);
    }
    return lines >> (MAX_ROW_INDEX - masks.last_line);
}

/* The mask of the rows in which each lane's `column` has a candidate. */
VEC_INLINE VecU32 get_column_candidates(BoardMasks masks, const VecU32 words[WORD_COUNT],
                                        VecU32 column) {
    const VecU32 columns_right = masks.last_line - column;
    const VecU32 attacked =
        words[ANTI_LOW] >> column | words[ANTI_HIGH] << columns_right |
        reverse_lines(masks, words[MAIN_LOW] >> column | words[MAIN_HIGH] << columns_right);
    return words[FREE_ROWS] & ~attacked & vec_lookup_u32(masks.allowed_rows, column);
}

/* Adds 1 to the count of each column in `columns`. */
VEC_INLINE void increment_counts(VecU32 *planes, uint32_t plane_count, VecU32 columns) {
    VEC_UNROLL
    for (uint32_t plane = 0; plane < plane_count; plane++) {
        const VecU32 carry = planes[plane] & columns;
        planes[plane] ^= columns;
        columns = carry;
    }
}

/* The index of a column in `columns` with the minimum count, nearest the middle of the board. */
VEC_INLINE VecU32 find_min_column(BoardMasks masks, const VecU32 *planes, uint32_t plane_count,
                                  VecU32 columns) {
    VEC_UNROLL
    for (uint32_t i = 0; i < plane_count; i++) {
        const VecU32 smaller = columns & ~planes[plane_count - 1 - i];
        columns = blend_u32(smaller == 0, columns, smaller);
    }
    /* The last column is the default for a padding lane, which has none. */
    const VecU32 folded = columns | reverse_lines(masks, columns) | 1U << masks.last_line;
    const VecU32 right =
        vec_count_trailing_zeros_u32(folded & UINT32_MAX << (masks.last_line + 1) / 2);
    return blend_u32((columns >> right & 1) == 0, masks.last_line - right, right);
}

/* For free_row_count < 2^plane_count. A `plane_count` of 0 selects only rows. */
VEC_INLINE void select_lane_lines(BoardMasks masks, Frontier *frontier, size_t offset,
                                  uint32_t free_row_count, uint32_t plane_count) {
    VecU32 words[WORD_COUNT];
    load_nodes(words, frontier, offset);
    LaneLine best = {.rank = (VecI32)broadcast_u32(INT32_MAX)};
    VecU32 planes[MAX_PLANE_COUNT] = {};
    VecU32 covered_columns = {};
    VecU32 rows = words[FREE_ROWS];
    for (uint32_t i = 0; i < free_row_count; i++, rows &= rows - 1) {
        const VecU32 row = vec_count_trailing_zeros_u32(rows);
        const VecU32 candidates = get_lane_candidates(masks, words, row);
        keep_better_line(masks, &best, row, candidates);
        increment_counts(planes, plane_count, candidates);
        covered_columns |= candidates;
    }
    VecI32 is_column = {};
    if (plane_count) {
        const VecU32 column = find_min_column(masks, planes, plane_count, words[FREE_COLUMNS]);
        is_column =
            keep_better_line(masks, &best, column, get_column_candidates(masks, words, column));
    } else {
        best.candidates &= (VecU32)(covered_columns == words[FREE_COLUMNS]);
    }
    if (masks.is_constrained)
        vec_store(frontier->is_column + offset, (Vec)is_column);
    vec_store(frontier->line + offset, (Vec)best.index);
    vec_store(frontier->candidates + offset, (Vec)best.candidates);
}

/* Sets each node's `line` to its most constrained one, and its `candidates`. Those are 0 if any
 * free line has none. */
VEC_INLINE void select_lines(BoardMasks masks, Frontier *frontier, size_t node_count,
                             uint32_t free_row_count) {
    for (size_t offset = 0; offset < node_count; offset += VEC_U32S) {
        if (!masks.is_constrained || free_row_count < MIN_COLUMN_SELECTION_ROWS)
            select_lane_lines(masks, frontier, offset, free_row_count, 0);
        else if (free_row_count < 1U << SMALL_PLANE_COUNT)
            select_lane_lines(masks, frontier, offset, free_row_count, SMALL_PLANE_COUNT);
        else
            select_lane_lines(masks, frontier, offset, free_row_count, MAX_PLANE_COUNT);
    }
}

#endif
