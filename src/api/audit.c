#include "api/audit.h"

#include "api/options.h"
#include "core/arithmetic.h"
#include "core/random.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

/* The default sample is the number of units that take a core this long. The scalar search is
 * 50 to 80 times slower than the AVX-512 kernels, so it takes about a minute of one core. */
constexpr double DEFAULT_SAMPLE_SECONDS = 0.8;

typedef struct {
    Uint128 recounted_value;
    uint32_t unit;
} SampledUnit;

/* Has AUDIT_TASKS_PER_UNIT units for each sampled unit of `inner`. */
typedef struct {
    Job base;
    Job *inner;
    pthread_mutex_t samples_lock;
    SampledUnit *samples;
    uint64_t sample_count;
} AuditJob;

/* The recorded times alone would give a GPU's journal a sample that takes hours. */
bool compute_default_sample_count(Call *call, const UnitResults *results, uint64_t *sample_count) {
    ModelledCosts costs;
    if (!sum_modelled_costs(call, results, &costs))
        return false;
    const double seconds =
        fmax(fmax(results->core_seconds, costs.recorded), DEFAULT_SAMPLE_SECONDS);
    *sample_count =
        1 + (uint64_t)((double)results->record_count * (DEFAULT_SAMPLE_SECONDS / seconds));
    return true;
}

/* Selection sampling (Knuth's Algorithm S): all subsets of the recorded units are equally likely.
 */
static void draw_samples(AuditJob *job, const UnitResults *results, uint64_t seed) {
    for (uint32_t unit = 0, seen_count = 0, drawn_count = 0; drawn_count < job->sample_count;
         unit++) {
        if (!has_unit_result(results, unit))
            continue;
        if (get_splitmix64(seed, seen_count) % (results->record_count - seen_count) <
            job->sample_count - drawn_count)
            job->samples[drawn_count++].unit = unit;
        seen_count++;
    }
}

static Batch get_audit_batch(const Job *base, uint64_t index) {
    const AuditJob *job = (const AuditJob *)base;
    Batch batch = get_single_unit_batch(base, index);
    if (job->inner->operations->get_recount_cost)
        batch.cost = job->inner->operations->get_recount_cost(
            job->inner, job->samples[index / AUDIT_TASKS_PER_UNIT].unit,
            index % AUDIT_TASKS_PER_UNIT);
    return batch;
}

static bool run_audit_task(Job *base, Worker *worker, uint64_t index, Uint128 *value) {
    AuditJob *job = (AuditJob *)base;
    SampledUnit *sample = &job->samples[index / AUDIT_TASKS_PER_UNIT];
    if (!job->inner->operations->recount_unit(job->inner, worker, sample->unit,
                                              index % AUDIT_TASKS_PER_UNIT, value))
        return false;
    pthread_mutex_lock(&job->samples_lock);
    sample->recounted_value += *value;
    pthread_mutex_unlock(&job->samples_lock);
    return true;
}

static const JobOperations audit_operations = {.get_batch = get_audit_batch,
                                               .compute_batch = compute_units_serially,
                                               .compute_unit = run_audit_task};

static bool fit_audit_in_memory(Call *call, const AuditJob *job, const UnitResults *results) {
    const Job *inner = job->inner;
    size_t thread_bytes = 0;
    for (uint64_t i = 0; inner->operations->get_recount_bytes && i < job->sample_count; i++)
        thread_bytes = max_size(thread_bytes,
                                inner->operations->get_recount_bytes(inner, job->samples[i].unit));
    const size_t shared_bytes = results->byte_count + job->sample_count * sizeof(SampledUnit);
    do {
        const JobOptions options = get_job_options(call);
        if (check_memory_limit(&options, shared_bytes + options.thread_count * thread_bytes,
                               &call->error))
            return true;
    } while (retry_with_fewer_threads(call));
    return false;
}

static bool compare_samples(Call *call, const AuditJob *job, const UnitResults *results,
                            nq_audited *audited) {
    audited->checked = job->sample_count;
    for (const SampledUnit *sample = job->samples; sample < job->samples + job->sample_count;
         sample++) {
        const Uint128 recorded_value = get_unit_value(results, sample->unit);
        if (recorded_value == sample->recounted_value)
            continue;
        char recorded[NQ_NUMBER_SIZE];
        char recounted[NQ_NUMBER_SIZE];
        log_note(&call->reporter, "unit %" PRIu32 " is %s in the journal, but %s when recounted",
                 sample->unit, format_uint128(recorded_value, recorded),
                 format_uint128(sample->recounted_value, recounted));
        audited->wrong++;
    }
    return !audited->wrong || set_error(&call->error, NQ_CHECK_FAILED,
                                        "the audit differs in %" PRIu64 " of %" PRIu64 " units",
                                        audited->wrong, audited->checked);
}

static bool audit_results(Call *call, const UnitResults *results, uint64_t requested_count,
                          uint64_t seed, nq_audited *audited) {
    *audited = (nq_audited){.n = results->header.board.n, .units = results->record_count};
    if (!results->record_count && results->header.unit_count)
        return set_no_records_error(&call->error);
    call->options.engine = results->header.engine;
    call->options.isa = NQ_ISA_PORTABLE;
    if (!resolve_options(call, &results->header.board) ||
        (!requested_count && !compute_default_sample_count(call, results, &requested_count)))
        return false;
    const uint64_t sample_count = min_size(requested_count, results->record_count);
    AuditJob job = {.base = {.operations = &audit_operations,
                             .unit_count = sample_count * AUDIT_TASKS_PER_UNIT,
                             .batch_count = sample_count * AUDIT_TASKS_PER_UNIT,
                             .worker_owner = results->job},
                    .inner = results->job,
                    .samples_lock = PTHREAD_MUTEX_INITIALIZER,
                    .samples = calloc(sample_count + 1, sizeof(SampledUnit)),
                    .sample_count = sample_count};
    if (!job.samples)
        return set_memory_error(&call->error);
    draw_samples(&job, results, seed);
    const bool succeeded = fit_audit_in_memory(call, &job, results) &&
                           compute_job(call, &job.base) &&
                           compare_samples(call, &job, results, audited);
    free(job.samples);
    return succeeded;
}

nq_status nq_audit(const char *const *paths, size_t count, uint64_t sample, uint64_t seed,
                   const nq_options *options, nq_audited *audited, nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, audited))
        return end_call(&call);
    *audited = (nq_audited){};
    UnitResults results = {};
    if (load_call_journals(&call, paths, count, &results))
        audit_results(&call, &results, sample, seed, audited);
    destroy_unit_results(&results);
    return end_call(&call);
}
