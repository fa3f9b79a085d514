/* The split engine's entry in the registry, which selects a back end. */
#include "engines/split/cost_model.h"
#include "engines/split/cpu/cpu_job.h"
#include "engines/split/cpu/even_rows_job.h"
#include "engines/split/cuda/back_end.h"

static Job *create_split_job(const Board *board, const JobOptions *options, Error *error) {
    return options->uses_gpu ? create_cuda_job(board, nullptr, options, error)
                             : create_cpu_job(board, options, error);
}

static Job *create_even_rows_job(const Board *board, uint32_t row_mask, const JobOptions *options,
                                 Error *error) {
    return options->uses_gpu ? create_cuda_job(board, &row_mask, options, error)
                             : create_cpu_even_rows_job(board, row_mask, options, error);
}

const Engine split_engine = {.name = "split",
                             .create_job = create_split_job,
                             .estimate_cost = estimate_split_cost,
                             .create_even_rows_job = create_even_rows_job,
                             .list_gpus = list_cuda_devices};
