/* The part of a job that every back end of the split engine shares: the plan, and the operations
 * that need nothing else. */
#ifndef NQ_SPLIT_SPLIT_JOB_H
#define NQ_SPLIT_SPLIT_JOB_H

#include "engines/job.h"
#include "engines/split/plan/plan.h"

/* The first member of a back end's job type. */
typedef struct {
    Job base;
    SplitPlan plan;
} SplitJob;

/* JobOperations for a SplitJob. An audit task is one column selection. */
void assign_split_shards(const Job *job, uint32_t shard_count, ShardVisitor visit, void *context);
bool recount_split_unit(Job *job, Worker *worker, uint64_t unit_index, uint32_t task_index,
                        Uint128 *value);
double get_split_recount_cost(const Job *job, uint64_t unit_index, uint32_t task_index);
size_t get_split_recount_bytes(const Job *job, uint64_t unit_index);

#endif
