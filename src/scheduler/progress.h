/* The only caller of the progress and note callbacks of nq_options. */
#ifndef NQ_SCHEDULER_PROGRESS_H
#define NQ_SCHEDULER_PROGRESS_H

#include "core/error.h"

/* The progress of one library call. Fractions are of the call's whole work, from 0 to 1. */
typedef struct {
    const nq_options *options;
    double start_time;
    _Atomic double next_report_time;
    uint32_t poll_count;

    /* The time left is extrapolated from the progress since this time and fraction. */
    double baseline_time;
    double baseline_fraction;

    /* The part of the work that the current job covers; all of it by default. */
    double job_start_fraction;
    double job_end_fraction;

    /* If positive, the call lasts this many seconds, and its fraction follows the clock. */
    double time_budget;
} ProgressReporter;

/* `options` must outlive the reporter. */
void init_progress_reporter(ProgressReporter *reporter, const nq_options *options);

/* Declares that `fraction` was done before the call, and that the next job is all the rest. */
void set_resumed_fraction(ProgressReporter *reporter, double fraction);

/* Any thread may call this. The functions below allow one thread at a time. */
bool is_report_due(const ProgressReporter *reporter, double now);

/* If a report is due, reports that `job_fraction` of the current job is done. Fails with
 * NQ_CANCELLED if the callback returns false. */
bool report_progress(ProgressReporter *reporter, double job_fraction, Error *error);

/* The same for a serial loop before a job. It is cheap enough to call every microsecond. */
bool poll_progress(ProgressReporter *reporter, Error *error);

/* Call when a blocking call fails with EINTR. Reports at once, so that the callback can act on the
 * signal, and returns whether to retry. */
bool handle_interruption(ProgressReporter *reporter, Error *error);

/* Passes one line to the note callback. Only the thread that called the library may call this. */
[[gnu::format(printf, 2, 3)]] void log_note(const ProgressReporter *reporter, const char *format,
                                            ...);

#endif
