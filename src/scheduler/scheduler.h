/* The library's only OpenMP parallel region: a work queue over the batches of a job. */
#ifndef NQ_SCHEDULER_SCHEDULER_H
#define NQ_SCHEDULER_SCHEDULER_H

#include "engines/job.h"
#include "scheduler/progress.h"

typedef struct {
    Uint128 sum;           /* of the units' values; 0 after a failure */
    uint32_t thread_count; /* that OpenMP provided */
} JobTotals;

/* Computes every unit of `job` on up to thread_count >= 1 threads. Fails with the first error of a
 * worker, of the job's handle_timer or of the reporter. Sets `totals` either way. */
bool run_job(Job *job, uint32_t thread_count, ProgressReporter *reporter, JobTotals *totals,
             Error *error);

#endif
