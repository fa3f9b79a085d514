#include "api/summary.h"

#include <inttypes.h>
#include <stdio.h>

static bool check_merged_total(Call *call, const Board *board, const nq_merged *merged) {
    if (merged->units_done < merged->units)
        return set_error(&call->error, NQ_INCOMPLETE,
                         "work is missing: %" PRIu64 " of %" PRIu64 " units",
                         merged->units - merged->units_done, merged->units);
    if (!check_total(call, board))
        return false;
    if (!call->result->published)
        snprintf(call->result->message, NQ_MESSAGE_SIZE,
                 "n = %" PRIu32 ": there is no published total to compare with%s", board->n,
                 call->result->checked_modulo_8 ? "; it was checked only modulo 8"
                                                : ", since the board is constrained");
    return true;
}

nq_status nq_merge(const char *const *paths, size_t count, const nq_options *options,
                   nq_merged *merged, nq_result *result) {
    Call call;
    Board board;
    if (begin_call(&call, options, result) && REQUIRE_ARGUMENT(&call, merged) &&
        summarize_journals(&call, paths, count, merged, &board))
        check_merged_total(&call, &board, merged);
    return end_call(&call);
}
