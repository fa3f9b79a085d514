/* The progress line, drawn on a pseudo-terminal from synthetic reports. */
#include "cli/output/duration.h"
#include "cli/output/message.h"
#include "cli/progress.h"

#include <criterion/criterion.h>
#include <pty.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

constexpr size_t CAPTURE_SIZE = 512;

static int capture_descriptor;
static nq_options options;

static void begin_on_descriptor(int descriptor, const Arguments *arguments) {
    cr_assert_eq(dup2(descriptor, STDERR_FILENO), STDERR_FILENO);
    begin_progress(&options, arguments, "n = %d", 20);
}

static void begin_in_terminal(unsigned short column_count, const Arguments *arguments) {
    int terminal;
    cr_assert_eq(openpty(&capture_descriptor, &terminal, nullptr, nullptr,
                         &(struct winsize){.ws_col = column_count}),
                 0);
    begin_on_descriptor(terminal, arguments);
}

static void report_progress(double fraction, double seconds, double seconds_left) {
    const nq_progress progress = {
        .fraction = fraction, .seconds = seconds, .seconds_left = seconds_left};
    cr_assert(options.progress(&progress, nullptr));
}

/* Compares the output since the last call with `expected`. The sentinel $ terminates the read. */
static void expect_written(const char *expected) {
    fputc('$', stderr);
    char text[CAPTURE_SIZE] = "";
    char *end = text;
    while (read(capture_descriptor, end, 1) == 1 && *end != '$')
        end++;
    *end = '\0';
    cr_expect(strcmp(text, expected) == 0, "got '%s'", text);
}

Test(progress_line, appears_after_a_second_and_is_erased) {
    begin_in_terminal(80, &(Arguments){});
    report_progress(0.1, 0.9, 8);
    expect_written("");
    report_progress(0.25, 30, 90);
    expect_written("\rn = 20: 25.0%, 1 min 30 s left\r");
    report_progress(0.99999, 40, -1);
    expect_written("\rn = 20: 99.9%                 \r");
    cr_expect_eq(end_progress(NQ_OK), NQ_OK);
    expect_written("\r             \r");
}

Test(progress_line, keeps_changing_in_a_long_count) {
    begin_in_terminal(80, &(Arguments){});
    report_progress(0, 5, -1);
    expect_written("\rn = 20: 0.0%, 5 s elapsed\r");
    report_progress(0.000125, 25, 199975);
    expect_written("\rn = 20: 0.012%, 2 d 7 h left\r");
}

Test(progress_line, is_truncated_and_is_erased_before_a_message) {
    begin_in_terminal(12, &(Arguments){});
    report_progress(0.25, 30, 90);
    expect_written("\r25.0%, 1 mi\r");
    print_message("hello");
    expect_written("\r           \rnqueens: hello\r\n");
}

Test(progress_line, is_disabled_by_quiet) {
    begin_in_terminal(
        80, &(Arguments){.options = &(ParsedOption){OPTION_QUIET, ""}, .option_count = 1});
    report_progress(0.25, 30, 90);
    expect_written("");
}

Test(progress_line, is_disabled_on_a_pipe) {
    int pipe_descriptors[2];
    cr_assert_eq(pipe(pipe_descriptors), 0);
    capture_descriptor = pipe_descriptors[0];
    begin_on_descriptor(pipe_descriptors[1], &(Arguments){});
    report_progress(0.25, 30, 90);
    expect_written("");
}

Test(progress_line, durations) {
    char text[DURATION_SIZE];
    cr_expect_str_eq(format_duration(0.2, text), "1 s");
    cr_expect_str_eq(format_duration(59.5, text), "1 min 0 s");
    cr_expect_str_eq(format_duration(2 * 3600 + 5 * 60 + 9, text), "2 h 5 min");
    cr_expect_str_eq(format_duration(50 * 3600, text), "2 d 2 h");
    cr_expect_str_eq(format_duration(800 * 86400, text), "2 y 70 d");
}

Test(progress_line, a_long_count_prints_the_journal_hint_once) {
    begin_in_terminal(
        80, &(Arguments){.options = &(ParsedOption){OPTION_QUIET, ""}, .option_count = 1});
    report_progress(0.001, 3, 3000);
    enable_journal_hint();
    report_progress(0.0001, 0.3, 3000);
    report_progress(0.01, 5, 500);
    expect_written("");
    report_progress(0.001, 6, 6000);
    report_progress(0.002, 12, 6000);
    expect_written("nqueens: this is a long count; --journal FILE makes it resumable\r\n");
}
