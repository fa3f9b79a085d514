/* A job stays within its memory limit, and its units keep their values. */
#include "engines/split/fixtures.h"
#include "simd/isa.h"

#include <criterion/criterion.h>

constexpr size_t MIB = 1 << 20;

static CpuJob *create_limited_job(uint32_t n, size_t memory_bytes, Error *error) {
    const Board board = make_empty_board(n);
    return (CpuJob *)create_cpu_job(
        &board,
        &(JobOptions){.isa = detect_best_isa(), .thread_count = 1, .memory_bytes = memory_bytes},
        error);
}

/* Sums two consecutive units from each of `run_count` parts of the job. */
static Uint128 sum_within_limit(uint32_t n, size_t memory_bytes, uint32_t run_count) {
    const int64_t initial_bytes = get_thread_array_bytes();
    Error error;
    CpuJob *job = create_limited_job(n, memory_bytes, &error);
    cr_assert_not_null(job, "%s", error.message);
    Job *base = &job->split.base;
    Worker *worker = create_test_worker(job);
    Uint128 sum = 0;
    for (uint64_t i = 0; i < 2 * (uint64_t)run_count; i++) {
        const uint64_t unit = base->unit_count * (i / 2) / run_count + i % 2;
        cr_assert(base->operations->compute_unit(base, worker, unit, &sum));
        const int64_t bytes = get_thread_array_bytes() - initial_bytes;
        cr_expect_leq((size_t)bytes, memory_bytes, "n = %u, unit %ju: %jd bytes", n,
                      (uintmax_t)unit, (intmax_t)bytes);
    }
    destroy_test_worker(job, worker);
    destroy_test_job(job);
    return sum;
}

static void expect_same_sums(uint32_t n, size_t min_bytes, uint32_t run_count) {
    const Uint128 expected = sum_within_limit(n, 256 * MIB, run_count);
    for (size_t limit = min_bytes; limit <= 4 * min_bytes; limit *= 2)
        cr_expect(sum_within_limit(n, limit, run_count) == expected, "n = %u, %zu bytes", n, limit);
}

Test(split_memory, a_low_limit_is_kept_and_changes_no_value) {
    expect_same_sums(20, 6 * MIB, 6);
    expect_same_sums(21, 7 * MIB, 6);
}

Test(slow_split_memory, a_low_limit_is_kept_on_larger_boards) {
    expect_same_sums(23, 12 * MIB, 6);
    expect_same_sums(24, 14 * MIB, 3);
}

Test(split_memory, a_job_that_cannot_fit_is_refused_at_its_creation) {
    Error error;
    cr_expect_null(create_limited_job(26, 4 * MIB, &error));
    cr_expect_eq(error.status, NQ_NO_MEMORY);
    cr_expect(strstr(error.message, "MiB on 1 thread"), "%s", error.message);
}
