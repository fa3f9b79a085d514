/* The scheduler runs a PendingJob, which wraps the engine's job and has only the batches with
 * pending units. So neither the engine nor the scheduler knows of shards or journals. */
#include "journal/resume.h"

#include "core/array.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum : uint8_t { UNIT_OTHER_SHARD, UNIT_RECORDED, UNIT_PENDING, UNIT_STATES } UnitState;

typedef struct {
    Job base;
    Job *inner;
    const UnitResults *results;
    JournalWriter *writer;
    UnitState *states; /* by unit */
    uint64_t unit_counts[UNIT_STATES];
    Uint128 recorded_sum;
    U32Array batch_indexes; /* of the batches of `inner` that have a pending unit */
    _Atomic uint64_t computed_count;
} PendingJob;

static void classify_unit(uint64_t unit, uint32_t shard_index, void *context) {
    PendingJob *job = context;
    if (shard_index != job->results->header.shard_index)
        return;
    const UnitState state = has_unit_result(job->results, unit) ? UNIT_RECORDED : UNIT_PENDING;
    job->states[unit] = state;
    job->unit_counts[state]++;
    if (state == UNIT_RECORDED)
        job->recorded_sum += get_unit_value(job->results, unit);
}

/* The part of batch.cost that belongs to units in `state`. */
static double get_cost_in_state(const PendingJob *job, Batch batch, UnitState state,
                                uint32_t *unit_count) {
    *unit_count = 0;
    for (uint32_t i = 0; i < batch.unit_count; i++)
        *unit_count += job->states[batch.first_unit + i] == state;
    return batch.cost * *unit_count / batch.unit_count;
}

static bool select_pending_batches(PendingJob *job, ProgressReporter *reporter, Error *error) {
    double recorded_cost = 0;
    double pending_cost = 0;
    for (uint32_t index = 0; index < job->inner->batch_count; index++) {
        if (!poll_progress(reporter, error))
            return false;
        const Batch batch = job->inner->operations->get_batch(job->inner, index);
        uint32_t unit_count;
        recorded_cost += get_cost_in_state(job, batch, UNIT_RECORDED, &unit_count);
        pending_cost += get_cost_in_state(job, batch, UNIT_PENDING, &unit_count);
        if (unit_count && !append_item(&job->batch_indexes, index))
            return set_memory_error(error);
    }
    job->base.batch_count = job->batch_indexes.count;
    set_resumed_fraction(reporter,
                         recorded_cost > 0 ? recorded_cost / (recorded_cost + pending_cost) : 0);
    return true;
}

static Batch get_pending_batch(const Job *base, uint64_t index) {
    const PendingJob *job = (const PendingJob *)base;
    Batch batch = job->inner->operations->get_batch(job->inner, job->batch_indexes.items[index]);
    uint32_t pending_count;
    batch.cost = get_cost_in_state(job, batch, UNIT_PENDING, &pending_count);
    return batch;
}

/* Moves the pending units to the front of `results`. The others keep the value 0. */
static bool compute_pending_batch(Job *base, Worker *worker, UnitResult *results,
                                  uint32_t result_count) {
    PendingJob *job = (PendingJob *)base;
    uint32_t pending_count = 0;
    for (uint32_t i = 0; i < result_count; i++)
        if (job->states[results[i].unit] == UNIT_PENDING)
            results[pending_count++].unit = results[i].unit;
    if (!job->inner->operations->compute_batch(job->inner, worker, results, pending_count))
        return false;
    for (uint32_t i = 0; job->writer && i < pending_count; i++)
        if (!append_record(job->writer, &(JournalRecord){results[i].unit, results[i].value,
                                                         (uint64_t)(1e6 * results[i].seconds)}))
            return set_memory_error(&worker->error);
    job->computed_count += pending_count;
    return true;
}

static bool flush_records(Job *base, Error *error) {
    JournalWriter *writer = ((PendingJob *)base)->writer;
    return !writer || flush_journal(writer, error);
}

static const JobOperations pending_job_operations = {.get_batch = get_pending_batch,
                                                     .compute_batch = compute_pending_batch,
                                                     .handle_timer = flush_records};

static uint64_t count_shard_units(const PendingJob *job) {
    return job->unit_counts[UNIT_RECORDED] + job->unit_counts[UNIT_PENDING];
}

/* Fails if the journal cannot take the pending units. */
static bool announce_resumption(const PendingJob *job, const ProgressReporter *reporter,
                                Error *error) {
    if (!job->writer)
        return true;
    const JournalFile *file = &job->writer->file;
    if (!check_writable(file, error))
        return false;
    if (job->unit_counts[UNIT_RECORDED])
        log_note(reporter, "resuming: '%s' has %" PRIu64 " of %" PRIu64 " units", file->path,
                 job->unit_counts[UNIT_RECORDED], count_shard_units(job));
    return true;
}

static void describe_cancellation(const PendingJob *job, Error *error) {
    format_error(error, NQ_CANCELLED, "'%s' has %" PRIu64 " of %" PRIu64 " units; %s",
                 job->writer->file.path, job->unit_counts[UNIT_RECORDED] + job->computed_count,
                 count_shard_units(job),
                 job->writer->file.is_substitute ? "name that file as the journal to resume"
                                                 : "run the same command to resume");
}

bool resume_shard(const UnitResults *results, JournalWriter *writer, uint32_t thread_count,
                  ProgressReporter *reporter, JobTotals *totals, Error *error) {
    Job *inner = results->job;
    PendingJob job = {.base = {.operations = &pending_job_operations,
                               .unit_count = inner->unit_count,
                               .worker_owner = inner},
                      .inner = inner,
                      .results = results,
                      .writer = writer,
                      .states = calloc(inner->unit_count + 1, sizeof *job.states)};
    *totals = (JobTotals){.thread_count = 1};
    if (!job.states)
        return set_memory_error(error);
    inner->operations->assign_shards(inner, results->header.shard_count, classify_unit, &job);
    const bool succeeded = !job.unit_counts[UNIT_PENDING] ||
                           (announce_resumption(&job, reporter, error) &&
                            select_pending_batches(&job, reporter, error) &&
                            run_job(&job.base, thread_count, reporter, totals, error));
    free(job.states);
    free_array(&job.batch_indexes);
    if (succeeded)
        totals->sum += job.recorded_sum;
    else if (error->status == NQ_CANCELLED && writer && flush_journal(writer, error))
        describe_cancellation(&job, error);
    return succeeded;
}
