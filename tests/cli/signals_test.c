#include "cli/run.h"
#include "cli/signals.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each count here takes far longer than the timeout unless the signal cancels it. */
TestSuite(signals, .timeout = 60);

constexpr useconds_t POLL_MICROSECONDS = 5000;
constexpr double COUNTING_SECONDS = 0.2;
constexpr size_t PATH_SIZE = 64;
constexpr size_t LINE_SIZE = 256;

/* Reads the first line of `name` in the /proc directory of the main thread of `pid`. */
static const char *read_proc_line(pid_t pid, const char *name, char line[LINE_SIZE]) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, pid, name);
    FILE *file = fopen(path, "r");
    cr_assert(file, "cannot open %s", path);
    if (!fgets(line, LINE_SIZE, file))
        *line = '\0';
    fclose(file);
    return line;
}

static pid_t wait_for_child_pid(pid_t parent) {
    char line[LINE_SIZE];
    while (!*read_proc_line(parent, "children", line))
        usleep(POLL_MICROSECONDS);
    return (pid_t)strtol(line, nullptr, 10);
}

/* Requires consecutive samples in the sleeping state, since startup may also sleep briefly. */
static void wait_until_blocked(pid_t pid) {
    char line[LINE_SIZE];
    for (int sample_count = 0; sample_count < 10; usleep(POLL_MICROSECONDS))
        sample_count = strstr(read_proc_line(pid, "stat", line), ") S ") ? sample_count + 1 : 0;
}

static void wait_until_counting(pid_t pid) { wait_for_cpu_time(pid, COUNTING_SECONDS); }

static void expect_termination_by_signal(int signal_number, const char *const *arguments) {
    const Process process = start_program("", arguments);
    wait_until_counting(process.pid);
    kill(process.pid, signal_number);
    expect_error(wait_for_process(process), -signal_number, "interrupted");
}

Test(signals, split) { expect_termination_by_signal(SIGINT, ARGUMENTS("26", "--engine", "split")); }
Test(signals, bitboard) {
    expect_termination_by_signal(SIGINT, ARGUMENTS("32", "--engine", "bitboard"));
}
Test(signals, bitmask) {
    expect_termination_by_signal(SIGINT, ARGUMENTS("32", "--engine", "bitmask"));
}

Test(signals, bench) { expect_termination_by_signal(SIGINT, ARGUMENTS("bench", "23")); }

Test(signals, reference) {
    expect_termination_by_signal(SIGINT, ARGUMENTS("32", "--engine", "reference"));
}
Test(signals, sigterm) { expect_termination_by_signal(SIGTERM, ARGUMENTS("26..28")); }

Test(signals, an_ignored_signal_stays_ignored) {
    const Process process = start_shell("trap '' INT; exec \"$NQUEENS\" 26 -t1");
    wait_until_counting(process.pid);
    kill(process.pid, SIGINT);
    wait_for_cpu_time(process.pid, 3 * COUNTING_SECONDS);
    kill(process.pid, SIGTERM);
    expect_error(wait_for_process(process), -SIGTERM, "interrupted");
}

/* Ctrl-C signals the process group. bash continues unless the signal terminates its child. */
Test(signals, sigint_terminates_a_shell_loop) {
    const Process process =
        start_shell("exec setsid bash -c 'for n in 26 4; do \"$NQUEENS\" $n; done'");
    wait_until_counting(wait_for_child_pid(process.pid));
    kill(-process.pid, SIGINT);
    expect_error(wait_for_process(process), -SIGINT, "interrupted");
}

/* Sends SIGINT while `command` is blocked on a FIFO: in read if `has_writer`, otherwise in open. */
static ProcessResult interrupt_on_fifo(const char *command, bool has_writer) {
    char directory[] = "/tmp/nqueens-test-XXXXXX";
    cr_assert(mkdtemp(directory));
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/fifo", directory);
    cr_assert_eq(mkfifo(path, S_IRUSR | S_IWUSR), 0);
    const int writer = has_writer ? open(path, O_RDWR | O_CLOEXEC) : -1;
    const Process process = start_program("", ARGUMENTS(command, path));
    wait_until_blocked(process.pid);
    kill(process.pid, SIGINT);
    const ProcessResult result = wait_for_process(process);
    if (writer >= 0)
        close(writer);
    cr_assert(unlink(path) == 0 && rmdir(directory) == 0);
    return result;
}

Test(signals, interrupt_a_wait_on_a_fifo) {
    const char *const commands[] = {"merge", "audit", "maze", "--board"};
    for (size_t i = 0; i < 2 * (sizeof commands / sizeof *commands); i++) {
        const ProcessResult result = interrupt_on_fifo(commands[i / 2], i % 2);
        cr_expect_eq(result.status, -SIGINT, "%s: status %d", commands[i / 2], result.status);
        cr_expect(!*result.err || strcmp(result.err, "nqueens: interrupted\n") == 0, "%s",
                  result.err);
    }
}

/* The remaining tests signal their own process. */
static void install_and_defer() {
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    install_signal_handlers();
    defer_signals(true);
}

TestSuite(deferred_signals, .init = install_and_defer, .timeout = 60);

Test(deferred_signals, terminate_immediately_after_the_deferral, .signal = SIGINT) {
    defer_signals(false);
    raise(SIGINT);
}

Test(deferred_signals, a_different_second_signal_terminates, .signal = SIGTERM) {
    raise(SIGINT);
    raise(SIGTERM);
}

Test(deferred_signals, a_later_second_signal_terminates, .signal = SIGINT) {
    raise(SIGINT);
    usleep(200'000);
    raise(SIGINT);
}

Test(deferred_signals, an_immediate_duplicate_is_not_a_second_signal) {
    raise(SIGTERM);
    raise(SIGTERM);
    cr_expect_eq(get_pending_signal(), SIGTERM);
}

Test(deferred_signals, interrupt_a_call_that_blocks_after_the_signal) {
    int pipe_descriptors[2];
    cr_assert_eq(pipe(pipe_descriptors), 0);
    raise(SIGINT);
    char byte;
    cr_expect(read(pipe_descriptors[0], &byte, 1) == -1 && errno == EINTR);
}
