/* The thread count and the memory limit of a call. */
#include "core/resource_limits.h"
#include "nqueens.h"

#include <criterion/criterion.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

ResourceLimits read_real_limits(const char *directory) __asm__("__real_read_resource_limits");
ResourceLimits read_mock_limits(const char *directory) __asm__("__wrap_read_resource_limits");

constexpr int CPU_COUNT = 16;
constexpr size_t MIB = 1 << 20;

static ResourceLimits mock_limits; /* zeroed for the real ones */
static uint32_t mock_read_count;

ResourceLimits read_mock_limits(const char *directory) {
    if (!mock_limits.cpu_count)
        return read_real_limits(directory);
    mock_read_count++;
    return mock_limits;
}

static void mock_large_machine() {
    unsetenv("OMP_NUM_THREADS");
    omp_set_num_threads(CPU_COUNT);
    mock_limits = (ResourceLimits){.cpu_count = SIZE_MAX, .memory_bytes = SIZE_MAX};
}

TestSuite(resources, .init = mock_large_machine, .timeout = 120);

/* Returns the number of threads that ran. */
static uint32_t count_bitboard(nq_options options) {
    options.engine = NQ_ENGINE_BITBOARD;
    nq_result result;
    cr_assert_eq(nq_count(&(nq_board){.n = 15}, &options, &result), NQ_OK, "%s", result.message);
    cr_expect_eq(result.count.low, 2279184);
    return result.threads;
}

static void expect_refusal(nq_status status, const nq_result *result) {
    cr_expect(status == NQ_NO_MEMORY && strstr(result->message, "this needs"), "status %d: %s",
              status, result->message);
}

Test(resources, the_cpu_quota_limits_only_the_default_thread_count) {
    cr_expect_eq(count_bitboard((nq_options){}), CPU_COUNT);
    mock_limits.cpu_count = 3;
    cr_expect_eq(count_bitboard((nq_options){}), 3);
    cr_expect_eq(count_bitboard((nq_options){.threads = 5}), 5);
    setenv("OMP_NUM_THREADS", "16", true);
    cr_expect_eq(count_bitboard((nq_options){}), CPU_COUNT);
}

Test(resources, a_short_count_does_not_read_the_limits) {
    nq_result result;
    cr_assert_eq(nq_count(&(nq_board){.n = 8}, nullptr, &result), NQ_OK);
    cr_expect(mock_read_count == 0 && result.threads == 1);
}

Test(resources, the_default_thread_count_fits_in_memory) {
    const uint32_t thread_count = count_bitboard((nq_options){.memory_bytes = 2 * MIB});
    cr_expect(thread_count > 1 && thread_count < CPU_COUNT, "%u threads", thread_count);
    mock_limits.memory_bytes = 2 * MIB;
    cr_expect_leq(count_bitboard((nq_options){}), thread_count);
    cr_expect_eq(count_bitboard((nq_options){.memory_bytes = 100 * MIB}), CPU_COUNT);
}

Test(resources, a_count_that_does_not_fit_is_refused) {
    const nq_board board = {.n = 32};
    nq_options options = {.engine = NQ_ENGINE_BITBOARD, .memory_bytes = MIB};
    nq_result result;
    expect_refusal(nq_count(&board, &options, &result), &result);
    options.threads = 1000;
    options.memory_bytes = 100 * MIB;
    expect_refusal(nq_count(&board, &options, &result), &result);
}

static bool accept_solution(const uint8_t * /*columns*/, uint32_t /*n*/, void * /*context*/) {
    return true;
}

Test(resources, a_list_fits_in_memory_or_is_refused) {
    const nq_board board = {.n = 15};
    nq_options options = {.memory_bytes = 3 * MIB};
    nq_result result;
    cr_expect_eq(nq_list(&board, false, accept_solution, &options, &result), NQ_OK);
    cr_expect(result.count.low == 2279184 && result.threads == 2, "%u threads", result.threads);
    options.threads = 8;
    expect_refusal(nq_list(&board, false, accept_solution, &options, &result), &result);
}
