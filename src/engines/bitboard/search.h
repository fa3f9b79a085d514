/* The interface of kernel/search.c, which counts or visits the solutions that contain a node. */
#ifndef NQ_ENGINES_BITBOARD_SEARCH_H
#define NQ_ENGINES_BITBOARD_SEARCH_H

#include "core/array.h"
#include "core/cancel_token.h"
#include "core/uint128.h"
#include "engines/bitboard/search_node.h"

/* The kernel's working memory. The layout of a Frontier depends on the instruction set. */
typedef struct Frontier Frontier;
typedef ARRAY(Frontier) FrontierArray;

typedef struct SearchContext SearchContext;

struct SearchContext {
    const SearchBoard *board;
    FrontierArray *frontiers; /* owned by the thread, and reused by its next search */
    CancelToken *token;
    Uint128 solution_count; /* the search adds to it */
    uint64_t node_count;    /* likewise: the nodes for which it selected a line */

    /* May be nullptr. Called for each solution, in no particular order, after the entries of
     * `columns` for the root's free rows are set. Returning false stops the search. */
    bool (*visit_solution)(SearchContext *search);
    uint8_t columns[NQ_MAX_N];
};

typedef struct {
    /* Returns false if `token` or visit_solution stops it, or if an allocation fails. */
    bool (*search_subtree)(SearchContext *search, const SearchNode *root);
    size_t frontier_bytes;
} SearchKernel;

/* An upper bound on the size of a thread's FrontierArray, including its spare capacity. */
static inline size_t get_max_search_bytes(const SearchKernel *kernel, const Board *board) {
    return get_max_array_bytes((board->n + 1) * kernel->frontier_bytes);
}

const SearchKernel *get_search_kernel(nq_isa isa);

#endif
