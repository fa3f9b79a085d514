/* Fault injection, for failures that no input can cause. The linker redirects every call of
 * nq_count in the test program to count_with_fault. */
#include "cli/run.h"
#include "core/known_counts.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

nq_status call_real_count(const nq_board *board, const nq_options *options,
                          nq_result *result) __asm__("__real_nq_count");
nq_status count_with_fault(const nq_board *board, const nq_options *options,
                           nq_result *result) __asm__("__wrap_nq_count");

constexpr uint32_t FAULTY_N = 8;

static nq_status (*inject_fault)(nq_result *result);

nq_status count_with_fault(const nq_board *board, const nq_options *options, nq_result *result) {
    const nq_status status = call_real_count(board, options, result);
    return inject_fault && board->n == FAULTY_N && result->engine == NQ_ENGINE_SPLIT
               ? inject_fault(result)
               : status;
}

static nq_status inject_undetected_wrong_count(nq_result *result) {
    result->count.low++;
    return NQ_OK;
}

static nq_status inject_detected_wrong_count(nq_result *result) {
    result->count.low++;
    Error error = {};
    check_known_count(FAULTY_N, from_public_uint128(result->count), &error);
    memcpy(result->message, error.message, NQ_MESSAGE_SIZE);
    return error.status;
}

static nq_status inject_late_signal(nq_result * /*result*/) {
    kill(getpid(), SIGINT);
    return NQ_OK;
}

static nq_status inject_signal_and_write_error(nq_result *result) {
    inject_late_signal(result);
    strcpy(result->message, "cannot write journal");
    return NQ_IO_ERROR;
}

Test(faults, a_signal_does_not_hide_a_write_error) {
    inject_fault = inject_signal_and_write_error;
    expect_error(run_linked(ARGUMENTS("8", "--engine", "split", "-t1")), -SIGINT,
                 "cannot write journal");
}

Test(faults, a_count_that_differs_from_the_published_one_is_not_printed) {
    inject_fault = inject_detected_wrong_count;
    expect_error(run_linked(ARGUMENTS("8", "--engine", "split")), 3,
                 "counted 93, but 92 is published");
}

Test(faults, check_finds_engines_that_disagree) {
    inject_fault = inject_undetected_wrong_count;
    expect_error(run_linked(ARGUMENTS("8", "--engine", "split", "--check")), 3,
                 "split counted 93, but reference counted 92");
}

Test(faults, bench_prints_no_row_for_a_wrong_count) {
    inject_fault = inject_detected_wrong_count;
    expect_error(run_linked(ARGUMENTS("bench", "8", "--engine", "split", "-t1")), 3,
                 "counted 93, but 92 is published");
}

static nq_status inject_increasing_count(nq_result *result) {
    static uint64_t call_count;
    result->count.low += call_count++;
    return NQ_OK;
}

Test(faults, bench_compares_its_runs) {
    inject_fault = inject_increasing_count;
    expect_error(run_linked(ARGUMENTS("bench", "8", "--engine", "split", "-t1")), 3,
                 "one run counted 92, but the next 93");
}

/* Three rounds of two threads and then one. */
static nq_status inject_fixed_seconds(nq_result *result) {
    static const double seconds[] = {1, 3, 4, 2, 2, 9};
    static size_t call_count;
    result->seconds = seconds[call_count++];
    return NQ_OK;
}

Test(faults, bench_interleaves_its_runs_and_reports_medians) {
    inject_fault = inject_fixed_seconds;
    const ProcessResult result = run_linked(ARGUMENTS("bench", "8", "--engine", "split", "--isa",
                                                      "portable", "-t2", "--repeat", "3", "--csv"));
    cr_expect_str_eq(result.out,
                     "n,count,engine,isa,threads,seconds,runs,spread,speedup,efficiency\n"
                     "8,92,split,portable,2,2.000000,3,0.750000,1.500000,0.750000\n");
}

static void expect_one_failed_cell(const char *cause) {
    const ProcessResult result = run_linked(ARGUMENTS("verify", "7..9", "--isa", "portable"));
    cr_expect_eq(result.status, 3);
    cr_expect(strstr(result.out, " 8    passed    passed    passed    FAILED\n"
                                 " 9    passed    passed    passed    passed\n"
                                 "11 passed, 1 failed, 0 skipped\n"),
              "%s", result.out);
    cr_expect(strstr(result.err, cause), "%s", result.err);
}

Test(faults, verify_compares_a_cell_with_the_published_count) {
    inject_fault = inject_detected_wrong_count;
    expect_one_failed_cell("split, portable: n = 8: counted 93, but 92 is published");
}

Test(faults, verify_compares_a_cell_with_the_reference_engine) {
    inject_fault = inject_undetected_wrong_count;
    expect_one_failed_cell("counted 93, but an earlier column has 92");
}

Test(faults, a_signal_after_the_last_callback_terminates_the_range) {
    inject_fault = inject_late_signal;
    const ProcessResult result = run_linked(ARGUMENTS("7..9", "--engine", "split", "-t1"));
    cr_expect_eq(result.status, -SIGINT);
    cr_expect_str_eq(result.out, "7 40\n");
}
