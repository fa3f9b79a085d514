#include "api/journals.h"

#include "api/options.h"

bool load_call_journals(Call *call, const char *const *paths, size_t path_count,
                        UnitResults *results) {
    if (!REQUIRE_ARGUMENT(call, paths))
        return false;
    for (size_t i = 0; i < path_count; i++)
        if (!paths[i])
            return set_error(&call->error, NQ_BAD_INPUT, "paths[%zu] is nullptr", i);
    resolve_memory_limit(call);
    return load_journals(results, paths, path_count, call->options.memory_bytes, &call->reporter,
                         &call->error);
}

bool sum_modelled_costs(Call *call, const UnitResults *results, ModelledCosts *costs) {
    const Job *job = results->job;
    *costs = (ModelledCosts){};
    for (uint64_t index = 0; index < job->batch_count; index++) {
        if (!poll_progress(&call->reporter, &call->error))
            return false;
        const Batch batch = job->operations->get_batch(job, index);
        for (uint32_t i = 0; i < batch.unit_count; i++)
            *(has_unit_result(results, batch.first_unit + i) ? &costs->recorded
                                                             : &costs->missing) +=
                batch.cost / batch.unit_count;
    }
    return true;
}
