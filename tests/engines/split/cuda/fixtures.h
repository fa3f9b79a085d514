/* What the tests of the GPU back end share. They run on tests/emulator, or on any real driver. */
#ifndef NQ_TESTS_ENGINES_SPLIT_CUDA_FIXTURES_H
#define NQ_TESTS_ENGINES_SPLIT_CUDA_FIXTURES_H

#include "engines/split/cuda/cuda_job.h"

JobOptions make_gpu_options(nq_isa isa, uint32_t thread_count);

/* The job's context may be edited before any unit is computed. */
CudaJob *create_gpu_test_job(nq_board input, nq_isa isa, uint32_t thread_count);

/* Computes every `step`-th batch, with a random subset of its units if `is_partial`, and compares
 * each value with the CPU's. Returns their sum. */
Uint128 expect_cpu_values(CudaJob *job, uint64_t step, bool is_partial);

/* A board whose even color fills exactly these rows and columns, apart from `free_rows`. */
nq_board make_colored_board(uint32_t n, uint32_t even_rows, uint32_t even_columns,
                            uint32_t free_rows);

#endif
