/* The scalar search as a job, with which --check recounts a board that is too sparse for split. */
#include "engines/engine.h"

#include "core/bits.h"
#include "engines/bitboard/cost.h"
#include "engines/scalar/search.h"

#include <stdlib.h>

/* Enough to balance 64 threads. Each unit repeats one path from the root, in microseconds. */
constexpr uint32_t UNIT_COUNT = 1024;

/* Of the bitboard kernel with AVX2, which searches nearly the same tree. */
constexpr uint32_t KERNEL_SPEEDUP = 16;

typedef struct {
    Job job;
    Board board;
} ScalarJob;

static bool compute_scalar_unit(Job *job, Worker *worker, uint64_t unit, Uint128 *value) {
    const Board *board = &((const ScalarJob *)job)->board;
    const uint32_t all_lines = make_low_mask(board->n);
    return run_scalar_search(board, all_lines, all_lines, (TreePart){(uint32_t)unit, UNIT_COUNT},
                             value, &worker->token) ||
           set_cancelled_error(&worker->error);
}

static void destroy_scalar_job(Job *job) { free(job); }

static const JobOperations scalar_job_operations = {.get_batch = get_single_unit_batch,
                                                    .compute_batch = compute_units_serially,
                                                    .compute_unit = compute_scalar_unit,
                                                    .destroy = destroy_scalar_job};

static Job *create_scalar_job(const Board *board, const JobOptions * /*options*/, Error *error) {
    ScalarJob *self = malloc(sizeof *self);
    if (!self) {
        set_memory_error(error);
        return nullptr;
    }
    *self = (ScalarJob){
        {&scalar_job_operations, .unit_count = UNIT_COUNT, .batch_count = UNIT_COUNT}, *board};
    return &self->job;
}

static Cost estimate_scalar_cost(const Board *board, const JobOptions * /*options*/) {
    return estimate_bitboard_cost(board, &MODEL_JOB_OPTIONS) * KERNEL_SPEEDUP;
}

const Engine scalar_engine = {
    .name = "scalar", .create_job = create_scalar_job, .estimate_cost = estimate_scalar_cost};
