#include "api/device.h"
#include "api/options.h"
#include "core/arithmetic.h"
#include "core/clock.h"
#include "estimate/sampler.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The pilot sample, which decides whether the exact count fits in the time budget. */
constexpr uint32_t PILOT_SAMPLE_COUNT = 400;
constexpr double PILOT_BUDGET_FRACTION = 0.1;

/* Relative error of the time that no number of samples removes: samples find other data in the CPU
 * caches than a real count does, and never wait for another thread. */
constexpr double MODEL_ERROR = 0.1;

/* A few expensive units hold much of the total. Fewer samples than this may miss all of them, and
 * still have a small variance. */
constexpr uint32_t MIN_SAMPLE_COUNT = 100;
constexpr double MAX_RELATIVE_ERROR = 0.25;

/* A smaller board is counted faster than it is sampled, in negligible memory. */
constexpr uint32_t MIN_SAMPLED_N = 14;

/* A shard of this length fits the time limit of most batch queues, and amortizes its set-up. */
constexpr double SHARD_SECONDS = 3600;

/* `options` are the caller's, so that the count takes the engine that nq_count would. */
static bool count_exactly(Call *call, uint32_t n, const nq_options *options,
                          nq_projection *projection) {
    nq_result *result = call->result;
    const nq_status status = nq_count(&(nq_board){.n = n}, options, result);
    projection->seconds = (nq_interval){result->seconds, 0};
    projection->count = (nq_interval){(double)from_public_uint128(result->count), 0};
    projection->cores =
        result->threads > 1 ? (uint32_t)min_size(result->threads, count_usable_cpus()) : 1;
    return status == NQ_OK || set_error(&call->error, status, "%s", result->message);
}

static bool fits_time_budget(const nq_projection *pilot, const ProgressReporter *reporter) {
    const double max_seconds = pilot->seconds.value * (1 + MODEL_ERROR) + pilot->seconds.error;
    return pilot->samples >= MIN_SAMPLE_COUNT &&
           get_time() + max_seconds < reporter->start_time + reporter->time_budget;
}

/* Stops after the pilot sample, and sets projection->exact, if the count fits in the budget. */
static bool sample_board(Call *call, const Board *board, nq_projection *projection) {
    Error *error = &call->error;
    Job *job = create_count_job(call, board);
    Sampler *sampler =
        job ? create_sampler(job, call->options.threads, &call->reporter, error) : nullptr;
    uint32_t *thread_count = &call->result->threads;
    bool succeeded = sampler && run_sampler(sampler, PILOT_BUDGET_FRACTION, PILOT_SAMPLE_COUNT,
                                            projection, thread_count, error);
    projection->exact = fits_time_budget(projection, &call->reporter);
    if (succeeded && !projection->exact)
        succeeded = run_sampler(sampler, 1, UINT64_MAX, projection, thread_count, error);
    if (job)
        report_gpus(call, job);
    free(sampler);
    destroy_job(job);
    return succeeded;
}

/* Adds MODEL_ERROR to the time's interval, and sets projection->rough and its message. */
static bool assess_confidence(Call *call, uint32_t n, nq_projection *projection) {
    const double budget = call->reporter.time_budget;
    if (!(projection->count.value > 0))
        return set_error(&call->error, NQ_BAD_INPUT,
                         "n = %" PRIu32
                         ": too few samples fit in %g s to estimate anything; allow more time",
                         n, budget);
    nq_interval *seconds = &projection->seconds;
    const double relative_error =
        fmax(seconds->error / seconds->value, projection->count.error / projection->count.value);
    /* The error shrinks with the square root of the sample count. */
    const double budget_factor = projection->samples < MIN_SAMPLE_COUNT
                                     ? MIN_SAMPLE_COUNT / (double)projection->samples
                                     : pow(relative_error / MAX_RELATIVE_ERROR, 2);
    seconds->error = hypot(seconds->error, MODEL_ERROR * seconds->value);
    projection->rough = budget_factor > 1;
    if (projection->rough)
        snprintf(call->result->message, NQ_MESSAGE_SIZE,
                 "n = %" PRIu32 ": this is rough, from %" PRIu64 " samples; allow %.0f s or more",
                 n, projection->samples, ceil(budget * fmax(budget_factor, 2)));
    return true;
}

static void project_resources(nq_projection *projection) {
    const nq_interval seconds = projection->seconds;
    projection->core_seconds =
        (nq_interval){seconds.value * projection->cores, seconds.error * projection->cores};
    projection->shards =
        (uint32_t)fmin(fmax(round(seconds.value / SHARD_SECONDS), 1), NQ_MAX_SHARDS);
}

static bool estimate_board(Call *call, uint32_t n, double seconds, const nq_options *options,
                           nq_projection *projection) {
    Board board;
    if (!resolve_split_options(call, n, "an estimate", &board))
        return false;
    if (!(seconds > 0 && seconds <= NQ_MAX_ESTIMATE_SECONDS))
        return set_error(&call->error, NQ_BAD_INPUT, "seconds is %g; expected 0 < seconds <= %d",
                         seconds, NQ_MAX_ESTIMATE_SECONDS);
    call->reporter.time_budget = seconds;
    projection->exact = n < MIN_SAMPLED_N;
    if (!projection->exact && !sample_board(call, &board, projection))
        return false;
    return projection->exact ? count_exactly(call, n, options, projection)
                             : assess_confidence(call, n, projection);
}

nq_status nq_estimate(uint32_t n, double seconds, const nq_options *options,
                      nq_projection *projection, nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, projection))
        return end_call(&call);
    *projection = (nq_projection){};
    if (estimate_board(&call, n, seconds, options, projection))
        project_resources(projection);
    else
        *projection = (nq_projection){};
    return end_call(&call);
}
