#include "engines/engine.h"
#include "estimate/sampler.h"
#include "simd/isa.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

/* With a fixed `sample_count` on one thread, the projected count does not depend on the clock. */
static void expect_projected_count(uint32_t n, uint64_t sample_count, double total,
                                   double max_relative_error) {
    const Board board = make_empty_board(n);
    const nq_options options = {};
    ProgressReporter reporter;
    init_progress_reporter(&reporter, &options);
    reporter.time_budget = NQ_MAX_ESTIMATE_SECONDS;
    Error error;
    Job *job = split_engine.create_job(
        &board,
        &(JobOptions){.isa = detect_best_isa(), .thread_count = 1, .memory_bytes = SIZE_MAX},
        &error);
    Sampler *sampler = job ? create_sampler(job, 1, &reporter, &error) : nullptr;
    cr_assert_not_null(sampler, "%s", error.message);
    nq_projection projection;
    uint32_t thread_count;
    cr_assert(run_sampler(sampler, 1, sample_count, &projection, &thread_count, &error));
    free(sampler);
    destroy_job(job);
    cr_expect_eq(projection.samples, sample_count);
    /* Twice the confidence interval, since any change of tuning draws other samples. */
    const nq_interval count = projection.count;
    cr_expect(fabs(count.value - total) < 2 * count.error &&
                  count.error < max_relative_error * total,
              "n = %u: %g +/- %g", n, count.value, count.error);
}

Test(sampler, the_interval_contains_the_count) {
    expect_projected_count(14, 10000, 365596, 0.05);
    expect_projected_count(17, 5000, 95815104, 0.08);
    expect_projected_count(20, 1000, 39029188884, 0.2);
}

/* These have more units than MAX_STRATA, or units of several tiles. */
Test(slow_sampler, the_interval_contains_the_count_of_a_large_board) {
    expect_projected_count(25, 150, 2207893435808352, 1);
    expect_projected_count(26, 60, 22317699616364044.0, 1.5);
}
