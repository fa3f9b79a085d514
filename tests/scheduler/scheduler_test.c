#include "scheduler/scheduler.h"

#include <criterion/criterion.h>
#include <stdatomic.h>
#include <unistd.h>

TestSuite(scheduler, .timeout = 60);

constexpr uint32_t BATCH_COUNT = 200;
constexpr uint32_t UNITS_PER_BATCH = 5;
constexpr uint32_t UNIT_COUNT = BATCH_COUNT * UNITS_PER_BATCH;
constexpr uint32_t MAX_THREAD_COUNT = 256;
constexpr uint32_t SLEEP_MICROSECONDS = 500;

/* Unit i has the value base_value + i. */
typedef struct {
    Job job;
    Uint128 base_value;
    bool (*run_unit)(Worker *worker, uint64_t unit); /* may be nullptr */
    const Error *timer_error;                        /* if set, handle_timer fails with it */
    atomic_uint compute_counts[UNIT_COUNT];
    atomic_uint init_counts[MAX_THREAD_COUNT]; /* by worker index */
    atomic_uint destroyed_worker_count;
} FakeJob;

static Batch get_reversed_batch(const Job * /*job*/, uint64_t index) {
    return (Batch){.first_unit = (BATCH_COUNT - 1 - index) * UNITS_PER_BATCH,
                   .unit_count = UNITS_PER_BATCH,
                   .cost = 1};
}

static bool compute_fake_unit(Job *job, Worker *worker, uint64_t unit, Uint128 *value) {
    FakeJob *fake = (FakeJob *)job;
    fake->compute_counts[unit]++;
    *value = fake->base_value + unit;
    return !fake->run_unit || fake->run_unit(worker, unit);
}

static bool init_fake_worker(Job *job, Worker *worker) {
    ((FakeJob *)job)->init_counts[worker->index]++;
    return true;
}

static void destroy_fake_worker(Job *job, Worker * /*worker*/) {
    ((FakeJob *)job)->destroyed_worker_count++;
}

static bool handle_fake_timer(Job *job, Error *error) {
    const Error *timer_error = ((FakeJob *)job)->timer_error;
    if (timer_error)
        *error = *timer_error;
    return !timer_error;
}

static const JobOperations fake_operations = {
    .get_batch = get_reversed_batch,
    .compute_batch = compute_units_serially,
    .compute_unit = compute_fake_unit,
    .init_worker = init_fake_worker,
    .destroy_worker = destroy_fake_worker,
    .handle_timer = handle_fake_timer,
};

static const Job base_job = {
    .operations = &fake_operations, .unit_count = UNIT_COUNT, .batch_count = BATCH_COUNT};

static JobTotals totals;
static Error error;

/* Whatever the status, every worker must be destroyed, and a failure must leave no sum. */
static nq_status run_fake_job(FakeJob *fake, nq_options options) {
    ProgressReporter reporter;
    init_progress_reporter(&reporter, &options);
    error = (Error){};
    const bool succeeded = run_job(&fake->job, options.threads, &reporter, &totals, &error);
    cr_expect_eq(succeeded, error.status == NQ_OK);
    cr_expect(succeeded || totals.sum == 0);
    cr_expect_eq(fake->destroyed_worker_count, totals.thread_count);
    cr_expect(totals.thread_count >= 1 && totals.thread_count <= options.threads);
    return error.status;
}

Test(scheduler, adds_each_unit_once_past_32_and_64_bits) {
    const Uint128 base_values[] = {0, UINT32_MAX / 2, UINT64_MAX / 2, (Uint128)1 << 100};
    const uint32_t thread_counts[] = {1, 2, 3, 7, MAX_THREAD_COUNT};
    for (size_t i = 0; i < sizeof base_values / sizeof *base_values; i++)
        for (size_t j = 0; j < sizeof thread_counts / sizeof *thread_counts; j++) {
            FakeJob fake = {.job = base_job, .base_value = base_values[i]};
            cr_assert_eq(run_fake_job(&fake, (nq_options){.threads = thread_counts[j]}), NQ_OK);
            cr_expect(totals.sum ==
                      fake.base_value * UNIT_COUNT + UNIT_COUNT * (UNIT_COUNT - 1) / 2);
            uint32_t computed_once_count = 0;
            for (size_t unit = 0; unit < UNIT_COUNT; unit++)
                computed_once_count += fake.compute_counts[unit] == 1;
            cr_expect_eq(computed_once_count, UNIT_COUNT);
        }
}

Test(scheduler, a_job_without_units_counts_zero) {
    FakeJob fake = {.job.operations = &fake_operations, .base_value = 1};
    cr_expect_eq(run_fake_job(&fake, (nq_options){.threads = 2}), NQ_OK);
    cr_expect(totals.sum == 0);
}

