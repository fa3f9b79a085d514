/* Divides a count by the column of the top row's queen: one count for each position of that queen.
 */
#include "api/options.h"
#include "core/bits.h"

static bool count_column(Call *call, nq_board input, uint32_t column, nq_number *count) {
    input.queens[0] |= 1U << column;
    Board board;
    if (!init_board(&board, &input, &call->error) || !resolve_count_options(call, &board) ||
        !compute_and_destroy_job(call, create_count_job(call, &board)))
        return false;
    *count = call->result->count;
    return true;
}

static bool count_columns(Call *call, const nq_board *input, nq_number counts[NQ_MAX_N]) {
    const nq_options requested = call->options;
    Board board;
    if (!reject_journal_and_shard(call, "a count by column") ||
        !init_board(&board, input, &call->error) || !resolve_options(call, &board))
        return false;
    if (!needs_search(call, input, &board))
        return true;
    const uint32_t n = board.n;
    const bool is_symmetric = is_mirror_symmetric(&board);
    const uint32_t columns = board.allowed[0] & make_low_mask(is_symmetric ? (n + 1) / 2 : n);
    Uint128 total = n == 0; /* that solution has no top row */
    for (uint32_t remaining = columns; remaining; remaining &= remaining - 1) {
        const uint32_t column = count_trailing_zeros(remaining);
        const double column_fraction = 1.0 / popcount(columns);
        call->reporter.job_start_fraction = popcount(columns ^ remaining) * column_fraction;
        call->reporter.job_end_fraction = call->reporter.job_start_fraction + column_fraction;
        call->options = requested; /* each column selects its own engine */
        if (!count_column(call, *input, column, &counts[column]))
            return false;
        if (is_symmetric)
            counts[n - 1 - column] = counts[column];
    }
    for (uint32_t column = 0; column < n; column++)
        total += from_public_uint128(counts[column]);
    call->result->count = to_public_uint128(total);
    return check_total(call, &board);
}

nq_status nq_count_by_column(const nq_board *board, const nq_options *options,
                             nq_number counts[NQ_MAX_N], nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, board) ||
        !REQUIRE_ARGUMENT(&call, counts))
        return end_call(&call);
    for (uint32_t column = 0; column < NQ_MAX_N; column++)
        counts[column] = (nq_number){};
    count_columns(&call, board, counts);
    return end_call(&call);
}
