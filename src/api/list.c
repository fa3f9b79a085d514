#include "api/list.h"

#include "api/options.h"
#include "core/bits.h"
#include "engines/registry.h"

/* 2 MiB. It is 8 times the largest estimate of a subtree, so few overflow and are searched twice.
 */
constexpr uint32_t MAX_BUFFERED_SOLUTIONS = 65536;

static bool run_round(Call *call, Enumerator *enumerator) {
    ProgressReporter *reporter = &call->reporter;
    if (enumerator->prepare_round && !enumerator->prepare_round(enumerator, &call->error))
        return false;
    if (enumerator->is_finished)
        return true;
    /* Only emitted subtrees count as progress: the others may have to be searched again. */
    reporter->job_start_fraction = reporter->job_end_fraction = enumerator->emitted_fraction;
    if (!compute_job(call, &enumerator->job))
        return false;
    while (enumerator->emit_subtree && enumerator->emit_subtree(enumerator)) {
        reporter->job_end_fraction = enumerator->emitted_fraction;
        if (!report_progress(reporter, 1, &call->error))
            return false;
    }
    return true;
}

bool run_enumeration(Call *call, const EnumerationOptions *options) {
    const Engine *engine = get_engine(call->options.engine);
    Enumerator *enumerator;
    do {
        const JobOptions job_options = get_job_options(call);
        enumerator = engine->create_enumerator(options, &job_options, &call->error);
    } while (!enumerator && retry_with_fewer_threads(call));
    if (!enumerator)
        return false;
    call->options.threads = enumerator->thread_count;
    bool succeeded = true;
    while (succeeded && !enumerator->is_finished)
        succeeded = run_round(call, enumerator);
    call->result->count = to_public_uint128(enumerator->solution_count);
    destroy_job(&enumerator->job);
    return succeeded;
}

static bool validate_enumeration(Call *call, const EnumerationOptions *options) {
    const Engine *engine = get_engine(call->options.engine);
    if (!engine->create_enumerator)
        return set_error(&call->error, NQ_BAD_INPUT,
                         "the %s engine only counts: it cannot list solutions", engine->name);
    if (!reject_journal_and_shard(call, "a list"))
        return false;
    if (options->is_unique && !is_board_empty(&options->board))
        return set_error(&call->error, NQ_BAD_INPUT,
                         "unique solutions need an empty board, with no queen or blocked square");
    return true;
}

bool list_solutions(Call *call, const nq_board *input, bool is_unique, nq_solution_fn callback,
                    void *context) {
    EnumerationOptions options = {.is_unique = is_unique,
                                  .max_buffered_solutions = MAX_BUFFERED_SOLUTIONS,
                                  .callback = callback,
                                  .context = context};
    Board *board = &options.board;
    if (call->options.engine == NQ_ENGINE_AUTO)
        call->options.engine = NQ_ENGINE_BITBOARD;
    if (!init_board(board, input, &call->error) || !resolve_options(call, board) ||
        !validate_enumeration(call, &options))
        return false;
    /* A solution that starts in the right half comes after its mirror image. */
    if (is_unique)
        board->allowed[0] = make_low_mask((board->n + 1) / 2);
    else if (!needs_search(call, input, board))
        return true;
    return run_enumeration(call, &options);
}

nq_status nq_list(const nq_board *board, bool unique, nq_solution_fn solution,
                  const nq_options *options, nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, board) ||
        !REQUIRE_ARGUMENT(&call, solution))
        return end_call(&call);
    list_solutions(&call, board, unique, solution, call.options.context);
    return end_call(&call);
}
