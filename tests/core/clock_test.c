/* In these mocks the wall clock steps back an hour at each reading. LLVM's omp_get_wtime follows
 * it. */
#include "nqueens.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <stdatomic.h>
#include <time.h>

int get_real_time(clockid_t clock, struct timespec *time) __asm__("__real_clock_gettime");
int get_mock_time(clockid_t clock, struct timespec *time) __asm__("__wrap_clock_gettime");
double get_mock_openmp_time() __asm__("__wrap_omp_get_wtime");

constexpr time_t STEP_SECONDS = 3600;

static atomic_bool is_stepping_back;
static _Atomic time_t step_count;

int get_mock_time(clockid_t clock, struct timespec *time) {
    const int status = get_real_time(clock, time);
    if (is_stepping_back && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE))
        time->tv_sec -= ++step_count * STEP_SECONDS;
    return status;
}

double get_mock_openmp_time() {
    struct timespec time;
    get_mock_time(CLOCK_REALTIME, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void start_stepping_back() {
    enter_temp_directory();
    is_stepping_back = true;
}

TestSuite(clock, .init = start_stepping_back, .fini = remove_temp_directory, .timeout = 60);

Test(clock, a_step_back_corrupts_no_record) {
    const char *const paths[] = {"j"};
    nq_result result;
    cr_assert_eq(nq_count(&(nq_board){.n = 12}, &(nq_options){.journal = *paths}, &result), NQ_OK);
    cr_expect_gt(result.seconds, 0);
    nq_merged merged;
    cr_expect_eq(nq_merge(paths, 1, nullptr, &merged, &result), NQ_OK, "%s", result.message);
    cr_expect_lt(merged.core_seconds, STEP_SECONDS);
}

static bool request_cancellation(const nq_progress * /*progress*/, void * /*context*/) {
    return false;
}

Test(clock, a_step_back_delays_no_cancellation) {
    const nq_options options = {.progress = request_cancellation};
    cr_expect_eq(nq_count(&(nq_board){.n = 24}, &options, &(nq_result){}), NQ_CANCELLED);
}
