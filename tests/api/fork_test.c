/* As with Python's multiprocessing. `make check-clang` covers LLVM's OpenMP runtime. */
#include "nqueens.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(fork, .init = enter_temp_directory, .fini = remove_temp_directory, .timeout = 120);

constexpr uint32_t CHILD_TIMEOUT_SECONDS = 30;

/* Uses every lock of the library, on several threads. */
static bool are_results_correct() {
    nq_options options = {.threads = 3};
    nq_result result;
    for (options.engine = NQ_ENGINE_SPLIT; options.engine <= NQ_ENGINE_BITBOARD; options.engine++)
        if (nq_count(&(nq_board){.n = 12}, &options, &result) != NQ_OK || result.count.low != 14200)
            return false;
    options.engine = NQ_ENGINE_AUTO;
    const char *const paths[] = {"fixtures/complete.log"};
    return nq_audit(paths, 1, 0, 0, &options, &(nq_audited){}, &result) == NQ_OK &&
           nq_estimate(14, 600, &options, &(nq_projection){}, &result) == NQ_OK;
}

/* Counts in a child, and in its descendants down to `depth`. */
static bool are_child_results_correct(uint32_t depth) {
    const pid_t pid = fork();
    if (pid == 0) {
        alarm(CHILD_TIMEOUT_SECONDS);
        const bool is_correct =
            are_results_correct() && (depth == 1 || are_child_results_correct(depth - 1));
        _exit(is_correct ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status;
    return pid > 0 && waitpid(pid, &status, 0) == pid && status == 0;
}

Test(fork, both_processes_count_after_a_parallel_count) {
    for (int round = 0; round < 2; round++) {
        cr_assert(are_results_correct());
        cr_assert(are_child_results_correct(2));
    }
}

static atomic_bool is_counting;
static atomic_bool is_cancel_requested;

static bool continue_until_cancelled(const nq_progress * /*progress*/, void * /*context*/) {
    is_counting = true;
    return !is_cancel_requested;
}

static void *run_long_count(void *status) {
    const nq_options options = {.threads = 2, .progress = continue_until_cancelled, .journal = "j"};
    *(nq_status *)status = nq_count(&(nq_board){.n = 23}, &options, &(nq_result){});
    return nullptr;
}

static pthread_t start_long_count(nq_status *status) {
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, nullptr, run_long_count, status), 0);
    while (!is_counting)
        usleep(1000);
    return thread;
}

static void cancel_long_count(pthread_t thread, const nq_status *status) {
    is_cancel_requested = true;
    cr_assert_eq(pthread_join(thread, nullptr), 0);
    cr_expect_eq(*status, NQ_CANCELLED);
}

Test(fork, does_not_wait_for_the_count_of_another_thread) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("the child may inherit a locked allocator from the sanitizer");
#endif
    nq_status status;
    const pthread_t thread = start_long_count(&status);
    cr_expect(are_results_correct());
    cr_expect(are_child_results_correct(1));
    cancel_long_count(thread, &status);
}

Test(fork, a_child_does_not_keep_the_journal_locked) {
    nq_status status;
    const pthread_t thread = start_long_count(&status);
    const pid_t pid = fork();
    if (pid == 0)
        _exit((int)sleep(CHILD_TIMEOUT_SECONDS));
    cr_assert_gt(pid, 0);
    cancel_long_count(thread, &status);
    run_long_count(&status);
    cr_expect_eq(status, NQ_CANCELLED);
    kill(pid, SIGKILL);
    waitpid(pid, nullptr, 0);
}
