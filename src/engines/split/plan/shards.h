/* Assigns the units of a plan to shards, by the rule in docs/journal-format.md. */
#ifndef NQ_SPLIT_PLAN_SHARDS_H
#define NQ_SPLIT_PLAN_SHARDS_H

#include "engines/job.h"
#include "engines/split/plan/plan.h"

/* See JobOperations.assign_shards. */
void assign_plan_shards(const SplitPlan *plan, uint32_t shard_count, ShardVisitor visit,
                        void *context);

#endif
