#include "engines/split/fixtures.h"

#include "engines/random_board.h"
#include "scheduler/scheduler.h"

#include <criterion/criterion.h>

JoinConfig make_random_join_config(uint32_t probe_queen_count, bool is_filtered, bool is_sparse) {
    is_sparse &= probe_queen_count >= 2;
    const uint32_t min_table_count =
        (uint32_t)max_size(divide_ceil(probe_queen_count, MAX_TABLE_COLUMNS), is_sparse ? 2 : 1);
    const uint32_t max_table_count =
        (uint32_t)max_size(min_size(probe_queen_count, MAX_TABLES), min_table_count);
    JoinConfig config = {.table_count =
                             min_table_count + random_below(max_table_count - min_table_count + 1),
                         .is_sparse = is_sparse,
                         .max_sample_count = 1 + random_below(8),
                         .slice_multiple = 1 + random_below(2),
                         .min_group_slices = 1 + random_below(3),
                         .group_cost = (float)random_below(50) / 100};
    for (uint32_t diagonal = 0; is_filtered && diagonal < DIAGONAL_COUNT; diagonal++) {
        /* A shifted probe list has no counterpart of the two outermost diagonals. */
        if (diagonal == 0 || diagonal == DIAGONAL_COUNT - 1 || random_below(4) == 0)
            continue;
        config.filter_mask |= UINT64_C(1) << diagonal;
        config.gains[diagonal] = (float)(1 + random_below(100)) / 100;
    }
    return config;
}

CpuJob *create_test_job(nq_board input, nq_isa isa, uint32_t thread_count) {
    Board board;
    Error error;
    cr_assert(init_board(&board, &input, &error), "%s", error.message);
    Job *job = create_cpu_job_with_symmetry(
        &board, true,
        &(JobOptions){.isa = isa, .thread_count = thread_count, .memory_bytes = SIZE_MAX}, &error);
    cr_assert_not_null(job, "%s", error.message);
    return (CpuJob *)job;
}

void destroy_test_job(CpuJob *job) { destroy_job(&job->split.base); }

Worker *create_test_worker(CpuJob *job) {
    Job *base = &job->split.base;
    Worker *worker = calloc(1, base->worker_size);
    cr_assert(worker &&
              (!base->operations->init_worker || base->operations->init_worker(base, worker)));
    return worker;
}

void destroy_test_worker(CpuJob *job, Worker *worker) {
    job->split.base.operations->destroy_worker(&job->split.base, worker);
    free(worker);
}

Uint128 *compute_unit_values(CpuJob *job) {
    Job *base = &job->split.base;
    Uint128 *values = calloc(base->unit_count + 1, sizeof *values);
    Worker *worker = create_test_worker(job);
    bool succeeded = values != nullptr;
    for (uint64_t unit = 0; succeeded && unit < base->unit_count; unit++) {
        UnitResult result = {.unit = unit};
        succeeded = base->operations->compute_batch(base, worker, &result, 1);
        values[unit] = result.value;
    }
    cr_assert(succeeded, "%s", worker->error.message);
    destroy_test_worker(job, worker);
    return values;
}

Uint128 run_and_sum_job(CpuJob *job, uint32_t thread_count) {
    const nq_options options = {};
    ProgressReporter reporter;
    init_progress_reporter(&reporter, &options);
    JobTotals totals;
    Error error;
    cr_assert(run_job(&job->split.base, thread_count, &reporter, &totals, &error), "%s",
              error.message);
    destroy_test_job(job);
    return totals.sum;
}
