#include "api/call.h"

#include "api/device.h"
#include "core/clock.h"
#include "core/feasibility.h"
#include "core/known_counts.h"
#include "engines/registry.h"
#include "scheduler/scheduler.h"

#include <string.h>

bool begin_call(Call *call, const nq_options *options, nq_result *result) {
    *call = (Call){.options = options ? *options : (nq_options){},
                   .result = result ? result : &call->discarded_result};
    *call->result = (nq_result){.threads = 1};
    call->has_default_threads = !call->options.threads;
    init_progress_reporter(&call->reporter, &call->options);
    return REQUIRE_ARGUMENT(call, result);
}

nq_status end_call(Call *call) {
    restore_affinity(&call->affinity);
    const nq_status status = call->error.status;
    call->result->seconds = get_time() - call->reporter.start_time;
    if (status != NQ_OK)
        memcpy(call->result->message, call->error.message, NQ_MESSAGE_SIZE);
    if (status != NQ_OK && status != NQ_CHECK_FAILED)
        call->result->count = (nq_number){};
    return status;
}

void set_thread_count(Call *call, uint32_t thread_count) {
    call->options.threads = thread_count;
    if (thread_count == 1)
        unbind_thread(&call->affinity);
}

JobOptions get_job_options(const Call *call) {
    return (JobOptions){.isa = call->options.isa,
                        .thread_count = call->options.threads,
                        .memory_bytes = call->options.memory_bytes,
                        .uses_gpu = call->uses_gpu,
                        .gpu_mask = call->options.gpu_mask};
}

bool retry_with_fewer_threads(Call *call) {
    if (call->error.status != NQ_NO_MEMORY || !call->has_default_threads ||
        call->options.threads <= 1)
        return false;
    /* Each attempt plans the job again, so a large thread count falls by an eighth at a time. */
    set_thread_count(call, call->options.threads * 7 / 8);
    call->error = (Error){};
    return true;
}

bool needs_search(Call *call, const nq_board *input, const Board *board) {
    /* The reference engine searches all the same, so that it checks the matching too. */
    return check_feasibility(input, board, call->result->message) &&
           (call->options.engine == NQ_ENGINE_REFERENCE ||
            check_matching(board, call->result->message));
}

static Job *create_fitting_job(Call *call, const Board *board, JobFactory *create_job) {
    for (;;) {
        const JobOptions options = get_job_options(call);
        Job *job = create_job(board, &options, &call->error);
        if (job || !retry_with_fewer_threads(call))
            return job;
    }
}

Job *create_journal_job(Call *call, const Board *board) {
    return create_fitting_job(call, board, get_engine(call->options.engine)->create_job);
}

Job *create_count_job(Call *call, const Board *board) {
    JobFactory *create_job = get_engine(call->options.engine)->create_count_job;
    return create_job ? create_fitting_job(call, board, create_job)
                      : create_journal_job(call, board);
}

bool compute_job(Call *call, Job *job) {
    JobTotals totals;
    const bool succeeded =
        run_job(job, call->options.threads, &call->reporter, &totals, &call->error);
    call->result->count = to_public_uint128(totals.sum);
    call->result->threads = totals.thread_count;
    report_gpus(call, job);
    return succeeded;
}

bool compute_and_destroy_job(Call *call, Job *job) {
    const bool succeeded = job && compute_job(call, job);
    destroy_job(job);
    return succeeded;
}

bool check_total(Call *call, const Board *board) {
    if (!is_board_empty(board))
        return true;
    call->result->published = has_known_count(board->n);
    call->result->checked_modulo_8 = true;
    const Uint128 total = from_public_uint128(call->result->count);
    return check_known_count(board->n, total, &call->error) &&
           check_count_modulo_8(board->n, total, &call->error);
}
