#include "cli/progress.h"

#include "cli/output/duration.h"
#include "cli/output/message.h"
#include "cli/output/status_line.h"
#include "cli/signals.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The progress line is not drawn until progress->seconds reaches this delay. */
constexpr double DRAW_DELAY_SECONDS = 1;

/* --journal is suggested if more than the threshold remains. Before the delay,
 * progress->seconds_left is too noisy to decide. */
constexpr double HINT_THRESHOLD_SECONDS = 600;
constexpr double HINT_DELAY_SECONDS = 2;

constexpr double SECONDS_PER_DIGIT = 3;

constexpr size_t LABEL_SIZE = 48;
constexpr size_t LINE_SIZE = 128;

static struct {
    bool is_line_enabled;
    bool is_hint_enabled;
    bool was_hint_printed;
    char label[LABEL_SIZE];
} monitor;

/* Enough that the last digit changes about every SECONDS_PER_DIGIT, however long the count is. */
static int get_percent_decimals(const nq_progress *progress) {
    const double seconds_per_percent = (progress->seconds + progress->seconds_left) / 100;
    return (int)fmax(1, ceil(log10(seconds_per_percent / SECONDS_PER_DIGIT)));
}

static void draw_progress(const nq_progress *progress) {
    char duration[DURATION_SIZE];
    char time_text[DURATION_SIZE + sizeof ",  elapsed"] = "";
    if (progress->seconds_left >= 0)
        snprintf(time_text, sizeof time_text, ", %s left",
                 format_duration(progress->seconds_left, duration));
    else if (progress->fraction <= 0)
        snprintf(time_text, sizeof time_text, ", %s elapsed",
                 format_duration(progress->seconds, duration));
    const int decimals = get_percent_decimals(progress);
    const double scale = pow(10, decimals);
    char line[LINE_SIZE];
    const int length = snprintf(line, sizeof line, "%s: %.*f%%%s", monitor.label, decimals,
                                floor(progress->fraction * 100 * scale) / scale, time_text);
    /* If the line is too long for the terminal, the label is omitted. */
    const size_t prefix_length = strlen(monitor.label) + strlen(": ");
    draw_status_line(length <= get_status_line_width() ? line : line + prefix_length);
}

static bool is_background_process() {
    const pid_t foreground_group = tcgetpgrp(STDERR_FILENO);
    return foreground_group > 0 && foreground_group != getpgrp();
}

/* progress->seconds_left is unknown until the first work unit finishes, which may itself exceed
 * the threshold; the elapsed time substitutes for it until then. */
static bool exceeds_hint_threshold(const nq_progress *progress) {
    const double seconds = progress->seconds_left < 0 ? progress->seconds : progress->seconds_left;
    return progress->seconds >= HINT_DELAY_SECONDS && seconds > HINT_THRESHOLD_SECONDS;
}

static void print_warning(const char *text, void * /*context*/) { print_message("%s", text); }

static bool handle_progress(const nq_progress *progress, void * /*context*/) {
    if (monitor.is_hint_enabled && !monitor.was_hint_printed && exceeds_hint_threshold(progress)) {
        print_message("this is a long count; --journal FILE makes it resumable");
        monitor.was_hint_printed = true;
    }
    if (monitor.is_line_enabled && progress->seconds >= DRAW_DELAY_SECONDS &&
        !is_background_process())
        draw_progress(progress);
    return !get_pending_signal();
}

void begin_progress(nq_options *options, const Arguments *arguments, const char *label_format,
                    ...) {
    va_list values;
    va_start(values, label_format);
    vsnprintf(monitor.label, sizeof monitor.label, label_format, values);
    va_end(values);
    monitor.is_line_enabled = !has_option(arguments, OPTION_QUIET) && isatty(STDERR_FILENO);
    monitor.is_hint_enabled = false;
    options->progress = handle_progress;
    options->note = print_warning;
    defer_signals(true);
}

void enable_journal_hint() { monitor.is_hint_enabled = true; }

nq_status end_progress(nq_status status) {
    erase_status_line();
    defer_signals(false);
    return status == NQ_OK && get_pending_signal() ? NQ_CANCELLED : status;
}
