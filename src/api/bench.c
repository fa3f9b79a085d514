/* The counts run in rounds, each with every thread count once, so that a change in the machine's
 * load or clock frequency affects the serial and the parallel times alike. */
#include "api/options.h"
#include "core/array.h"
#include "core/clock.h"
#include "estimate/statistics.h"

#include <inttypes.h>
#include <math.h>

/* By default, the rounds fill TARGET_SECONDS, within these limits. Three runs are the fewest whose
 * median ignores an outlier, such as the run that starts the threads. */
constexpr double TARGET_SECONDS = 0.5;
constexpr uint32_t MIN_DEFAULT_ROUNDS = 3;
constexpr uint32_t MAX_DEFAULT_ROUNDS = 99;

/* A longer round is not repeated by default, since it averages out the noise. */
constexpr double LONG_ROUND_SECONDS = 20;

typedef struct {
    Call *call;
    const nq_board *board;
    U32Array thread_counts;    /* the caller's, followed by 1 if that is not among them */
    size_t serial_index;       /* of a thread count that is 1 */
    ARRAY(double) run_seconds; /* max_round_count values for each thread count */
    uint32_t max_round_count;
    uint32_t round_count;
    double total_weight; /* of one round; a run has the weight 1 / its thread count */
} Benchmark;

static bool init_thread_counts(Benchmark *benchmark, const nq_timing *timings, size_t count) {
    Error *error = &benchmark->call->error;
    if (count == 0 || count > NQ_MAX_THREADS)
        return set_error(error, NQ_BAD_INPUT, "count is %zu; expected 1 to %d", count,
                         NQ_MAX_THREADS);
    benchmark->serial_index = count;
    for (size_t i = 0; i < count || i == benchmark->serial_index; i++) {
        const uint32_t thread_count = i < count ? timings[i].threads : 1;
        if (thread_count == 0 || thread_count > NQ_MAX_THREADS)
            return set_error(error, NQ_BAD_INPUT,
                             "timings[%zu].threads is %" PRIu32 "; expected 1 to %d", i,
                             thread_count, NQ_MAX_THREADS);
        if (!append_item(&benchmark->thread_counts, thread_count))
            return set_memory_error(error);
        if (thread_count == 1)
            benchmark->serial_index = i;
        benchmark->total_weight += 1.0 / thread_count;
    }
    return reserve_array(&benchmark->run_seconds,
                         benchmark->thread_counts.count * benchmark->max_round_count) ||
           set_memory_error(error);
}

static double *get_run_seconds(const Benchmark *benchmark, size_t index) {
    return benchmark->run_seconds.items + index * benchmark->max_round_count;
}

static bool forward_progress(const nq_progress *progress, void *context) {
    return report_progress(context, progress->fraction, &(Error){});
}

static void forward_note(const char *text, void *context) { log_note(context, "%s", text); }

/* Replaces the call's result with that of one count. */
static bool run_count(Benchmark *benchmark, uint32_t thread_count, bool is_first) {
    Call *call = benchmark->call;
    nq_options options = call->options;
    options.threads = thread_count;
    options.progress = forward_progress;
    options.note = forward_note;
    options.context = &call->reporter;
    const nq_number previous = call->result->count;
    const nq_status status = nq_count(benchmark->board, &options, call->result);
    if (status != NQ_OK)
        return set_error(&call->error, status, "%s", call->result->message);
    char texts[2][NQ_NUMBER_SIZE];
    if (!is_first && from_public_uint128(previous) != from_public_uint128(call->result->count))
        return set_error(&call->error, NQ_CHECK_FAILED, "one run counted %s, but the next %s",
                         nq_format(previous, texts[0]), nq_format(call->result->count, texts[1]));
    return report_progress(&call->reporter, 1, &call->error);
}

static bool run_round(Benchmark *benchmark, uint32_t round, nq_timing *timings, size_t count) {
    ProgressReporter *reporter = &benchmark->call->reporter;
    reporter->job_end_fraction = (double)round / benchmark->round_count;
    for (size_t i = 0; i < benchmark->thread_counts.count; i++) {
        const uint32_t thread_count = benchmark->thread_counts.items[i];
        reporter->job_start_fraction = reporter->job_end_fraction;
        reporter->job_end_fraction +=
            1 / (benchmark->total_weight * thread_count * benchmark->round_count);
        if (!run_count(benchmark, thread_count, round == 0 && i == 0))
            return false;
        get_run_seconds(benchmark, i)[round] = benchmark->call->result->seconds;
        if (i < count)
            timings[i].threads = benchmark->call->result->threads;
    }
    return true;
}

static uint32_t select_round_count(double round_seconds) {
    if (round_seconds > LONG_ROUND_SECONDS)
        return 1;
    return (uint32_t)fmax(MIN_DEFAULT_ROUNDS,
                          fmin(TARGET_SECONDS / round_seconds, MAX_DEFAULT_ROUNDS));
}

static void summarize_runs(const Benchmark *benchmark, nq_timing *timings, size_t count) {
    const uint32_t run_count = benchmark->round_count;
    const double serial_seconds =
        compute_quartiles(get_run_seconds(benchmark, benchmark->serial_index), run_count).median;
    for (size_t i = 0; i < count; i++) {
        const Quartiles quartiles = compute_quartiles(get_run_seconds(benchmark, i), run_count);
        nq_timing *timing = &timings[i];
        timing->runs = run_count;
        timing->seconds = quartiles.median;
        timing->spread = (quartiles.upper - quartiles.lower) / quartiles.median;
        timing->speedup = serial_seconds / quartiles.median;
        timing->efficiency = timing->speedup / timing->threads;
    }
}

static bool run_benchmark(Benchmark *benchmark, uint32_t repeat, nq_timing *timings, size_t count) {
    Call *call = benchmark->call;
    if (repeat > NQ_MAX_REPEAT)
        return set_error(&call->error, NQ_BAD_INPUT, "repeat is %" PRIu32 "; the maximum is %d",
                         repeat, NQ_MAX_REPEAT);
    benchmark->max_round_count = repeat ? repeat : MAX_DEFAULT_ROUNDS;
    benchmark->round_count = repeat ? repeat : MIN_DEFAULT_ROUNDS;
    if (!reject_journal_and_shard(call, "a benchmark") ||
        !init_thread_counts(benchmark, timings, count))
        return false;
    for (uint32_t round = 0; round < benchmark->round_count; round++) {
        if (!run_round(benchmark, round, timings, count))
            return false;
        if (round == 0 && !repeat)
            benchmark->round_count = select_round_count(get_time() - call->reporter.start_time);
    }
    summarize_runs(benchmark, timings, count);
    return true;
}

nq_status nq_bench(const nq_board *board, uint32_t repeat, const nq_options *options,
                   nq_timing *timings, size_t count, nq_result *result) {
    Call call;
    Benchmark benchmark = {.call = &call, .board = board};
    if (begin_call(&call, options, result) && REQUIRE_ARGUMENT(&call, board) &&
        REQUIRE_ARGUMENT(&call, timings))
        run_benchmark(&benchmark, repeat, timings, count);
    free_array(&benchmark.thread_counts);
    free_array(&benchmark.run_seconds);
    return end_call(&call);
}