Test(scheduler, each_worker_gets_its_own_index) {
    FakeJob fake = {.job = base_job};
    cr_assert_eq(run_fake_job(&fake, (nq_options){.threads = 5}), NQ_OK);
    for (uint32_t index = 0; index < MAX_THREAD_COUNT; index++)
        cr_expect_eq(fake.init_counts[index], index < totals.thread_count ? 1 : 0, "%u", index);
}

static bool loop_until_cancelled(Worker *worker, uint64_t /*unit*/) {
    while (!is_cancelled(&worker->token))
        usleep(SLEEP_MICROSECONDS);
    return set_kernel_error(worker);
}

/* The first batch finishes, so that there is a partial sum, and the second fails. */
static bool fail_in_second_batch(Worker *worker, uint64_t unit) {
    const uint64_t batch_index = BATCH_COUNT - 1 - unit / UNITS_PER_BATCH;
    if (batch_index == 1)
        return set_error(&worker->error, NQ_CHECK_FAILED, "injected worker error");
    return batch_index == 0 || loop_until_cancelled(worker, unit);
}

Test(scheduler, a_worker_error_stops_the_others_and_reaches_the_caller) {
    FakeJob fake = {.job = base_job, .run_unit = fail_in_second_batch};
    cr_expect_eq(run_fake_job(&fake, (nq_options){.threads = 3}), NQ_CHECK_FAILED);
    cr_expect_str_eq(error.message, "injected worker error");
}

static bool fail_allocation(Worker *worker, uint64_t /*unit*/) { return set_kernel_error(worker); }

Test(scheduler, a_kernel_failure_without_cancellation_is_out_of_memory) {
    FakeJob fake = {.job = base_job, .run_unit = fail_allocation};
    cr_expect_eq(run_fake_job(&fake, (nq_options){.threads = 3}), NQ_NO_MEMORY);
    cr_expect_str_not_empty(error.message);
}

Test(scheduler, a_timer_error_stops_the_workers_and_reaches_the_caller) {
    const Error timer_error = {NQ_IO_ERROR, "injected timer error"};
    FakeJob fake = {.job = base_job, .run_unit = loop_until_cancelled, .timer_error = &timer_error};
    cr_expect_eq(run_fake_job(&fake, (nq_options){.threads = 3}), NQ_IO_ERROR);
    cr_expect_str_eq(error.message, timer_error.message);
}

typedef struct {
    nq_progress last_report;
    uint32_t report_count;
    uint32_t max_report_count; /* cancels at this count; 0 for never */
    bool has_invalid_report;
} ProgressHistory;

static bool record_progress(const nq_progress *progress, void *context) {
    ProgressHistory *history = context;
    history->has_invalid_report |= progress->fraction < history->last_report.fraction ||
                                   progress->fraction > 1 ||
                                   progress->seconds <= history->last_report.seconds;
    history->last_report = *progress;
    return ++history->report_count != history->max_report_count;
}

Test(scheduler, cancels_in_the_middle_of_a_unit) {
    FakeJob fake = {.job = base_job, .run_unit = loop_until_cancelled};
    ProgressHistory history = {.max_report_count = 1};
    const nq_options options = {.threads = 3, .progress = record_progress, .context = &history};
    cr_expect_eq(run_fake_job(&fake, options), NQ_CANCELLED);
    cr_expect_eq(history.report_count, 1);
}

static bool sleep_in_unit(Worker * /*worker*/, uint64_t /*unit*/) {
    usleep(2 * SLEEP_MICROSECONDS);
    return true;
}

Test(scheduler, progress_increases) {
    FakeJob fake = {.job = base_job, .run_unit = sleep_in_unit};
    ProgressHistory history = {};
    const nq_options options = {.threads = 2, .progress = record_progress, .context = &history};
    cr_expect_eq(run_fake_job(&fake, options), NQ_OK);
    cr_expect(history.report_count >= 2 && !history.has_invalid_report);
    cr_expect(history.last_report.fraction > 0.25 && history.last_report.seconds_left >= 0);
}

static bool block_at_half_of_batch(Worker *worker, uint64_t unit) {
    worker->batch_fraction = 0.5;
    return loop_until_cancelled(worker, unit);
}

Test(scheduler, batch_fraction_advances_the_progress) {
    FakeJob fake = {.job = base_job, .run_unit = block_at_half_of_batch};
    ProgressHistory history = {.max_report_count = 2};
    const nq_options options = {.threads = 1, .progress = record_progress, .context = &history};
    cr_expect_eq(run_fake_job(&fake, options), NQ_CANCELLED);
    cr_expect_float_eq(history.last_report.fraction, 0.5 / BATCH_COUNT, 1e-12);
}
