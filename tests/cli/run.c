#include "cli/run.h"

#include "cli/dispatch.h"

#include <criterion/criterion.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

constexpr int EXIT_EXEC_FAILED = 127;

/* This list keeps every captured text reachable, so a test need not free it. */
typedef struct CapturedText {
    struct CapturedText *next;
    char characters[];
} CapturedText;
static CapturedText *captured_texts;

static FILE *create_temp_file(const char *contents) {
    FILE *file = tmpfile();
    cr_assert(file && fputs(contents, file) >= 0 && fseek(file, 0, SEEK_SET) == 0);
    return file;
}

static const char *read_and_close(FILE *file) {
    cr_assert_eq(fseek(file, 0, SEEK_END), 0);
    const long end = ftell(file);
    cr_assert(end >= 0);
    const size_t size = (size_t)end;
    CapturedText *text = calloc(1, sizeof *text + size + 1);
    cr_assert(text && fseek(file, 0, SEEK_SET) == 0);
    text->next = captured_texts;
    captured_texts = text;
    cr_assert_eq(fread(text->characters, 1, size, file), size);
    fclose(file);
    return text->characters;
}

/* Runs `launch` in a child process, with `path` as argv[0]. */
static Process start_process(int (*launch)(int argc, char **argv), const char *path,
                             const char *input, const char *const *arguments) {
    cr_assert(path, "NQUEENS must name the program");
    size_t count = 0;
    while (arguments[count])
        count++;
    char **argv = calloc(count + 2, sizeof *argv);
    cr_assert(argv);
    argv[0] = (char *)path;
    memcpy(argv + 1, arguments, count * sizeof *argv);

    FILE *in = create_temp_file(input);
    Process process = {.out = create_temp_file(""), .err = create_temp_file("")};
    process.pid = fork();
    if (process.pid == 0) {
        /* A failed test must not leave a long count running. */
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        /* A test suite that runs as a background job inherits SIG_IGN. */
        signal(SIGINT, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
        dup2(fileno(in), STDIN_FILENO);
        dup2(fileno(process.out), STDOUT_FILENO);
        dup2(fileno(process.err), STDERR_FILENO);
        _exit(launch((int)count + 1, argv));
    }
    cr_assert_gt(process.pid, 0);
    fclose(in);
    free(argv);
    return process;
}

static int execute_program(int /*argc*/, char **argv) {
    execv(argv[0], argv);
    return EXIT_EXEC_FAILED;
}

Process start_program(const char *input, const char *const *arguments) {
    return start_process(execute_program, getenv("NQUEENS"), input, arguments);
}

ProcessResult wait_for_process(Process process) {
    int status = 0;
    cr_assert_eq(waitpid(process.pid, &status, 0), process.pid);
    return (ProcessResult){.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                           .out = read_and_close(process.out),
                           .err = read_and_close(process.err)};
}

void wait_for_cpu_time(pid_t pid, double seconds) {
    clockid_t clock;
    cr_assert_eq(clock_getcpuclockid(pid, &clock), 0);
    for (struct timespec used = {}; (double)used.tv_sec + (double)used.tv_nsec / 1e9 < seconds;) {
        usleep(5000);
        cr_assert_eq(clock_gettime(clock, &used), 0);
    }
}

Process start_shell(const char *script) {
    return start_process(execute_program, "/bin/sh", "", ARGUMENTS("-c", script));
}

ProcessResult run_shell(const char *script) { return wait_for_process(start_shell(script)); }

/* Criterion's own exit handlers wait for threads that a forked child does not have. */
static void exit_immediately(int status, void * /*context*/) { _exit(status); }

static int call_program(int argc, char **argv) {
    on_exit(exit_immediately, nullptr);
    optind = 0; /* Criterion has used getopt */
    return run_program(argc, argv);
}

ProcessResult run_linked(const char *const *arguments) {
    return wait_for_process(start_process(call_program, "nqueens", "", arguments));
}

void expect_output(ProcessResult result, const char *out) {
    cr_expect_eq(result.status, 0, "status %d: %s", result.status, result.err);
    cr_expect(strcmp(result.out, out) == 0, "expected:\n%sgot:\n%s", out, result.out);
    cr_expect(!*result.err, "on stderr: %s", result.err);
}

void require_shell_success(const char *script) {
    cr_assert_eq(run_shell(script).status, 0, "%s", script);
}

void expect_matching_output(ProcessResult result, const char *pattern) {
    cr_expect_eq(result.status, 0, "%s", result.err);
    cr_expect_eq(fnmatch(pattern, result.out, 0), 0, "%s", result.out);
}

void expect_output_and_message(ProcessResult result, const char *out, const char *message) {
    cr_expect_eq(result.status, 0, "%s", result.err);
    cr_expect_str_eq(result.out, out);
    cr_expect(strstr(result.err, message), "expected '%s' in: %s", message, result.err);
}

void expect_error(ProcessResult result, int status, const char *cause) {
    cr_expect_eq(result.status, status, "status %d: %s", result.status, result.err);
    cr_expect(!*result.out, "on stdout: %s", result.out);
    const char *end = strchr(result.err, '\n');
    cr_expect(strstr(result.err, "nqueens: ") == result.err && end && !end[1],
              "expected one error line, got: %s", result.err);
    cr_expect(strstr(result.err, cause), "expected '%s' in: %s", cause, result.err);
}
