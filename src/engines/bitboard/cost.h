/* Estimates the size of a search in far less time than the search takes. The engine rule of the
 * journal format uses estimate_bitboard_cost, so its results must never change. */
#ifndef NQ_ENGINES_BITBOARD_COST_H
#define NQ_ENGINES_BITBOARD_COST_H

#include "engines/bitboard/search_node.h"
#include "engines/engine.h"

typedef struct {
    Cost cost;
    Uint128 solution_count; /* can have a large error */
} TreeEstimate;

/* For the subtree of `root`. Takes tens of microseconds. */
TreeEstimate estimate_tree(const SearchBoard *board, SearchNode root);

/* Repeats `estimate` with larger samples, as long as they take under 2% of the search. */
TreeEstimate refine_estimate(const SearchBoard *board, SearchNode root, TreeEstimate estimate);

/* Implements Engine.estimate_cost. */
Cost estimate_bitboard_cost(const Board *board, const JobOptions *options);

#endif
