#include "scheduler/progress.h"

#include "core/clock.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

constexpr double REPORT_INTERVAL_SECONDS = 0.1;

/* Reading the clock takes about as long as one iteration of a loop that calls poll_progress. */
constexpr uint32_t POLLS_PER_CLOCK_READ = 4096;

void init_progress_reporter(ProgressReporter *reporter, const nq_options *options) {
    const double now = get_time();
    *reporter = (ProgressReporter){.options = options,
                                   .start_time = now,
                                   .next_report_time = now + REPORT_INTERVAL_SECONDS,
                                   .baseline_time = now,
                                   .job_end_fraction = 1};
}

void set_resumed_fraction(ProgressReporter *reporter, double fraction) {
    reporter->baseline_time = get_time();
    reporter->baseline_fraction = reporter->job_start_fraction = fraction;
}

bool is_report_due(const ProgressReporter *reporter, double now) {
    return now >= reporter->next_report_time;
}

static nq_progress compute_progress(const ProgressReporter *reporter, double job_fraction,
                                    double now) {
    const double seconds = now - reporter->start_time;
    const double job_weight = reporter->job_end_fraction - reporter->job_start_fraction;
    const double fraction = fmin(1, reporter->time_budget > 0
                                        ? seconds / reporter->time_budget
                                        : reporter->job_start_fraction + job_weight * job_fraction);
    const double gain = fraction - reporter->baseline_fraction;
    const double seconds_left =
        gain > 0 ? (now - reporter->baseline_time) * (1 - fraction) / gain : -1;
    return (nq_progress){fraction, seconds, seconds_left};
}

bool report_progress(ProgressReporter *reporter, double job_fraction, Error *error) {
    const double now = get_time();
    if (!is_report_due(reporter, now))
        return true;
    reporter->next_report_time = now + REPORT_INTERVAL_SECONDS;
    const nq_options *options = reporter->options;
    const nq_progress progress = compute_progress(reporter, job_fraction, now);
    return !options->progress || options->progress(&progress, options->context) ||
           set_cancelled_error(error);
}

bool poll_progress(ProgressReporter *reporter, Error *error) {
    return ++reporter->poll_count % POLLS_PER_CLOCK_READ || report_progress(reporter, 0, error);
}

bool handle_interruption(ProgressReporter *reporter, Error *error) {
    reporter->next_report_time = 0;
    return report_progress(reporter, 0, error);
}

void log_note(const ProgressReporter *reporter, const char *format, ...) {
    if (!reporter->options->note)
        return;
    char text[NQ_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    reporter->options->note(text, reporter->options->context);
}
