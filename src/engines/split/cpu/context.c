#include "engines/split/cpu/context.h"

#include "core/clock.h"
#include "engines/split/cpu/memory_model.h"
#include "simd/isa.h"

#include <math.h>

DEFINE_DISPATCH(SplitKernel, split_kernel)

bool init_split_context(SplitContext *context, const SplitPlan *plan, const JobOptions *options,
                        bool may_cache, Error *error) {
    context->plan = plan;
    context->kernel = get_split_kernel(options->isa);
    const size_t plan_bytes = plan->cycle_pairs.capacity_bytes;
    JobOptions partition_options = *options;
    partition_options.memory_bytes -= min_size(plan_bytes, options->memory_bytes);
    double max_bytes = 0;
    for (uint32_t i = 0; i < plan->partition_count; i++) {
        const ColorPartition *partition = &plan->partitions[i];
        context->configs[i] = tune_partition(plan, partition, &partition_options, may_cache);
        if (partition->unit_count)
            max_bytes =
                fmax(max_bytes, estimate_partition_bytes(plan, partition, &context->configs[i],
                                                         options->thread_count));
    }
    return check_memory_limit(options, plan_bytes + (size_t)max_bytes, error);
}

bool build_join_input(JoinInput *input, const SplitContext *context, const ListKey *key,
                      KernelScratch *scratch, CancelToken *token) {
    const double start_time = get_time();
    const ColorPartition *partition = &context->plan->partitions[key->partition_index];
    const JoinConfig *config = &context->configs[key->partition_index].joins[key->role];
    const uint32_t columns =
        get_line_set(&partition->columns[key->side], key->role, key->set_index);
    /* The segments of a sparse probe list share their last columns, and the filter rejects more
     * whole segments if those are central. */
    const ColumnOrder order = config->is_sparse && key->side == SIDE_PROBE ? COLUMNS_OUTERMOST_FIRST
                                                                           : COLUMNS_LEFT_TO_RIGHT;
    const Quadrant quadrant =
        make_quadrant(&context->plan->board, get_color(partition, key->role), key->side,
                      columns & ~key->pivot.column_mask, order, key->pivot.diagonals);
    const BucketKeys keys = {get_quadrant_buckets(partition, key->role, key->side)->row_sets +
                                 key->buckets.first,
                             key->buckets.count, key->pivot.row_mask};
    const SplitKernel *kernel = context->kernel;
    const bool succeeded =
        key->side == SIDE_BUILD
            ? kernel->make_build_list(&input->build, &quadrant, keys, config, scratch, token)
            : kernel->make_probe_list(&input->probe, &quadrant, keys, config, scratch, token);
    input->construction_seconds = get_time() - start_time;
    return succeeded;
}
