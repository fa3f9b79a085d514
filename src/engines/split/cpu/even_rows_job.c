/* Transposing the board keeps the colors, so the given rows can be treated as columns, which are
 * one selection of one unit. That would occupy one thread, so the units of this job are the tiles
 * of that selection's matrices. */
#include "engines/split/cpu/even_rows_job.h"

#include "engines/split/cpu/tile_sum.h"

#include <stdlib.h>

/* Tiles differ in cost, so each thread needs several. Smaller tiles filter worse, and build the
 * same lists more often. */
constexpr uint32_t TILES_PER_THREAD = 3;

typedef struct {
    Job base;
    SplitPlan plan;
    SplitContext context;
    SplitUnit unit;
    Tiling tiling;
} EvenRowsJob;

static uint32_t get_range_size(const EvenRowsJob *job, Parity parity) {
    return job->unit.row_set_counts[parity] / job->tiling.range_counts[parity];
}

static void refine_tiling(EvenRowsJob *job, uint32_t thread_count) {
    while (thread_count > 1 && count_tiles(job->tiling) < TILES_PER_THREAD * thread_count) {
        const Parity wider = get_range_size(job, PARITY_ODD) > get_range_size(job, PARITY_EVEN)
                                 ? PARITY_ODD
                                 : PARITY_EVEN;
        if (get_range_size(job, wider) <= BLOCK_SIZE)
            break;
        job->tiling.range_counts[wider]++;
    }
}

static bool compute_tile(Job *base, Worker *worker, uint64_t index, Uint128 *value) {
    const EvenRowsJob *job = (const EvenRowsJob *)base;
    const TileTask task = {&job->context, &job->unit,
                           get_tile(&job->plan, &job->unit, job->tiling, (uint32_t)index),
                           .batch_fraction = 1};
    return sum_tile((Workspace *)worker, &task, value);
}

static void destroy_tile_worker(Job * /*job*/, Worker *worker) {
    destroy_workspace((Workspace *)worker);
}

static void destroy_even_rows_job(Job *base) {
    destroy_plan(&((EvenRowsJob *)base)->plan);
    free(base);
}

static const JobOperations even_rows_operations = {.get_batch = get_single_unit_batch,
                                                   .compute_batch = compute_units_serially,
                                                   .compute_unit = compute_tile,
                                                   .destroy_worker = destroy_tile_worker,
                                                   .destroy = destroy_even_rows_job};

Job *create_cpu_even_rows_job(const Board *board, uint32_t row_mask, const JobOptions *options,
                              Error *error) {
    EvenRowsJob *job = calloc(1, sizeof *job);
    if (!job) {
        set_memory_error(error);
        return nullptr;
    }
    if (!(init_even_columns_plan(&job->plan, board, row_mask) || set_memory_error(error)) ||
        !init_split_context(&job->context, &job->plan, options, false, error)) {
        destroy_even_rows_job(&job->base);
        return nullptr;
    }
    if (job->plan.unit_count) {
        job->unit = get_split_unit(&job->plan, 0);
        const PartitionConfig *config = &job->context.configs[job->unit.partition_index];
        job->tiling = make_tiling(&job->unit, config->max_range_sizes);
        refine_tiling(job, options->thread_count);
    }
    job->base = (Job){.operations = &even_rows_operations,
                      .unit_count = count_tiles(job->tiling),
                      .batch_count = count_tiles(job->tiling),
                      .worker_size = sizeof(Workspace)};
    return &job->base;
}
