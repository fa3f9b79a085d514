/* The interface between an engine and the layers above it. A job is a count that has been divided
 * into numbered work units, whose values add up to the total. It knows nothing of scheduling,
 * files or terminals. */
#ifndef NQ_ENGINES_JOB_H
#define NQ_ENGINES_JOB_H

#include "core/cancel_token.h"
#include "core/error.h"
#include "core/uint128.h"

/* The recount of a unit is divided into this many tasks, so that threads can share it. */
constexpr uint32_t AUDIT_TASKS_PER_UNIT = NQ_MAX_N;

/* Consecutive units that share set-up, so that one worker computes them together. */
typedef struct {
    uint64_t first_unit;
    uint32_t unit_count;
    double cost; /* modelled seconds of one core */
} Batch;

typedef struct {
    uint64_t unit;
    Uint128 value;
    double seconds; /* that the core or device spent on this unit alone */
} UnitResult;

/* One sample of a unit, scaled up to the whole unit. */
typedef struct {
    double value;
    double seconds; /* in a real count, with the unit's fraction of any shared set-up */
    double bytes;   /* that all workers of a real count hold while they compute such units */
    uint32_t phase; /* below MAX_PHASES; a count holds the memory of one phase at a time */
} UnitEstimate;

constexpr uint32_t MAX_PHASES = NQ_MAX_N;

/* The state of one thread. It is the first member of each job's own worker type. */
typedef struct {
    uint32_t index; /* from 0 to the thread count - 1 */
    CancelToken token;
    double batch_fraction; /* of the current batch that is done; a long batch keeps it current */
    Error error;           /* set by an operation that returns false */
} Worker;

typedef void (*ShardVisitor)(uint64_t unit, uint32_t shard_index, void *context);

typedef struct Job Job;

/* Operations that take a Worker run on many threads at once, each with its own worker. */
typedef struct {
    /* Batches contain each unit once, and start in the order of `index`. */
    Batch (*get_batch)(const Job *job, uint64_t index);

    /* Sets the value and the seconds of each result. The caller has set their units, which are
     * some or all of one batch, in ascending order. */
    bool (*compute_batch)(Job *job, Worker *worker, UnitResult *results, uint32_t result_count);

    /* The remaining operations may be nullptr. */

    /* For compute_units_serially. `*value` starts at 0. */
    bool (*compute_unit)(Job *job, Worker *worker, uint64_t unit, Uint128 *value);

    /* The worker starts zeroed apart from its Worker. It is destroyed even if init_worker fails. */
    bool (*init_worker)(Job *job, Worker *worker);
    void (*destroy_worker)(Job *job, Worker *worker);

    /* Called about ten times a second while workers run, never on two threads at once. A failure
     * stops the job. */
    bool (*handle_timer)(Job *job, Error *error);

    /* Visits every unit in ascending order. The assignment is part of the journal format. */
    void (*assign_shards)(const Job *job, uint32_t shard_count, ShardVisitor visit, void *context);

    /* Adds the part of a unit's value that belongs to task_index < AUDIT_TASKS_PER_UNIT to
     * `*value`, by a scalar search that shares no kernel with compute_batch. */
    bool (*recount_unit)(Job *job, Worker *worker, uint64_t unit, uint32_t task_index,
                         Uint128 *value);

    /* The modelled time of recount_unit, in any one scale; all are equal if this is nullptr. */
    double (*get_recount_cost)(const Job *job, uint64_t unit, uint32_t task_index);

    /* The memory that recount_unit allocates for `unit`; negligible if this is nullptr. */
    size_t (*get_recount_bytes)(const Job *job, uint64_t unit);

    /* Computes a small part of a unit, selected by `random_bits`. The mean of estimate->value over
     * all values of `random_bits` is the unit's value. */
    bool (*estimate_unit)(Job *job, Worker *worker, uint64_t unit, uint64_t random_bits,
                          UnitEstimate *estimate);

    /* For destroy_job; a job that an Engine creates has it. */
    void (*destroy)(Job *job);
} JobOperations;

/* The first member of each engine's own job type. */
struct Job {
    const JobOperations *operations;
    uint64_t unit_count;
    uint64_t batch_count;
    size_t worker_size; /* of the job's own worker type; 0 for a plain Worker */

    /* For a job that passes its workers to the operations of another job: that job, whose
     * worker_size, init_worker and destroy_worker then apply. Otherwise nullptr. */
    Job *worker_owner;

    /* If GPUs do the work: their number, and the name of the first. Otherwise 0 and nullptr. */
    uint32_t gpu_count;
    const char *gpu_name;
};

/* A get_batch for units that share no set-up and have equal costs. */
Batch get_single_unit_batch(const Job *job, uint64_t index);

/* A compute_batch that calls and times compute_unit for one unit after another. */
bool compute_units_serially(Job *job, Worker *worker, UnitResult *results, uint32_t result_count);

/* CPU kernels fail only if their token is cancelled or an allocation fails. Sets worker->error to
 * the one that applies, and returns false. */
bool set_kernel_error(Worker *worker);

/* `job` may be nullptr. */
void destroy_job(Job *job);

#endif
