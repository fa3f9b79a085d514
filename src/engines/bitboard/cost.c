/* No formula predicts the search on a constrained board, so this samples its tree. A single random
 * descent (Knuth, 1975) nearly always reaches a dead end early. A small set of nodes, resampled
 * evenly from its children at each depth, follows the branches that continue. */
#include "engines/bitboard/cost.h"

#include "core/matching.h"
#include "engines/bitboard/units.h"

#include <string.h>

constexpr uint32_t MIN_SAMPLE_SIZE = 16;
constexpr uint32_t MAX_SAMPLE_SIZE = 256;
constexpr uint32_t SAMPLE_GROWTH = 4;

/* Each node of a sample takes 5 to 10 microseconds to follow down the tree. */
constexpr uint64_t MIN_COST_PER_SAMPLE = 500 * MICROSECOND;

/* Measured on a Zen 5 with AVX-512. */
constexpr uint64_t EMPTY_NODE_COST = 900;

/* For each free row of a node of a constrained board, with AVX2: good to about 30%. */
constexpr uint64_t FREE_ROW_COST = 1100;

/* The kernel gains more from wide vectors than split does. This is the remaining factor. */
static const uint32_t isa_cost_percents[] = {
    [NQ_ISA_AVX512] = 50, [NQ_ISA_AVX2] = 100, [NQ_ISA_NEON] = 200, [NQ_ISA_PORTABLE] = 200};

/* Widths are in fixed point, with this as 1. */
constexpr uint32_t WIDTH_SCALE = 256;

typedef struct {
    SearchNode nodes[MAX_SAMPLE_SIZE];
    uint32_t count;
} NodeSample;

/* Replaces `sample` by up to `sample_size` of its children, evenly spaced. Returns the number of
 * all its children. */
static uint32_t sample_children(NodeSample *sample, const SearchBoard *board,
                                uint32_t sample_size) {
    LineCandidates lines[MAX_SAMPLE_SIZE];
    uint32_t child_count = 0;
    for (uint32_t i = 0; i < sample->count; i++) {
        lines[i] = find_most_constrained_line(board, &sample->nodes[i]);
        child_count += popcount(lines[i].squares);
    }
    NodeSample next;
    next.count = 0;
    uint32_t accumulator = child_count / 2;
    for (uint32_t i = 0; i < sample->count; i++) {
        while (lines[i].squares) {
            const SearchNode child = take_next_child(&sample->nodes[i], &lines[i]);
            accumulator += sample_size;
            if (accumulator < child_count)
                continue;
            accumulator -= child_count;
            next.nodes[next.count++] = child;
        }
    }
    sample->count = next.count;
    memcpy(sample->nodes, next.nodes, next.count * sizeof *next.nodes);
    return child_count;
}

static TreeEstimate sample_tree(const SearchBoard *board, SearchNode root, uint32_t sample_size) {
    NodeSample sample;
    sample.nodes[0] = root;
    sample.count = 1;
    Uint128 width = WIDTH_SCALE; /* the estimated number of nodes at the current depth */
    Cost cost = 0;
    for (uint32_t row_count = popcount(root.free_rows); row_count; row_count--) {
        cost += width * (board->is_empty ? EMPTY_NODE_COST : row_count * FREE_ROW_COST);
        const uint32_t parent_count = sample.count;
        const uint32_t child_count = sample_children(&sample, board, sample_size);
        /* A sample without children shows that deeper nodes are rare, not that there are none. */
        width = parent_count && child_count ? width * child_count / parent_count
                                            : width / (parent_count + 2);
    }
    return (TreeEstimate){cost / WIDTH_SCALE, width / WIDTH_SCALE};
}

TreeEstimate estimate_tree(const SearchBoard *board, SearchNode root) {
    return sample_tree(board, root, MIN_SAMPLE_SIZE);
}

TreeEstimate refine_estimate(const SearchBoard *board, SearchNode root, TreeEstimate estimate) {
    for (uint32_t size = MIN_SAMPLE_SIZE * SAMPLE_GROWTH;
         size <= MAX_SAMPLE_SIZE && estimate.cost >= (Cost)size * MIN_COST_PER_SAMPLE;
         size *= SAMPLE_GROWTH)
        estimate = sample_tree(board, root, size);
    return estimate;
}

Cost estimate_bitboard_cost(const Board *board, const JobOptions *options) {
    const Board reduced = reduce_board(board);
    const SearchBoard search_board = make_search_board(&reduced);
    const SearchNode root = make_root_node(board);
    Cost cost = refine_estimate(&search_board, root, estimate_tree(&search_board, root)).cost;
    if (!search_board.is_empty)
        cost = cost / 100 * isa_cost_percents[options->isa];
    const bool uses_mirror =
        is_mirror_symmetric(board) && !find_most_constrained_line(&search_board, &root).is_column;
    return uses_mirror ? cost / 2 : cost;
}
