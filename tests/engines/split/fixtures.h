/* What the tests of the split engine share. The tests seed random(). */
#ifndef NQ_TESTS_ENGINES_SPLIT_FIXTURES_H
#define NQ_TESTS_ENGINES_SPLIT_FIXTURES_H

#include "engines/split/cpu/cpu_job.h"

/* Any configuration that is valid for a probe list of `probe_queen_count` queens. */
JoinConfig make_random_join_config(uint32_t probe_queen_count, bool is_filtered, bool is_sparse);

/* The job uses row symmetry at any size. Its context may be edited before any unit is computed. */
CpuJob *create_test_job(nq_board input, nq_isa isa, uint32_t thread_count);
void destroy_test_job(CpuJob *job);

/* For calling the job's operations on this thread. Its token is never cancelled. */
Worker *create_test_worker(CpuJob *job);
void destroy_test_worker(CpuJob *job, Worker *worker);

/* Computes every unit on this thread. The caller frees the values. */
Uint128 *compute_unit_values(CpuJob *job);

/* Runs `job` through the scheduler, and destroys it. */
Uint128 run_and_sum_job(CpuJob *job, uint32_t thread_count);

#endif
