/* Importance sampling: a unit is drawn with a probability that follows its modelled cost, and its
 * estimate is divided by that probability. So a poor model widens the interval, but does not bias
 * the mean. The draws advance by the golden ratio, which spreads any number of them evenly. */
#include "estimate/sampler.h"

#include "core/arithmetic.h"
#include "core/clock.h"
#include "core/random.h"
#include "estimate/statistics.h"
#include "scheduler/affinity.h"
#include "scheduler/scheduler.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

constexpr uint32_t MAX_STRATA = 1 << 16;

/* Fraction of samples drawn uniformly. It bounds the weight `1 / probability` of a unit whose cost
 * the model underestimates. */
constexpr double UNIFORM_FRACTION = 0.15;

/* Cancelling a sample at the end of the budget would drop mostly long ones, and bias the time. So a
 * running sample may continue for this fraction of the budget, plus these seconds. */
constexpr double GRACE_PERIOD_FRACTION = 0.5;
constexpr double GRACE_PERIOD_SECONDS = 0.5;

/* Consecutive batches, represented by one random unit. */
typedef struct {
    uint64_t unit;
    double unit_count;
    double probability;
    double cumulative_probability; /* of the strata before it */
} Stratum;

struct Sampler {
    Job base; /* one unit for each thread, which draws samples until `end_time` */
    Job *inner;
    ProgressReporter *reporter;
    uint32_t requested_thread_count;
    double end_time;
    bool has_expired; /* whether the grace period is over */
    uint64_t max_sample_count;
    _Atomic uint64_t draw_count;

    pthread_mutex_t sums_lock;
    SampleSums core_seconds;
    SampleSums total;
    SampleSums phase_bytes[MAX_PHASES];

    size_t stratum_count;
    Stratum strata[MAX_STRATA];
};

static void build_strata(Sampler *sampler) {
    const Job *job = sampler->inner;
    const uint64_t count = sampler->stratum_count = min_size(job->batch_count, MAX_STRATA);
    double total_cost = 0;
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t first = job->batch_count * i / count;
        const uint64_t batch_count = job->batch_count * (i + 1) / count - first;
        const uint64_t random_bits = get_splitmix64(0, ~i);
        const Batch batch = job->operations->get_batch(job, first + random_bits % batch_count);
        sampler->strata[i] =
            (Stratum){.unit = batch.first_unit + random_bits / batch_count % batch.unit_count,
                      .unit_count = (double)batch_count * batch.unit_count,
                      .probability = (double)batch_count * batch.cost};
        total_cost += sampler->strata[i].probability;
    }
    double cumulative = 0;
    for (Stratum *stratum = sampler->strata; stratum < sampler->strata + count; stratum++) {
        stratum->probability = (1 - UNIFORM_FRACTION) * stratum->probability / total_cost +
                               UNIFORM_FRACTION / (double)count;
        stratum->cumulative_probability = cumulative;
        cumulative += stratum->probability;
    }
}

static const Stratum *draw_stratum(const Sampler *sampler, uint64_t draw_index) {
    const double point = ldexp((double)((draw_index + 1) * SPLITMIX_GAMMA), -64);
    const Stratum *stratum = sampler->strata;
    for (size_t count = sampler->stratum_count; count > 1; count -= count / 2)
        if (stratum[count / 2].cumulative_probability <= point)
            stratum += count / 2;
    return stratum;
}

static void record_estimate(Sampler *sampler, const UnitEstimate *estimate, double weight) {
    pthread_mutex_lock(&sampler->sums_lock);
    add_sample(&sampler->core_seconds, estimate->seconds * weight);
    add_sample(&sampler->total, estimate->value * weight);
    add_sample(&sampler->phase_bytes[estimate->phase], estimate->bytes);
    pthread_mutex_unlock(&sampler->sums_lock);
}

