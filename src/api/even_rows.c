#include "api/options.h"
#include "core/bits.h"
#include "engines/registry.h"

#include <inttypes.h>

static bool count_even_rows(Call *call, uint32_t n, uint32_t row_mask) {
    Board board;
    if (!resolve_split_options(call, n, "a count by even rows", &board))
        return false;
    if (row_mask & ~make_low_mask(n))
        return set_error(&call->error, NQ_BAD_INPUT,
                         "the mask 0x%" PRIx32 " has row %" PRIu32
                         ", but the board has only %" PRIu32 " rows, counted from 0",
                         row_mask, find_highest_bit(row_mask), n);
    const Engine *engine = get_engine(call->options.engine);
    Job *job;
    do {
        const JobOptions options = get_job_options(call);
        job = engine->create_even_rows_job(&board, row_mask, &options, &call->error);
    } while (!job && retry_with_fewer_threads(call));
    return compute_and_destroy_job(call, job);
}

nq_status nq_count_even_rows(uint32_t n, uint32_t rows, const nq_options *options,
                             nq_result *result) {
    Call call;
    if (begin_call(&call, options, result))
        count_even_rows(&call, n, rows);
    return end_call(&call);
}
