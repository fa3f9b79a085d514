#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

static const nq_board board = {.n = 8, .queens = {1}};
static nq_result result;

Test(api_bench, fills_each_timing) {
    nq_timing timings[] = {{.threads = 3}, {.threads = 1}};
    const nq_options options = {.engine = NQ_ENGINE_BITMASK};
    cr_assert_eq(nq_bench(&board, 4, &options, timings, 2, &result), NQ_OK);
    cr_expect(result.count.low == 4 && result.engine == NQ_ENGINE_BITMASK);
    cr_expect(timings[0].threads == 3 && timings[0].runs == 4 && timings[0].seconds > 0);
    cr_expect_float_eq(timings[0].speedup, timings[1].seconds / timings[0].seconds, 1e-9);
    cr_expect_float_eq(timings[0].efficiency, timings[0].speedup / 3, 1e-9);
    cr_expect(timings[1].threads == 1 && timings[1].speedup == 1);
}

Test(api_bench, selects_the_run_count) {
    nq_timing timing = {.threads = 1};
    cr_assert_eq(nq_bench(&board, 0, nullptr, &timing, 1, &result), NQ_OK);
    cr_expect(timing.runs >= 3 && timing.runs <= 99, "%u runs", timing.runs);
}

static void expect_bad_input(nq_status status, const char *cause) {
    cr_expect(status == NQ_BAD_INPUT && strstr(result.message, cause), "%s", result.message);
}

Test(api_bench, bad_input) {
    nq_timing timings[] = {{.threads = 1}, {.threads = 0}};
    expect_bad_input(nq_bench(&board, 1, nullptr, timings, 0, &result), "count is 0");
    expect_bad_input(nq_bench(&board, 1, nullptr, timings, 2, &result), "timings[1].threads is 0");
    expect_bad_input(nq_bench(&board, NQ_MAX_REPEAT + 1, nullptr, timings, 1, &result), "repeat");
    expect_bad_input(nq_bench(&board, 1, &(nq_options){.shards = 2}, timings, 1, &result), "shard");
    expect_bad_input(nq_bench(&(nq_board){.n = 33}, 1, nullptr, timings, 1, &result), "33");
}

static bool cancel_call(const nq_progress *progress, void *fraction) {
    *(double *)fraction = progress->fraction;
    return false;
}

Test(api_bench, the_progress_callback_cancels_a_run) {
    double fraction = -1;
    const nq_options options = {
        .engine = NQ_ENGINE_BITMASK, .progress = cancel_call, .context = &fraction};
    cr_expect_eq(
        nq_bench(&(nq_board){.n = 32}, 0, &options, &(nq_timing){.threads = 2}, 1, &result),
        NQ_CANCELLED);
    cr_expect(fraction >= 0 && fraction < 0.01, "%g", fraction);
}
