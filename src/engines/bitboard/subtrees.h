/* Divides the solutions of a board into subtrees that are consecutive in lexicographic order. */
#ifndef NQ_ENGINES_BITBOARD_SUBTREES_H
#define NQ_ENGINES_BITBOARD_SUBTREES_H

#include "core/array.h"
#include "engines/bitboard/cost.h"

typedef struct {
    uint8_t columns[NQ_MAX_N]; /* of the queen in each row */
} Solution;

typedef struct {
    SearchNode node;
    Solution queens; /* set only for the rows that `node` fills */
} PartialSolution;

typedef ARRAY(PartialSolution) PartialSolutionArray;

/* The solutions that start with `prefix`, which fills the top rows, and avoid `excluded_columns` in
 * the row below them. */
typedef struct {
    PartialSolution prefix;
    uint32_t excluded_columns;
    double fraction; /* of the whole tree, assuming that siblings have equal sizes */
} Subtree;

typedef enum {
    SUBTREE_SMALL,   /* for one thread and one buffer */
    SUBTREE_LARGE,   /* for all threads and all their buffers */
    SUBTREE_DIVIDED, /* its ranges have replaced it on the stack */
} SubtreeClass;

typedef struct {
    SearchBoard board;
    bool has_uniform_rows;      /* fixing the top rows costs about as much as fixing any others */
    size_t max_large_solutions; /* that the buffers of all threads hold */
    Cost searched_cost;         /* of the subtrees that have been taken so far */
    ARRAY(Subtree) subtrees;    /* with the lexicographically first on top */
} SubtreeStack;

/* The board on which to search the prefix of `subtree`. */
SearchBoard make_subtree_board(const SubtreeStack *stack, const Subtree *subtree);

/* The remaining functions return false if an allocation fails. */

/* Pushes up to `range_count` subtrees that together are `subtree`, which must not be a solution. */
bool push_ranges(SubtreeStack *stack, const Subtree *subtree, uint32_t range_count);

/* Classifies the top of a stack that is not empty. It stays there unless it is divided. */
bool classify_top_subtree(SubtreeStack *stack, SubtreeClass *subtree_class, Cost *cost);

/* Sets `tasks` to nodes whose subtrees together are that of `root`: `min_count` of them or a few
 * more, unless the tree is smaller. They are nodes of the kernel's own tree, in no order. */
bool divide_into_tasks(PartialSolutionArray *tasks, const SearchBoard *board,
                       const PartialSolution *root, size_t min_count);

#endif
