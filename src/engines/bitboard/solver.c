/* A depth-first search can spend hours below an early queen that no solution has, while other
 * subtrees are full of solutions. So each round gives every subtree the same budget of nodes, and
 * the next restarts the unfinished ones with a larger budget. */
#include "engines/bitboard/solver.h"

#include "core/matching.h"

#include <stdatomic.h>

/* Fills the frontiers of every depth a few times, in under a millisecond. */
constexpr uint64_t FIRST_NODE_BUDGET = 1 << 15;

/* The abandoned searches of a subtree together take about 1 / (BUDGET_FACTOR - 1) of its last
 * budget. */
constexpr uint64_t BUDGET_FACTOR = 8;

typedef struct {
    Worker worker;
    FrontierArray frontiers;
} SolverWorker;

typedef struct {
    SearchContext search;
    const Solver *solver;
    Worker *worker;
    size_t task_index;
} Attempt;

static bool poll_attempt(void *context) {
    const Attempt *attempt = context;
    return poll_cancellation(&attempt->worker->token) ||
           attempt->search.node_count > attempt->solver->node_budget ||
           attempt->task_index > attempt->solver->solved_index;
}

static bool stop_at_solution(SearchContext * /*search*/) { return false; }

static void record_solution(Solver *solver, size_t task_index, const uint8_t *columns) {
    memcpy(solver->tasks.items[task_index].queens.columns, columns, NQ_MAX_N);
    size_t previous = solver->solved_index;
    while (task_index < previous &&
           !atomic_compare_exchange_weak(&solver->solved_index, &previous, task_index))
        continue;
}

static bool search_task(Job *job, Worker *worker, uint64_t unit, Uint128 * /*value*/) {
    Solver *solver = (Solver *)job;
    if (solver->is_exhausted[unit] || unit > solver->solved_index)
        return true;
    const PartialSolution *task = &solver->tasks.items[unit];
    CancelToken token = {.poll = poll_attempt};
    Attempt attempt = {.search = {.board = &solver->board,
                                  .frontiers = &((SolverWorker *)worker)->frontiers,
                                  .token = &token,
                                  .visit_solution = stop_at_solution},
                       .solver = solver,
                       .worker = worker,
                       .task_index = unit};
    token.context = &attempt;
    memcpy(attempt.search.columns, task->queens.columns, NQ_MAX_N);
    if (solver->kernel->search_subtree(&attempt.search, &task->node))
        solver->is_exhausted[unit] = true;
    else if (attempt.search.solution_count)
        record_solution(solver, unit, attempt.search.columns);
    else if (worker->token.was_cancelled || !token.was_cancelled)
        return set_kernel_error(worker);
    return true;
}

static void destroy_solver_worker(Job * /*job*/, Worker *worker) {
    free_array(&((SolverWorker *)worker)->frontiers);
}

static const JobOperations solver_operations = {
    .get_batch = get_single_unit_batch,
    .compute_batch = compute_units_serially,
    .compute_unit = search_task,
    .destroy_worker = destroy_solver_worker,
};

bool init_solver(Solver *solver, const Board *board, const JobOptions *options, Error *error) {
    const Board reduced = reduce_board(board);
    *solver = (Solver){
        .job = {.operations = &solver_operations, .worker_size = sizeof(SolverWorker)},
        .board = make_search_board(&reduced),
        .kernel = get_search_kernel(options->isa),
        .node_budget = FIRST_NODE_BUDGET,
        .solved_index = SIZE_MAX,
    };
    const PartialSolution root = {.node = make_root_node(board)};
    if (!divide_into_tasks(&solver->tasks, &solver->board, &root, MIN_SOLVER_TASKS))
        return set_memory_error(error);
    solver->job.unit_count = solver->job.batch_count = solver->tasks.count;
    return check_memory_limit(
        options, options->thread_count * get_max_search_bytes(solver->kernel, board), error);
}

bool advance_solver(Solver *solver) {
    solver->node_budget *= BUDGET_FACTOR;
    for (size_t index = 0; !get_solution(solver) && index < solver->tasks.count; index++)
        if (!solver->is_exhausted[index])
            return true;
    return false;
}

const Solution *get_solution(const Solver *solver) {
    const size_t index = solver->solved_index;
    return index == SIZE_MAX ? nullptr : &solver->tasks.items[index].queens;
}
