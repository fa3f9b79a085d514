/* Projects the total, time and memory of a job from random samples of its units. */
#ifndef NQ_ESTIMATE_SAMPLER_H
#define NQ_ESTIMATE_SAMPLER_H

#include "engines/job.h"
#include "scheduler/progress.h"

typedef struct Sampler Sampler;

/* `job` implements estimate_unit, and was created for `thread_count` threads. Sampling ends when
 * reporter->time_budget is spent. Both must outlive the sampler, which the caller frees with free.
 */
Sampler *create_sampler(Job *job, uint32_t thread_count, ProgressReporter *reporter, Error *error);

/* Samples until `budget_fraction` of the time budget is spent, or the sampler has
 * `max_sample_count` samples in total. Then projects from all of them, if there are at least 2, a
 * count on `*thread_count` threads. Fails as run_job does. */
bool run_sampler(Sampler *sampler, double budget_fraction, uint64_t max_sample_count,
                 nq_projection *projection, uint32_t *thread_count, Error *error);

#endif
