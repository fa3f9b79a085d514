/* Backtracking with one search node in each 32-bit lane of a vector.
 *
 * A scalar search is bound by mispredicted branches, and selecting each line well costs about what
 * it saves. So each depth keeps a frontier of a few hundred nodes, and makes two passes over it.
 * select_lines selects the most constrained row or column of every node. generate_children
 * compresses the children into the next frontier, which is expanded whenever it is full. An empty
 * n = 16 then takes a fifth of the nodes of a search from the top row down. */
#include "engines/bitboard/kernel/line_selection.h"

/* Fills the next frontier with children of the nodes from `*resume_offset` on, and advances that
 * past the nodes that have no candidate left. Returns the number of children. */
VEC_INLINE size_t generate_children(BoardMasks masks, Frontier *frontier, size_t node_count,
                                    size_t *resume_offset, bool stores_parents) {
    Frontier *next = frontier + 1;
    size_t child_count = 0;
    for (size_t offset = *resume_offset; offset < node_count; offset += VEC_U32S) {
        VecU32 words[WORD_COUNT];
        load_nodes(words, frontier, offset);
        const VecU32 line = load_u32(frontier->line + offset);
        const VecI32 is_column =
            masks.is_constrained ? (VecI32)load_u32(frontier->is_column + offset) : (VecI32){};
        VecU32 candidates = load_u32(frontier->candidates + offset);
        for (uint32_t active_lanes; (active_lanes = vec_nonzero_u32(candidates));) {
            if (child_count + VEC_U32S > MAX_FRONTIER_NODES) {
                vec_store(frontier->candidates + offset, (Vec)candidates);
                *resume_offset = offset;
                return child_count;
            }
            const VecU32 square = candidates & -candidates;
            const VecU32 row =
                blend_u32(is_column, vec_count_trailing_zeros_u32(square) % 32, line);
            const VecU32 queen = blend_u32(is_column, broadcast_u32(1) << line, square);
            const VecU32 rows_below = masks.last_line - row;
            const VecU32 child[WORD_COUNT] = {
                [FREE_ROWS] = words[FREE_ROWS] ^ broadcast_u32(1) << row,
                [FREE_COLUMNS] = words[FREE_COLUMNS] ^ queen,
                [ANTI_LOW] = words[ANTI_LOW] | queen << row,
                [ANTI_HIGH] = words[ANTI_HIGH] | queen >> rows_below,
                [MAIN_LOW] = words[MAIN_LOW] | queen << rows_below,
                [MAIN_HIGH] = words[MAIN_HIGH] | queen >> row,
            };
            VEC_UNROLL
            for (size_t word = 0; word < WORD_COUNT; word++)
                vec_compress_store_u32(next->words[word] + child_count, child[word], active_lanes);
            if (stores_parents)
                vec_compress_store_u32(next->parent + child_count,
                                       make_lane_indexes() + (uint32_t)offset, active_lanes);
            child_count += popcount(active_lanes);
            candidates ^= square;
        }
    }
    *resume_offset = node_count;
    return child_count;
}

/* Counts the solutions of nodes with two free rows. Rows and columns can be paired in two ways, and
 * the two new queens attack each other in both or in neither; in a padding lane, in both. No lane's
 * sum exceeds 2 * MAX_FRONTIER_NODES. */
VEC_INLINE uint64_t count_last_two_rows(BoardMasks masks, const Frontier *frontier,
                                        size_t node_count) {
    VecI32 counts = {};
    for (size_t offset = 0; offset < node_count; offset += VEC_U32S) {
        VecU32 words[WORD_COUNT];
        load_nodes(words, frontier, offset);
        const VecU32 rows = words[FREE_ROWS];
        const VecU32 upper_row = vec_count_trailing_zeros_u32(rows);
        const VecU32 lower_row = vec_count_trailing_zeros_u32(rows & (rows - 1));
        const VecU32 upper = get_lane_candidates(masks, words, upper_row);
        const VecU32 lower = get_lane_candidates(masks, words, lower_row);
        const VecU32 columns = words[FREE_COLUMNS];
        const VecU32 left = columns & -columns;
        const VecU32 right = columns ^ left;
        const VecI32 left_then_right = ((upper & left) | (lower & right)) == columns;
        const VecI32 right_then_left = ((upper & right) | (lower & left)) == columns;
        counts -= (left_then_right + right_then_left) & (left << (lower_row - upper_row) != right);
    }
    return vec_sum_u64(vec_widen_u32((VecU32)counts));
}

