/* What nq_summarize and nq_audit derive from the recorded and the modelled times. */
#include "api/audit.h"
#include "engines/registry.h"
#include "journal/fixtures.h"
#include "temp_directory.h"

#include <criterion/criterion.h>

static const char *const path = "journal";

TestSuite(summary, .init = enter_temp_directory, .fini = remove_temp_directory);

static Job *create_split_job(uint32_t n) {
    const Board board = make_empty_board(n);
    Error error;
    Job *job = split_engine.create_job(&board, &SCALAR_JOB_OPTIONS, &error);
    cr_assert_not_null(job, "%s", error.message);
    return job;
}

/* Records the first half of the units, with the value 0 and `time_factor` times their modelled
 * times. Returns the modelled seconds of the whole job. */
static double forge_half_journal(uint32_t n, double time_factor) {
    Job *job = create_split_job(n);
    const JournalHeader header = {make_empty_board(n), NQ_ENGINE_SPLIT, (uint32_t)job->unit_count,
                                  .shard_count = 1};
    FILE *stream = fopen(path, "w");
    cr_assert_not_null(stream);
    write_header(stream, &header);
    double total_cost = 0;
    for (uint64_t unit = 0; unit < job->unit_count; unit++) {
        const double cost = job->operations->get_batch(job, unit).cost;
        total_cost += cost;
        if (unit < job->unit_count / 2)
            write_record(stream, &header,
                         (JournalRecord){unit, 0, (uint64_t)(1e6 * time_factor * cost)});
    }
    fclose(stream);
    destroy_job(job);
    return total_cost;
}

Test(summary, scales_the_time_left_by_the_recorded_times) {
    static const double time_factors[] = {3, 0.01};
    for (size_t i = 0; i < sizeof time_factors / sizeof *time_factors; i++) {
        const double seconds = time_factors[i] * forge_half_journal(24, time_factors[i]);
        nq_merged merged;
        nq_result result;
        cr_assert_eq(nq_summarize(&path, 1, nullptr, &merged, &result), NQ_OK);
        cr_expect(merged.units == 28844 && merged.units_done == 14422 && merged.unfinished[0] == 1);
        cr_expect_float_eq(merged.core_seconds + merged.core_seconds_left, seconds, 0.01 * seconds);
        cr_expect_float_eq(merged.fraction, merged.core_seconds / seconds, 0.01);
    }
}

static double get_default_sample_count(double time_factor) {
    forge_half_journal(22, time_factor);
    Call call;
    nq_result result;
    UnitResults results = {};
    uint64_t sample_count;
    cr_assert(begin_call(&call, nullptr, &result) &&
              load_call_journals(&call, &path, 1, &results) &&
              compute_default_sample_count(&call, &results, &sample_count));
    destroy_unit_results(&results);
    return (double)sample_count;
}

Test(summary, the_default_audit_follows_the_longer_of_the_recorded_and_modelled_times) {
    const double modelled_count = get_default_sample_count(1);
    cr_expect(modelled_count > 10 && modelled_count < 400, "%g", modelled_count);
    cr_expect_eq(get_default_sample_count(0.001), modelled_count);
    cr_expect_float_eq(get_default_sample_count(4), modelled_count / 4, 1);
}

static bool cancel_after_some_progress(const nq_progress *progress, void *fraction) {
    *(double *)fraction = progress->fraction;
    return progress->fraction <= 0;
}

/* One task of this unit takes minutes, and the first of 32 equal ones would end at 3%. */
Test(summary, an_audit_reports_progress_within_a_task, .timeout = 120) {
    forge_half_journal(28, 1);
    double fraction = 0;
    const nq_options options = {
        .threads = 1, .progress = cancel_after_some_progress, .context = &fraction};
    nq_result result;
    cr_expect_eq(nq_audit(&path, 1, 1, 0, &options, &(nq_audited){}, &result), NQ_CANCELLED);
    cr_expect(fraction > 0 && fraction < 0.03, "%g", fraction);
}
