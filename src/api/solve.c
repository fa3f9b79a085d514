/* Finds one solution: by construction on an empty board, and otherwise by search. */
#include "api/engine_selection.h"
#include "api/options.h"
#include "core/clock.h"
#include "core/solution.h"
#include "engines/bitboard/solver.h"

/* The search may take this fraction of the time of a count before the count runs. */
constexpr double SEARCH_TO_COUNT_RATIO = 0.25;

static bool has_constraints(const nq_board *input) {
    for (uint32_t row = 0; row < NQ_MAX_N; row++)
        if (input->queens[row] || input->blocked[row])
            return true;
    return false;
}

/* On some boards the split engine proves in milliseconds that there is no solution, where the
 * search needs hours. It runs at most once, and only when the search has taken comparably long. */
static bool has_no_solution(Call *call, const Board *board, bool *is_count_pending) {
    const JobOptions options = get_job_options(call);
    const EngineSelection selection = select_count_engine(NQ_ENGINE_AUTO, board, &options);
    const double core_seconds = (get_time() - call->reporter.start_time) * options.thread_count;
    *is_count_pending = selection.engine == NQ_ENGINE_SPLIT;
    if (!*is_count_pending ||
        core_seconds < SEARCH_TO_COUNT_RATIO * convert_to_seconds(selection.cost))
        return false;
    *is_count_pending = false;
    call->options.engine = NQ_ENGINE_SPLIT;
    if (compute_and_destroy_job(call, create_count_job(call, &selection.board)))
        return from_public_uint128(call->result->count) == 0;
    if (call->error.status == NQ_NO_MEMORY) /* the search needs far less */
        call->error = (Error){};
    return false;
}

/* Returns whether it found a solution; call->error tells a failure from a board with none. */
static bool run_solver(Call *call, Solver *solver, const Board *board) {
    call->reporter.job_end_fraction = 0; /* the time to a solution is unknown */
    for (bool is_count_pending = true; compute_job(call, &solver->job);) {
        if (!advance_solver(solver))
            return get_solution(solver) != nullptr;
        if ((is_count_pending && has_no_solution(call, board, &is_count_pending)) ||
            call->error.status != NQ_OK)
            break;
    }
    return false;
}

static bool search_solution(Call *call, const nq_board *input, uint32_t *columns) {
    if (call->options.engine != NQ_ENGINE_AUTO && call->options.engine != NQ_ENGINE_BITBOARD)
        return set_error(&call->error, NQ_BAD_INPUT, "solving needs the bitboard engine");
    call->options.engine = NQ_ENGINE_BITBOARD;
    Board board;
    if (!init_board(&board, input, &call->error) || !resolve_options(call, &board) ||
        !needs_search(call, input, &board))
        return false;
    Solver solver;
    bool is_ready;
    do {
        const JobOptions options = get_job_options(call);
        is_ready = init_solver(&solver, &board, &options, &call->error);
        if (!is_ready)
            free_array(&solver.tasks);
    } while (!is_ready && retry_with_fewer_threads(call));
    const bool is_found = is_ready && run_solver(call, &solver, &board);
    for (uint32_t row = 0; is_found && row < board.n; row++)
        columns[row] = get_solution(&solver)->columns[row];
    free_array(&solver.tasks);
    return is_found;
}

nq_status nq_solve(const nq_board *board, const nq_options *options, uint32_t *columns,
                   nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, board) ||
        !REQUIRE_ARGUMENT(&call, columns) || !reject_journal_and_shard(&call, "solving"))
        return end_call(&call);
    const bool is_found = has_constraints(board) ? search_solution(&call, board, columns)
                                                 : check_solution_size(board->n, &call.error) &&
                                                       construct_solution(columns, board->n);
    result->count = to_public_uint128(is_found);
    return end_call(&call);
}
