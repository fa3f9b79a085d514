#include "api/summary.h"

#include "api/journals.h"
#include "core/bits.h"

typedef struct {
    const UnitResults *results;
    nq_merged *merged;
} MissingShardScan;

static void mark_missing_shard(uint64_t unit, uint32_t shard_index, void *context) {
    const MissingShardScan *scan = context;
    if (!has_unit_result(scan->results, unit))
        scan->merged->unfinished[shard_index / 64] |= UINT64_C(1) << shard_index % 64;
}

/* The model only weighs the units. The recorded times set the scale, since they may be those of a
 * device that is hundreds of times faster than the modelled core. */
static bool describe_missing_work(Call *call, const UnitResults *results, nq_merged *merged) {
    ModelledCosts costs;
    if (!sum_modelled_costs(call, results, &costs))
        return false;
    if (costs.recorded > 0) {
        merged->fraction = costs.recorded / (costs.recorded + costs.missing);
        merged->core_seconds_left = results->core_seconds / costs.recorded * costs.missing;
    }
    results->job->operations->assign_shards(results->job, merged->shards, mark_missing_shard,
                                            &(MissingShardScan){results, merged});
    return true;
}

static bool summarize_results(Call *call, const UnitResults *results, nq_merged *merged) {
    const Board *board = &results->header.board;
    merged->board.n = board->n;
    for (uint32_t row = 0; row < board->n; row++)
        merged->board.blocked[row] = board->allowed[row] ^ make_low_mask(board->n);
    merged->units = results->header.unit_count;
    merged->units_done = results->record_count;
    merged->shards = results->header.shard_count;
    merged->core_seconds = results->core_seconds;
    call->result->engine = results->header.engine;
    call->result->count = to_public_uint128(results->total);
    if (merged->units_done < merged->units)
        return describe_missing_work(call, results, merged);
    merged->fraction = 1;
    merged->core_seconds_left = 0;
    return true;
}

bool summarize_journals(Call *call, const char *const *paths, size_t path_count, nq_merged *merged,
                        Board *board) {
    call->result->isa = NQ_ISA_PORTABLE;
    set_thread_count(call, 1);
    *merged = (nq_merged){.core_seconds_left = -1};
    UnitResults results = {};
    const bool succeeded = load_call_journals(call, paths, path_count, &results) &&
                           summarize_results(call, &results, merged);
    *board = results.header.board;
    destroy_unit_results(&results);
    return succeeded;
}

nq_status nq_summarize(const char *const *paths, size_t count, const nq_options *options,
                       nq_merged *merged, nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, merged))
        return end_call(&call);
    if (!summarize_journals(&call, paths, count, merged, &(Board){}) &&
        call.error.status == NQ_INCOMPLETE)
        call.error = (Error){};
    result->count = (nq_number){};
    return end_call(&call);
}
