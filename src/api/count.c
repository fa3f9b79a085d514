#include "api/options.h"
#include "api/resumable_count.h"

const char *nq_version() { return NQ_VERSION; }

static bool count_board(Call *call, const nq_board *input) {
    Board board;
    if (!init_board(&board, input, &call->error))
        return false;
    Board counted_board = board;
    if (!resolve_count_options(call, &counted_board))
        return false;
    if (!needs_search(call, input, &board))
        return true;
    return compute_and_destroy_job(call, create_count_job(call, &counted_board)) &&
           check_total(call, &board);
}

nq_status nq_count(const nq_board *board, const nq_options *options, nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, board))
        return end_call(&call);
    if (uses_journal_or_shard(&call.options))
        count_resumable(&call, board);
    else
        count_board(&call, board);
    return end_call(&call);
}