/* Every node of `leaves` is a solution. Its queens are recovered from the chain of its parents. */
static bool visit_solutions(SearchContext *search, const Frontier *leaves, size_t leaf_count) {
    const Frontier *root = search->frontiers->items;
    search->solution_count += leaf_count;
    for (uint32_t leaf = 0; search->visit_solution && leaf < leaf_count; leaf++) {
        uint32_t index = leaf;
        for (const Frontier *frontier = leaves; frontier != root; frontier--) {
            const Frontier *previous = frontier - 1;
            const uint32_t parent = frontier->parent[index];
            const uint32_t queen =
                frontier->words[FREE_COLUMNS][index] ^ previous->words[FREE_COLUMNS][parent];
            const uint32_t row_bit =
                frontier->words[FREE_ROWS][index] ^ previous->words[FREE_ROWS][parent];
            search->columns[count_trailing_zeros(row_bit)] = (uint8_t)count_trailing_zeros(queen);
            index = parent;
        }
        if (!search->visit_solution(search))
            return false;
    }
    return true;
}

typedef bool FrontierExpander(SearchContext *search, Frontier *frontier, size_t node_count);

/* Searches the subtrees of the nodes of `frontier`. `expand_children` is the calling function. */
VEC_INLINE bool expand_frontier(SearchContext *search, Frontier *frontier, size_t node_count,
                                bool is_constrained, FrontierExpander *expand_children) {
    const SearchBoard *board = search->board;
    const BoardMasks masks = {is_constrained, board->by_row.n - 1, board->by_row.allowed,
                              board->by_column.allowed};
    const uint32_t free_row_count = popcount(frontier->words[FREE_ROWS][0]);
    if (free_row_count == 0)
        return visit_solutions(search, frontier, node_count);

    /* The padding lanes after the last node get valid rows, but no columns. */
    vec_store(frontier->words[FREE_ROWS] + node_count,
              (Vec)broadcast_u32(frontier->words[FREE_ROWS][0]));
    vec_store(frontier->words[FREE_COLUMNS] + node_count, (Vec){});
    if (free_row_count == 2 && !search->visit_solution) {
        search->solution_count += count_last_two_rows(masks, frontier, node_count);
        return true;
    }
    search->node_count += node_count;
    select_lines(masks, frontier, node_count, free_row_count);
    for (size_t offset = 0; offset < node_count;) {
        const size_t child_count = generate_children(masks, frontier, node_count, &offset,
                                                     search->visit_solution != nullptr);
        if (child_count && !expand_children(search, frontier + 1, child_count))
            return false;
    }
    return !is_cancelled(search->token);
}

static bool expand_on_empty_board(SearchContext *search, Frontier *frontier, size_t node_count) {
    return expand_frontier(search, frontier, node_count, false, expand_on_empty_board);
}

static bool expand_on_constrained_board(SearchContext *search, Frontier *frontier,
                                        size_t node_count) {
    return expand_frontier(search, frontier, node_count, true, expand_on_constrained_board);
}

static bool search_subtree(SearchContext *search, const SearchNode *root) {
    const Board *board = &search->board->by_row;
    if (!reserve_array(search->frontiers, popcount(root->free_rows) + 1))
        return false;
    Frontier *frontier = search->frontiers->items;
    frontier->words[FREE_ROWS][0] = root->free_rows;
    frontier->words[FREE_COLUMNS][0] = root->free_columns;
    frontier->words[ANTI_LOW][0] = (uint32_t)root->anti_diagonals;
    frontier->words[ANTI_HIGH][0] = (uint32_t)(root->anti_diagonals << 1 >> board->n);
    frontier->words[MAIN_LOW][0] = (uint32_t)(root->main_diagonals >> (NQ_MAX_N - board->n));
    frontier->words[MAIN_HIGH][0] = (uint32_t)(root->main_diagonals >> MAX_ROW_INDEX);
    return search->board->is_empty ? expand_on_empty_board(search, frontier, 1)
                                   : expand_on_constrained_board(search, frontier, 1);
}

const SearchKernel VEC_NAME(search_kernel) = {search_subtree, sizeof(Frontier)};
