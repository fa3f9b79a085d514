/* Search nodes in the 32-bit lanes of vectors. */
#ifndef NQ_ENGINES_BITBOARD_KERNEL_FRONTIER_H
#define NQ_ENGINES_BITBOARD_KERNEL_FRONTIER_H

#include "engines/bitboard/search.h"
#include "simd/vec.h"

/* Large enough to amortize a call, and small enough for two frontiers to stay in L1. */
constexpr size_t MAX_FRONTIER_NODES = 512;
constexpr size_t FRONTIER_CAPACITY = MAX_FRONTIER_NODES + VEC_U32S;

/* A SearchNode in 32-bit words. The 2n - 1 anti-diagonals, and likewise the main diagonals, are a
 * LOW word and a HIGH word that starts at diagonal n - 1, so that no shift is by 32. */
enum { FREE_ROWS, FREE_COLUMNS, ANTI_LOW, ANTI_HIGH, MAIN_LOW, MAIN_HIGH, WORD_COUNT };

/* Nodes of one depth, as a structure of arrays. */
struct Frontier {
    uint32_t words[WORD_COUNT][FRONTIER_CAPACITY];
    uint32_t line[FRONTIER_CAPACITY];       /* the index of the selected row or column */
    uint32_t is_column[FRONTIER_CAPACITY];  /* all bits set, or 0; unused on an empty board */
    uint32_t candidates[FRONTIER_CAPACITY]; /* the squares of `line` that are still to be tried */
    uint32_t parent[FRONTIER_CAPACITY];     /* index in the previous frontier; for visit_solution */
};

/* `is_constrained` is a constant in each copy of the search. An empty board needs no lookup, and
 * branches only on rows. */
typedef struct {
    bool is_constrained;
    uint32_t last_line;
    const uint32_t *allowed_columns; /* by row */
    const uint32_t *allowed_rows;    /* by column */
} BoardMasks;

VEC_INLINE VecU32 load_u32(const uint32_t *source) { return (VecU32)vec_load(source); }

VEC_INLINE VecU32 broadcast_u32(uint32_t value) { return (VecU32){} + value; }

VEC_INLINE VecU32 blend_u32(VecI32 mask, VecU32 if_set, VecU32 if_clear) {
    return (if_set & (VecU32)mask) | (if_clear & ~(VecU32)mask);
}

VEC_INLINE VecU32 make_lane_indexes() {
    VecU32 indexes = {};
    for (uint32_t lane = 0; lane < VEC_U32S; lane++)
        indexes[lane] = lane;
    return indexes;
}

VEC_INLINE void load_nodes(VecU32 words[WORD_COUNT], const Frontier *frontier, size_t offset) {
    VEC_UNROLL
    for (size_t word = 0; word < WORD_COUNT; word++)
        words[word] = load_u32(frontier->words[word] + offset);
}

/* get_candidates for each lane's node and `row`. */
VEC_INLINE VecU32 get_lane_candidates(BoardMasks masks, const VecU32 words[WORD_COUNT],
                                      VecU32 row) {
    const VecU32 rows_below = masks.last_line - row;
    const VecU32 unattacked =
        words[FREE_COLUMNS] & ~(words[ANTI_LOW] >> row | words[ANTI_HIGH] << rows_below |
                                words[MAIN_LOW] >> rows_below | words[MAIN_HIGH] << row);
    if (!masks.is_constrained)
        return unattacked;
    return unattacked & vec_lookup_u32(masks.allowed_columns, row);
}

#endif
