/* The split engine's job on the CPU. */
#ifndef NQ_SPLIT_CPU_CPU_JOB_H
#define NQ_SPLIT_CPU_CPU_JOB_H

#include "engines/split/cpu/list_cache.h"
#include "engines/split/split_job.h"

typedef struct {
    SplitJob split;
    SplitContext context;
    ListCache cache;
    uint32_t thread_count;
} CpuJob;

/* See Engine.create_job. The result is a CpuJob. */
Job *create_cpu_job(const Board *board, const JobOptions *options, Error *error);

/* The same, with the choice of SplitPlan.uses_row_symmetry left to the caller. */
Job *create_cpu_job_with_symmetry(const Board *board, bool allows_row_symmetry,
                                  const JobOptions *options, Error *error);

#endif