static bool draw_samples(Job *base, Worker *worker, uint64_t /*unit*/, Uint128 * /*value*/) {
    Sampler *sampler = (Sampler *)base;
    Job *inner = sampler->inner;
    /* An interval needs two samples, so those are attempted even after `end_time`. */
    while (sampler->draw_count < sampler->max_sample_count &&
           (sampler->draw_count < 2 || get_time() < sampler->end_time)) {
        const uint64_t draw_index = sampler->draw_count++;
        const Stratum *stratum = draw_stratum(sampler, draw_index);
        UnitEstimate estimate;
        if (poll_cancellation(&worker->token))
            return set_cancelled_error(&worker->error);
        if (!inner->operations->estimate_unit(inner, worker, stratum->unit,
                                              get_splitmix64(0, draw_index), &estimate))
            return false;
        record_estimate(sampler, &estimate, stratum->unit_count / stratum->probability);
    }
    return true;
}

static bool check_grace_period(Job *base, Error *error) {
    Sampler *sampler = (Sampler *)base;
    const ProgressReporter *reporter = sampler->reporter;
    sampler->has_expired =
        get_time() - reporter->start_time >
        reporter->time_budget * (1 + GRACE_PERIOD_FRACTION) + GRACE_PERIOD_SECONDS;
    return !sampler->has_expired || set_cancelled_error(error);
}

static const JobOperations sampler_operations = {.get_batch = get_single_unit_batch,
                                                 .compute_batch = compute_units_serially,
                                                 .compute_unit = draw_samples,
                                                 .handle_timer = check_grace_period};

Sampler *create_sampler(Job *job, uint32_t thread_count, ProgressReporter *reporter, Error *error) {
    Sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler) {
        set_memory_error(error);
        return nullptr;
    }
    sampler->sums_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    sampler->inner = job;
    sampler->reporter = reporter;
    sampler->requested_thread_count = thread_count;
    build_strata(sampler);
    /* More threads than cores would not count faster, and would distort the samples' times. */
    const uint64_t unit_count =
        sampler->stratum_count ? min_size(thread_count, count_usable_cpus()) : 0;
    sampler->base = (Job){.operations = &sampler_operations,
                          .unit_count = unit_count,
                          .batch_count = unit_count,
                          .worker_owner = job};
    return sampler;
}

static uint64_t estimate_peak_bytes(const Sampler *sampler) {
    double peak = 0;
    for (size_t phase = 0; phase < MAX_PHASES; phase++)
        peak = fmax(peak, compute_mean(sampler->phase_bytes[phase]));
    return (uint64_t)peak;
}

bool run_sampler(Sampler *sampler, double budget_fraction, uint64_t max_sample_count,
                 nq_projection *projection, uint32_t *thread_count, Error *error) {
    ProgressReporter *reporter = sampler->reporter;
    sampler->end_time = reporter->start_time + budget_fraction * reporter->time_budget;
    sampler->max_sample_count = max_sample_count;
    const uint32_t sampling_thread_count = (uint32_t)max_size(sampler->base.unit_count, 1);
    JobTotals totals;
    Error job_error;
    if (!run_job(&sampler->base, sampling_thread_count, reporter, &totals, &job_error) &&
        !sampler->has_expired) {
        *error = job_error;
        return false;
    }
    *projection = (nq_projection){.bytes = estimate_peak_bytes(sampler),
                                  .samples = sampler->total.count,
                                  .cores = totals.thread_count};
    if (projection->samples >= 2) {
        /* A GPU job's samples are in seconds of one GPU. */
        const uint32_t gpu_count = sampler->inner->gpu_count;
        projection->seconds = compute_interval(sampler->core_seconds,
                                               1.0 / (gpu_count ? gpu_count : totals.thread_count));
        projection->count = compute_interval(sampler->total, 1);
    }
    *thread_count = totals.thread_count == sampling_thread_count ? sampler->requested_thread_count
                                                                 : totals.thread_count;
    return true;
}
