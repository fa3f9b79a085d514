/* Bitmask backtracking as a job: each unit counts the solutions that contain one search node. */
#include "engines/engine.h"

#include "core/matching.h"
#include "engines/bitboard/cost.h"
#include "engines/bitboard/enumerate.h"
#include "engines/bitboard/search.h"
#include "engines/bitboard/units.h"
#include "engines/scalar/search.h"

#include <math.h>
#include <stdlib.h>

/* Adjacent units have similar costs, and distant ones do not. A prime stride above any unit count
 * permutes them, so that the finished units are an unbiased sample for the time left. */
constexpr uint64_t PERMUTATION_STRIDE = 2654435761U;

/* A unit starts with nearly empty vectors, so those of a plain count take about this long or more.
 */
constexpr double MIN_UNIT_SECONDS = 1e-4;

typedef struct {
    Job job;
    SearchBoard board; /* reduced, which changes no unit's value */
    const SearchKernel *kernel;
    BitboardUnitList units;
    double total_cost;
} BitboardJob;

typedef struct {
    Worker worker;
    FrontierArray frontiers;
} BitboardWorker;

static Batch get_permuted_batch(const Job *job, uint64_t index) {
    return (Batch){.first_unit = index * PERMUTATION_STRIDE % job->unit_count,
                   .unit_count = 1,
                   .cost = ((const BitboardJob *)job)->total_cost / (double)job->unit_count};
}

static bool compute_bitboard_unit(Job *job, Worker *worker, uint64_t unit, Uint128 *value) {
    const BitboardJob *self = (const BitboardJob *)job;
    SearchContext search = {.board = &self->board,
                            .frontiers = &((BitboardWorker *)worker)->frontiers,
                            .token = &worker->token};
    if (!self->kernel->search_subtree(&search, &self->units.items[unit].node))
        return set_kernel_error(worker);
    *value = search.solution_count << self->units.items[unit].weight_log2;
    return true;
}

static void destroy_bitboard_worker(Job * /*job*/, Worker *worker) {
    free_array(&((BitboardWorker *)worker)->frontiers);
}

/* Round robin, because units share no set-up and adjacent ones have similar costs. */
static void assign_bitboard_shards(const Job *job, uint32_t shard_count, ShardVisitor visit,
                                   void *context) {
    for (uint64_t unit = 0; unit < job->unit_count; unit++)
        visit(unit, (uint32_t)(unit % shard_count), context);
}

static bool recount_bitboard_unit(Job *job, Worker *worker, uint64_t unit, uint32_t task_index,
                                  Uint128 *value) {
    const BitboardJob *self = (const BitboardJob *)job;
    const SearchNode *node = &self->units.items[unit].node;
    Board candidates = {.n = self->board.by_row.n};
    for (uint32_t row = 0; row < candidates.n; row++)
        if (node->free_rows >> row & 1)
            candidates.allowed[row] = get_candidates(&self->board.by_row, node, row);
    Uint128 count = 0;
    if (!run_scalar_search(&candidates, node->free_rows, node->free_columns,
                           (TreePart){task_index, AUDIT_TASKS_PER_UNIT}, &count, &worker->token))
        return set_kernel_error(worker);
    *value += count << self->units.items[unit].weight_log2;
    return true;
}

static void destroy_bitboard_job(Job *job) {
    free_array(&((BitboardJob *)job)->units);
    free(job);
}

static const JobOperations bitboard_job_operations = {
    .get_batch = get_permuted_batch,
    .compute_batch = compute_units_serially,
    .compute_unit = compute_bitboard_unit,
    .destroy_worker = destroy_bitboard_worker,
    .assign_shards = assign_bitboard_shards,
    .recount_unit = recount_bitboard_unit,
    .destroy = destroy_bitboard_job,
};

typedef enum { UNITS_FOR_JOURNAL, UNITS_FOR_COUNT } UnitRule;

static bool init_bitboard_job(BitboardJob *self, const Board *board, UnitRule rule,
                              const JobOptions *options, Error *error) {
    const Board reduced = reduce_board(board);
    self->board = make_search_board(&reduced);
    self->total_cost = convert_to_seconds(estimate_tree(&self->board, make_root_node(board)).cost);
    /* A single unit would not use the mirror symmetry. */
    const size_t min_count = 2 + (size_t)fmin(self->total_cost / MIN_UNIT_SECONDS, INT32_MAX);
    if (!(rule == UNITS_FOR_JOURNAL ? build_journal_units(&self->units, board)
                                    : build_count_units(&self->units, &self->board, min_count)))
        return set_memory_error(error);
    self->job = (Job){.operations = &bitboard_job_operations,
                      .unit_count = self->units.count,
                      .batch_count = self->units.count,
                      .worker_size = sizeof(BitboardWorker)};
    self->kernel = get_search_kernel(options->isa);
    const size_t worker_bytes = options->thread_count * get_max_search_bytes(self->kernel, board);
    return check_memory_limit(options, self->units.capacity_bytes + worker_bytes, error);
}

static Job *create_bitboard_job(const Board *board, UnitRule rule, const JobOptions *options,
                                Error *error) {
    BitboardJob *self = calloc(1, sizeof *self);
    if (self && init_bitboard_job(self, board, rule, options, error))
        return &self->job;
    if (self)
        destroy_bitboard_job(&self->job);
    else
        set_memory_error(error);
    return nullptr;
}

static Job *create_job_for_journal(const Board *board, const JobOptions *options, Error *error) {
    return create_bitboard_job(board, UNITS_FOR_JOURNAL, options, error);
}

static Job *create_job_for_count(const Board *board, const JobOptions *options, Error *error) {
    return create_bitboard_job(board, UNITS_FOR_COUNT, options, error);
}

const Engine bitboard_engine = {
    .name = "bitboard",
    .create_job = create_job_for_journal,
    .create_count_job = create_job_for_count,
    .estimate_cost = estimate_bitboard_cost,
    .create_enumerator = create_bitboard_enumerator,
};
