/* The state that every public function needs from its start to its return. */
#ifndef NQ_API_CALL_H
#define NQ_API_CALL_H

#include "engines/engine.h"
#include "scheduler/affinity.h"
#include "scheduler/progress.h"

typedef struct {
    nq_options options; /* a copy of the caller's, to which resolve_options applies the defaults */
    bool has_default_threads; /* whether options.threads may be lowered to fit in memory */
    nq_result *result;
    ProgressReporter reporter;
    Error error;
    SavedAffinity affinity;
    nq_result discarded_result; /* replaces a null result */
    bool uses_gpu;
} Call;

/* Zeroes `result`, or fails with NQ_BAD_INPUT if it is nullptr. `options` may be nullptr. The Call
 * must not be moved afterwards, and must be ended either way. */
bool begin_call(Call *call, const nq_options *options, nq_result *result);

/* Fails with NQ_BAD_INPUT if the parameter `pointer` is nullptr. */
#define REQUIRE_ARGUMENT(call, pointer) \
    ((pointer) || set_error(&(call)->error, NQ_BAD_INPUT, #pointer " is nullptr"))

/* Sets the result's seconds, and its message if call->error is set. Returns the status. */
nq_status end_call(Call *call);

/* A call on one thread is exempt from OpenMP's thread binding. */
void set_thread_count(Call *call, uint32_t thread_count);

/* For resolved options. */
JobOptions get_job_options(const Call *call);

/* Call after call->error has been set by the creation of a job. If fewer threads may avoid the
 * error, lowers call->options.threads, clears the error and returns true. */
bool retry_with_fewer_threads(Call *call);

/* Returns false, and sets the result's message, if `board` evidently has no solution. It is the
 * result of init_board for `input`. */
bool needs_search(Call *call, const nq_board *input, const Board *board);

/* Creates the job of the resolved engine, on fewer threads if necessary. */
Job *create_journal_job(Call *call, const Board *board);

/* The same for a count without a journal or shard, which may have other units. */
Job *create_count_job(Call *call, const Board *board);

/* Runs `job` with the resolved options, and sets the result's count and threads. */
bool compute_job(Call *call, Job *job);

/* The same, and then destroys the job. Fails at once if `job` is nullptr, whose creation has then
 * set call->error. */
bool compute_and_destroy_job(Call *call, Job *job);

/* Applies every check that exists for `board` to the result's count, which is its total, and
 * records them in the result. Fails with NQ_CHECK_FAILED. */
bool check_total(Call *call, const Board *board);

#endif
