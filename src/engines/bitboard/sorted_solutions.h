/* The solutions of a subtree, in lexicographic order. */
#ifndef NQ_ENGINES_BITBOARD_SORTED_SOLUTIONS_H
#define NQ_ENGINES_BITBOARD_SORTED_SOLUTIONS_H

#include "engines/bitboard/search.h"
#include "engines/bitboard/subtrees.h"
#include "engines/enumerator.h"

constexpr uint32_t MAX_BUFFER_COUNT = 128;

typedef ARRAY(Solution) SolutionArray;

/* Every `stride`-th of `task_count` tasks, which all have the same `prefix_length` top rows. */
typedef struct {
    const SearchBoard *board;
    const PartialSolution *tasks;
    size_t task_count;
    size_t stride;
    uint32_t prefix_length;
} SubtreePart;

typedef struct {
    SolutionArray solutions;
    bool has_overflowed; /* there are more than max_buffered_solutions; `solutions` is invalid */
} SortedSolutions;

typedef struct {
    Worker worker;
    FrontierArray frontiers;
    SolutionArray sort_buffer;
} EnumerationWorker;

/* Replaces the contents of `sorted` by the solutions of `part`. An overflow is not a failure.
 * Fails with NQ_CANCELLED or NQ_NO_MEMORY in the worker's error. */
bool find_sorted_solutions(SortedSolutions *sorted, const EnumerationOptions *options,
                           const SearchKernel *kernel, const SubtreePart *part,
                           EnumerationWorker *worker);

/* Merges up to MAX_BUFFER_COUNT `parts` into emit_solution, and returns whether to continue. */
bool emit_sorted_solutions(Enumerator *enumerator, const SortedSolutions *parts, size_t part_count);

#endif
