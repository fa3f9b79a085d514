/* Fixing the top rows gives the order for free, but on a constrained board the top rows may be the
 * worst to branch on, and each of their children then repeats most of the search. So such a board
 * is divided only as far as the buffers require, or where that gives the first solutions much
 * sooner at little cost. */
#include "engines/bitboard/subtrees.h"

/* A small subtree's solutions are sorted within the L2 cache, and a round takes under 0.2 s. */
constexpr TreeEstimate MAX_SMALL_ESTIMATE = {.cost = (Cost)20 * MILLISECOND,
                                             .solution_count = 8192};

/* Below this cost for each solution, emitting takes longer than searching. */
constexpr uint64_t DENSE_SOLUTION_COST = 100 * NANOSECOND;

/* Buffers are planned to be a quarter full, since estimates have errors and parts differ. */
constexpr uint32_t BUFFER_MARGIN = 4;

/* A subtree that costs over MAX_DELAY_RATIO times all earlier ones gives up its first child, if
 * that costs under 1 / MIN_CHILD_RATIO of it. These limit the work that is repeated. */
constexpr uint32_t MAX_DELAY_RATIO = 16;
constexpr uint32_t MIN_CHILD_RATIO = 3;

static PartialSolution take_next_solution(const PartialSolution *parent, LineCandidates *line) {
    PartialSolution child = {take_next_child(&parent->node, line), parent->queens};
    const uint32_t row = count_trailing_zeros(child.node.free_rows ^ parent->node.free_rows);
    child.queens.columns[row] =
        (uint8_t)count_trailing_zeros(child.node.free_columns ^ parent->node.free_columns);
    return child;
}

SearchBoard make_subtree_board(const SubtreeStack *stack, const Subtree *subtree) {
    if (!subtree->excluded_columns)
        return stack->board;
    Board board = stack->board.by_row;
    board.allowed[count_trailing_zeros(subtree->prefix.node.free_rows)] &=
        ~subtree->excluded_columns;
    return make_search_board(&board);
}

static LineCandidates get_next_row(const SubtreeStack *stack, const Subtree *subtree) {
    const SearchNode *node = &subtree->prefix.node;
    const uint32_t row = count_trailing_zeros(node->free_rows);
    const uint32_t candidates = get_candidates(&stack->board.by_row, node, row);
    return (LineCandidates){.index = row, .squares = candidates & ~subtree->excluded_columns};
}

/* The part of `subtree` that has one of `columns`, a nonempty subset of its next `row`. */
static Subtree make_range(const Subtree *subtree, LineCandidates row, uint32_t columns) {
    const double fraction = subtree->fraction * popcount(columns) / popcount(row.squares);
    if (popcount(columns) > 1)
        return (Subtree){subtree->prefix, ~columns, fraction};
    row.squares = columns;
    return (Subtree){take_next_solution(&subtree->prefix, &row), .fraction = fraction};
}

bool push_ranges(SubtreeStack *stack, const Subtree *subtree, uint32_t range_count) {
    const LineCandidates row = get_next_row(stack, subtree);
    for (uint32_t remaining = row.squares; remaining; range_count--) {
        uint32_t columns = 0;
        for (size_t i = divide_ceil(popcount(remaining), range_count); i > 0; i--)
            columns |= 1U << find_highest_bit(remaining ^ columns);
        remaining ^= columns;
        if (!append_item(&stack->subtrees, make_range(subtree, row, columns)))
            return false;
    }
    return true;
}

/* The number of ranges that the solutions need. 1 means that the subtree fits in the buffers. */
static uint32_t count_ranges(const SubtreeStack *stack, TreeEstimate estimate) {
    const Uint128 count = estimate.solution_count * BUFFER_MARGIN / stack->max_large_solutions + 1;
    const bool is_dense = estimate.cost < estimate.solution_count * DENSE_SOLUTION_COST;
    return stack->has_uniform_rows || is_dense || count > NQ_MAX_N ? NQ_MAX_N : (uint32_t)count;
}

/* `cost` is that of `subtree`. A row with one candidate can be filled at no cost. */
static bool has_cheap_first_child(const SubtreeStack *stack, const Subtree *subtree, Cost cost) {
    LineCandidates row = get_next_row(stack, subtree);
    if (popcount(row.squares) <= 1)
        return true;
    const SearchNode child = take_next_child(&subtree->prefix.node, &row);
    const TreeEstimate estimate =
        refine_estimate(&stack->board, child, estimate_tree(&stack->board, child));
    return estimate.cost * MIN_CHILD_RATIO < cost;
}

static bool push_first_child(SubtreeStack *stack, const Subtree *subtree) {
    const LineCandidates row = get_next_row(stack, subtree);
    const uint32_t others = row.squares & (row.squares - 1);
    if (!others)
        return push_ranges(stack, subtree, 1);
    return append_item(&stack->subtrees, make_range(subtree, row, others)) &&
           append_item(&stack->subtrees, make_range(subtree, row, row.squares ^ others));
}

bool classify_top_subtree(SubtreeStack *stack, SubtreeClass *subtree_class, Cost *cost) {
    const Subtree subtree = stack->subtrees.items[stack->subtrees.count - 1];
    const SearchBoard board = make_subtree_board(stack, &subtree);
    TreeEstimate estimate = estimate_tree(&board, subtree.prefix.node);
    const bool is_small = estimate.cost <= MAX_SMALL_ESTIMATE.cost &&
                          estimate.solution_count <= MAX_SMALL_ESTIMATE.solution_count;
    if (!is_small && count_ranges(stack, estimate) < NQ_MAX_N)
        estimate = refine_estimate(&board, subtree.prefix.node, estimate);
    *cost = estimate.cost;
    *subtree_class = is_small ? SUBTREE_SMALL : SUBTREE_LARGE;
    if (is_small)
        return true;
    const uint32_t range_count = count_ranges(stack, estimate);
    const bool is_late =
        estimate.cost > MAX_SMALL_ESTIMATE.cost + MAX_DELAY_RATIO * stack->searched_cost;
    if (range_count == 1 && !(is_late && has_cheap_first_child(stack, &subtree, estimate.cost)))
        return true;
    *subtree_class = SUBTREE_DIVIDED;
    stack->subtrees.count--;
    return range_count > 1 ? push_ranges(stack, &subtree, range_count)
                           : push_first_child(stack, &subtree);
}

/* Breadth first: `tasks` is a queue that starts at index `first`. */
bool divide_into_tasks(PartialSolutionArray *tasks, const SearchBoard *board,
                       const PartialSolution *root, size_t min_count) {
    tasks->count = 0;
    if (!append_item(tasks, *root))
        return false;
    size_t first = 0;
    while (first < tasks->count && tasks->count - first < min_count &&
           tasks->items[first].node.free_rows) {
        const PartialSolution parent = tasks->items[first++];
        for (LineCandidates line = find_most_constrained_line(board, &parent.node); line.squares;)
            if (!append_item(tasks, take_next_solution(&parent, &line)))
                return false;
    }
    tasks->count -= first;
    memmove(tasks->items, tasks->items + first, tasks->count * sizeof *tasks->items);
    return true;
}
