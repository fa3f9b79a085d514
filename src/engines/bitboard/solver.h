/* Searches for any one solution, in rounds. Its user runs `job` until the solver is finished. */
#ifndef NQ_ENGINES_BITBOARD_SOLVER_H
#define NQ_ENGINES_BITBOARD_SOLVER_H

#include "engines/bitboard/search.h"
#include "engines/bitboard/subtrees.h"

/* Enough for the threads of a large machine, and to sample all parts of the tree. */
constexpr size_t MIN_SOLVER_TASKS = 256;
constexpr size_t MAX_SOLVER_TASKS = MIN_SOLVER_TASKS + NQ_MAX_N;

typedef struct {
    Job job; /* the current round; unit i searches tasks.items[i] */
    SearchBoard board;
    const SearchKernel *kernel;
    PartialSolutionArray tasks;
    bool is_exhausted[MAX_SOLVER_TASKS]; /* the task has no solution */
    uint64_t node_budget;                /* of each task in this round */
    _Atomic size_t solved_index;         /* of the first task with a solution, or SIZE_MAX */
} Solver;

/* Fails with NQ_NO_MEMORY. The caller frees solver->tasks, after a failure too. */
bool init_solver(Solver *solver, const Board *board, const JobOptions *options, Error *error);

/* Call after each round. Prepares the next one, or returns false if the search is finished. */
bool advance_solver(Solver *solver);

/* Returns the solution of a finished search, or nullptr if the board has none. It does not depend
 * on the number of threads. */
const Solution *get_solution(const Solver *solver);

#endif
