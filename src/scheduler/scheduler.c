/* Threads take batch indexes from one atomic counter, so they never wait for each other. There is
 * no timer thread: a thread that polls its cancel token while a report is due makes the report. */
#include "scheduler/scheduler.h"

#include "core/array.h"
#include "core/clock.h"
#include "scheduler/fork_safety.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The total cost is extrapolated from about this many batches, so that it delays no report. */
constexpr uint32_t COST_SAMPLE_COUNT = 1 << 16;

/* Within a batch, a thread updates the shared `completed_cost` at this interval. */
constexpr double COST_UPDATE_SECONDS = 0.05;

typedef struct {
    Job *job;
    ProgressReporter *reporter;
    Error *error;
    double total_cost; /* 0 until the first report */
    _Atomic double completed_cost;
    _Atomic uint64_t next_batch_index;
    atomic_bool is_stopped;
    atomic_flag is_reporting;
} Scheduler;

typedef struct {
    Scheduler *scheduler;
    Worker *worker;
    ARRAY(UnitResult) results;
    double batch_cost;
    double published_fraction; /* of the current batch, already added to `completed_cost` */
    double next_update_time;
    Uint128 sum;
} Thread;

/* Keeps the first error. The workers that it cancels then fail with NQ_CANCELLED. */
static void request_stop(Scheduler *scheduler, const Error *cause) {
    if (!atomic_exchange(&scheduler->is_stopped, true))
        *scheduler->error = *cause;
}

static void publish_batch_fraction(Thread *thread, double fraction) {
    const double cost = (fraction - thread->published_fraction) * thread->batch_cost;
    thread->published_fraction = fraction;
    /* `+=` on an atomic double would need libatomic. */
    double previous = thread->scheduler->completed_cost;
    while (!atomic_compare_exchange_weak(&thread->scheduler->completed_cost, &previous,
                                         previous + cost))
        continue;
}

static double estimate_total_cost(const Job *job) {
    const uint64_t step = job->batch_count / COST_SAMPLE_COUNT | 1;
    double cost = 0;
    for (uint64_t index = 0; index < job->batch_count; index += step)
        cost += job->operations->get_batch(job, index).cost * (double)step;
    return cost;
}

static void run_timer(Scheduler *scheduler) {
    Job *job = scheduler->job;
    if (scheduler->total_cost <= 0)
        scheduler->total_cost = estimate_total_cost(job);
    const double fraction =
        scheduler->total_cost > 0 ? scheduler->completed_cost / scheduler->total_cost : 0;
    Error error;
    if ((job->operations->handle_timer && !job->operations->handle_timer(job, &error)) ||
        !report_progress(scheduler->reporter, fraction, &error))
        request_stop(scheduler, &error);
}

static bool poll_scheduler(void *context) {
    Thread *thread = context;
    Scheduler *scheduler = thread->scheduler;
    const double now = get_time();
    if (now >= thread->next_update_time) {
        thread->next_update_time = now + COST_UPDATE_SECONDS;
        publish_batch_fraction(thread, thread->worker->batch_fraction);
    }
    if (is_report_due(scheduler->reporter, now) &&
        !atomic_flag_test_and_set(&scheduler->is_reporting)) {
        if (is_report_due(scheduler->reporter, now) && !scheduler->is_stopped)
            run_timer(scheduler);
        atomic_flag_clear(&scheduler->is_reporting);
    }
    return scheduler->is_stopped;
}

static bool run_batch(Thread *thread, Batch batch) {
    Job *job = thread->scheduler->job;
    Worker *worker = thread->worker;
    thread->batch_cost = batch.cost;
    thread->published_fraction = worker->batch_fraction = 0;
    if (poll_cancellation(&worker->token) || !reserve_array(&thread->results, batch.unit_count))
        return set_kernel_error(worker);
    UnitResult *results = thread->results.items;
    for (uint32_t i = 0; i < batch.unit_count; i++)
        results[i] = (UnitResult){.unit = batch.first_unit + i};
    if (!job->operations->compute_batch(job, worker, results, batch.unit_count))
        return false;
    for (uint32_t i = 0; i < batch.unit_count; i++)
        thread->sum += results[i].value;
    publish_batch_fraction(thread, 1);
    return true;
}

static bool run_batches(Thread *thread) {
    const Job *job = thread->scheduler->job;
    for (uint64_t index; (index = thread->scheduler->next_batch_index++) < job->batch_count;)
        if (!run_batch(thread, job->operations->get_batch(job, index)))
            return false;
    return true;
}

/* Returns the sum of the units that this thread computed. */
static Uint128 run_worker(Scheduler *scheduler, uint32_t worker_index) {
    Job *owner = scheduler->job->worker_owner ? scheduler->job->worker_owner : scheduler->job;
    const JobOperations *operations = owner->operations;
    Worker *worker = calloc(1, max_size(owner->worker_size, sizeof *worker));
    if (!worker) {
        Error error;
        set_memory_error(&error);
        request_stop(scheduler, &error);
        return 0;
    }
    Thread thread = {.scheduler = scheduler, .worker = worker};
    worker->index = worker_index;
    worker->token = (CancelToken){.poll = poll_scheduler, .context = &thread};
    if ((operations->init_worker && !operations->init_worker(owner, worker)) ||
        !run_batches(&thread))
        request_stop(scheduler, &worker->error);
    if (operations->destroy_worker)
        operations->destroy_worker(owner, worker);
    free_array(&thread.results);
    free(worker);
    return thread.sum;
}

bool run_job(Job *job, uint32_t thread_count, ProgressReporter *reporter, JobTotals *totals,
             Error *error) {
    Scheduler scheduler = {
        .job = job, .reporter = reporter, .error = error, .is_reporting = ATOMIC_FLAG_INIT};
    *totals = (JobTotals){};
    pthread_mutex_t totals_lock = PTHREAD_MUTEX_INITIALIZER;
    if (thread_count > 1)
        release_thread_pool_before_fork();
#pragma omp parallel num_threads(thread_count)
    {
        const Uint128 sum = run_worker(&scheduler, (uint32_t)omp_get_thread_num());
        /* A 128-bit reduction would need libatomic under clang. */
        pthread_mutex_lock(&totals_lock);
        totals->sum += sum;
        totals->thread_count++;
        pthread_mutex_unlock(&totals_lock);
    }
    if (scheduler.is_stopped)
        totals->sum = 0;
    return !scheduler.is_stopped;
}
