#include "engines/split/cuda/fixtures.h"

#include "engines/random_board.h"
#include "engines/split/cpu/cpu_job.h"
#include "engines/split/fixtures.h"
#include "simd/isa.h"

#include <criterion/criterion.h>

JobOptions make_gpu_options(nq_isa isa, uint32_t thread_count) {
    return (JobOptions){
        .isa = isa, .thread_count = thread_count, .memory_bytes = SIZE_MAX, .uses_gpu = true};
}

CudaJob *create_gpu_test_job(nq_board input, nq_isa isa, uint32_t thread_count) {
    Board board;
    Error error;
    cr_assert(init_board(&board, &input, &error), "%s", error.message);
    const JobOptions options = make_gpu_options(isa, thread_count);
    Job *job = create_cuda_job(&board, nullptr, &options, &error);
    cr_assert_not_null(job, "%s", error.message);
    return (CudaJob *)job;
}

Uint128 expect_cpu_values(CudaJob *job, uint64_t step, bool is_partial) {
    Job *gpu = &job->split.base;
    const Board *board = &job->split.plan.board;
    Error error;
    Job *cpu = create_cpu_job(
        board, &(JobOptions){.isa = detect_best_isa(), .thread_count = 1, .memory_bytes = SIZE_MAX},
        &error);
    cr_assert(cpu && cpu->unit_count == gpu->unit_count);
    Worker *cpu_worker = create_test_worker((CpuJob *)cpu);
    Worker *gpu_worker = calloc(1, gpu->worker_size);
    cr_assert_not_null(gpu_worker);
    Uint128 sum = 0;
    for (uint64_t index = 0; index < gpu->batch_count; index += step) {
        const Batch batch = gpu->operations->get_batch(gpu, index);
        UnitResult results[MAX_CYCLE_LENGTH];
        uint32_t count = 0;
        for (uint32_t i = 0; i < batch.unit_count; i++)
            if (!is_partial || random_below(2) || (!count && i + 1 == batch.unit_count))
                results[count++] = (UnitResult){.unit = batch.first_unit + i};
        cr_assert(gpu->operations->compute_batch(gpu, gpu_worker, results, count), "%s",
                  gpu_worker->error.message);
        for (const UnitResult *result = results; result < results + count; result++) {
            Uint128 expected = 0;
            cr_assert(cpu->operations->compute_unit(cpu, cpu_worker, result->unit, &expected));
            cr_assert(result->value == expected, "n = %u, unit %ju: %ju, expected %ju", board->n,
                      (uintmax_t)result->unit, (uintmax_t)result->value, (uintmax_t)expected);
            sum += expected;
        }
    }
    gpu->operations->destroy_worker(gpu, gpu_worker);
    free(gpu_worker);
    destroy_test_worker((CpuJob *)cpu, cpu_worker);
    destroy_job(cpu);
    return sum;
}

nq_board make_colored_board(uint32_t n, uint32_t even_rows, uint32_t even_columns,
                            uint32_t free_rows) {
    nq_board board = {.n = n};
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0; column < n; column++) {
            const bool is_even = (row + column) % 2 == 0;
            const bool has_row = free_rows >> row & 1 || (even_rows >> row & 1) == is_even;
            board.blocked[row] |= (uint32_t)!(has_row && (even_columns >> column & 1) == is_even)
                                  << column;
        }
    return board;
}
