/* Times vary with the machine's load, so only their form is tested. */
#include "nqueens.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static nq_projection run_estimate(uint32_t n, double seconds, nq_options options,
                                  nq_result *result) {
    nq_projection projection;
    cr_assert_eq(nq_estimate(n, seconds, &options, &projection, result), NQ_OK, "%s",
                 result->message);
    return projection;
}

Test(estimate, counts_exactly_if_the_count_fits_in_the_budget) {
    static const uint64_t totals[] = {1,  1,   0,   0,    2,     10,    4,      40,
                                      92, 352, 724, 2680, 14200, 73712, 365596, 2279184};
    for (uint32_t n = 0; n < sizeof totals / sizeof *totals; n++) {
        nq_result result;
        const nq_projection projection = run_estimate(n, 600, (nq_options){}, &result);
        cr_expect(projection.exact && !projection.rough && result.published, "n = %u", n);
        cr_expect_eq(result.count.low, totals[n]);
        cr_expect(projection.count.value == (double)totals[n] && projection.count.error == 0);
    }
}

Test(estimate, samples_if_the_count_exceeds_the_budget) {
    nq_result result;
    const nq_projection projection = run_estimate(22, 0.5, (nq_options){.threads = 3}, &result);
    cr_expect(!projection.exact && result.count.low == 0 && result.threads == 3);
    cr_expect(projection.samples >= 2 && projection.count.value > 0 && projection.count.error > 0);
    cr_expect(projection.seconds.value > 0.5 && projection.seconds.error > 0);
    cr_expect(projection.bytes > 1 << 20 && projection.bytes < 1 << 30);
    cr_expect_eq(projection.rough, *result.message != 0);
}

Test(estimate, projects_core_time_and_shards_of_an_hour) {
    nq_result result;
    const nq_projection projection = run_estimate(25, 2, (nq_options){.threads = 2}, &result);
    cr_expect(projection.cores >= 1 && projection.cores <= 2);
    cr_expect_eq(projection.core_seconds.value, projection.seconds.value * projection.cores);
    cr_expect_float_eq(projection.shards, fmax(projection.seconds.value / 3600, 1), 0.5);
}

Test(estimate, reports_an_insufficient_budget, .timeout = 60) {
    nq_projection projection;
    nq_result result;
    const nq_status status = nq_estimate(30, 0.01, nullptr, &projection, &result);
    cr_expect(status == NQ_BAD_INPUT || (status == NQ_OK && projection.rough));
    cr_expect(strstr(result.message, "allow"), "%s", result.message);
}

static bool save_report_and_cancel(const nq_progress *progress, void *report) {
    *(nq_progress *)report = *progress;
    return false;
}

Test(estimate, reports_progress_by_the_budget_and_can_be_cancelled, .timeout = 60) {
    nq_progress report = {};
    nq_projection projection;
    nq_result result;
    const nq_options options = {.progress = save_report_and_cancel, .context = &report};
    cr_expect_eq(nq_estimate(27, 1000, &options, &projection, &result), NQ_CANCELLED);
    cr_expect_float_eq(report.seconds + report.seconds_left, 1000, 0.01);
    cr_expect_eq(projection.samples, 0);
}

Test(estimate, rejects_invalid_input) {
    nq_projection projection;
    nq_result result;
    const double invalid_budgets[] = {0, -1, NAN, INFINITY, NQ_MAX_ESTIMATE_SECONDS + 1};
    for (size_t i = 0; i < sizeof invalid_budgets / sizeof *invalid_budgets; i++)
        cr_expect_eq(nq_estimate(20, invalid_budgets[i], nullptr, &projection, &result),
                     NQ_BAD_INPUT);
    cr_expect_eq(nq_estimate(NQ_MAX_N + 1, 1, nullptr, &projection, &result), NQ_BAD_INPUT);
    const nq_options bitboard = {.engine = NQ_ENGINE_BITBOARD};
    cr_expect_eq(nq_estimate(20, 1, &bitboard, &projection, &result), NQ_BAD_INPUT);
}
