#include "engines/split/split_job.h"

#include "engines/split/plan/shards.h"
#include "engines/split/scalar_count.h"

static_assert(MAX_SELECTIONS <= AUDIT_TASKS_PER_UNIT);

void assign_split_shards(const Job *job, uint32_t shard_count, ShardVisitor visit, void *context) {
    assign_plan_shards(&((const SplitJob *)job)->plan, shard_count, visit, context);
}

bool recount_split_unit(Job *job, Worker *worker, uint64_t unit_index, uint32_t task_index,
                        Uint128 *value) {
    const SplitPlan *plan = &((const SplitJob *)job)->plan;
    const SplitUnit unit = get_split_unit(plan, unit_index);
    return task_index >= unit.selection_count ||
           recount_selection(plan, &unit, get_column_selection(plan, &unit, task_index), value,
                             worker) ||
           set_kernel_error(worker);
}

double get_split_recount_cost(const Job *job, uint64_t unit_index, uint32_t task_index) {
    const SplitPlan *plan = &((const SplitJob *)job)->plan;
    const SplitUnit unit = get_split_unit(plan, unit_index);
    if (task_index >= unit.selection_count || !get_column_selection(plan, &unit, task_index).weight)
        return 0;
    return estimate_recount_cost(plan, &unit);
}

size_t get_split_recount_bytes(const Job *job, uint64_t unit_index) {
    const SplitUnit unit = get_split_unit(&((const SplitJob *)job)->plan, unit_index);
    return get_scalar_counter_bytes(&unit);
}
