/* An engine is one method of counting: it creates the jobs for a board. */
#ifndef NQ_ENGINES_ENGINE_H
#define NQ_ENGINES_ENGINE_H

#include "core/board.h"
#include "engines/cost.h"
#include "engines/enumerator.h"
#include "engines/job.h"

/* The resources of a job. They never change the numbers or the values of its units. */
typedef struct {
    nq_isa isa;            /* not NQ_ISA_AUTO, and available on this CPU */
    uint32_t thread_count; /* at least 1 */
    size_t memory_bytes;   /* the most that the job and all its workers may hold, or SIZE_MAX */
    bool uses_gpu;         /* only for the split engine */
    uint64_t gpu_mask;     /* if so: bit i selects GPU i; 0 selects all */
} JobOptions;

/* For a job that is only inspected or recounted, and so runs no vector kernel. */
constexpr JobOptions SCALAR_JOB_OPTIONS = {
    .isa = NQ_ISA_PORTABLE, .thread_count = 1, .memory_bytes = SIZE_MAX};

/* For a cost that must not depend on the machine. No job may run with these. */
constexpr JobOptions MODEL_JOB_OPTIONS = {
    .isa = NQ_ISA_AVX2, .thread_count = 1, .memory_bytes = SIZE_MAX};

/* Fails with NQ_NO_MEMORY, and names both sizes, if required_bytes > options->memory_bytes. */
bool check_memory_limit(const JobOptions *options, size_t required_bytes, Error *error);

typedef Job *JobFactory(const Board *board, const JobOptions *options, Error *error);

typedef struct {
    const char *name; /* on the command line and in journals */

    /* Takes little time for any n. Like the other create_ operations, it fails with NQ_NO_MEMORY if
     * the job cannot run within `options`; the caller may then retry with fewer threads. */
    JobFactory *create_job;

    /* The remaining operations may be nullptr. */

    /* Has the same total as create_job, sooner, but its units must not go into a journal. */
    JobFactory *create_count_job;

    /* The sum over all threads, including those that too few units leave idle. It is
     * computed in far less time than the count takes. */
    Cost (*estimate_cost)(const Board *board, const JobOptions *options);

    /* Counts the solutions of an empty board whose queens on even squares fill exactly the rows in
     * `row_mask`. The units depend on `options`, so they must not go into a journal. */
    Job *(*create_even_rows_job)(const Board *board, uint32_t row_mask, const JobOptions *options,
                                 Error *error);

    /* Copies `options`. */
    Enumerator *(*create_enumerator)(const EnumerationOptions *options,
                                     const JobOptions *job_options, Error *error);
    /* Sets the first `*count` <= NQ_MAX_GPUS entries of `gpus`. Fails with NQ_DEVICE_ERROR, which
     * says why, if the engine can use no GPU. */
    bool (*list_gpus)(nq_gpu gpus[NQ_MAX_GPUS], uint32_t *count, Error *error);
} Engine;

extern const Engine split_engine;
extern const Engine bitboard_engine;
extern const Engine reference_engine;
extern const Engine scalar_engine;
extern const Engine bitmask_engine;

#endif
