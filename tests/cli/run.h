/* Runs the program named in $NQUEENS. */
#ifndef NQ_TESTS_CLI_RUN_H
#define NQ_TESTS_CLI_RUN_H

#include <stdio.h>
#include <sys/types.h>

/* `out` and `err` are valid until the test ends. */
typedef struct {
    int status; /* the exit status, or the negated number of the terminating signal */
    const char *out;
    const char *err;
} ProcessResult;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* RUN("count", "8") */
#define RUN(...) RUN_WITH_INPUT("", __VA_ARGS__)
#define RUN_WITH_INPUT(input, ...) wait_for_process(start_program(input, ARGUMENTS(__VA_ARGS__)))

/* For pipes, redirections and limits: run_shell("\"$NQUEENS\" 8 > /dev/full") */
ProcessResult run_shell(const char *script);

/* Runs the copy of the command line that is linked into the tests, for fault injection. */
ProcessResult run_linked(const char *const *arguments);

typedef struct {
    pid_t pid;
    FILE *out;
    FILE *err;
} Process;

/* The two steps of RUN and run_shell, for tests that act on the program while it runs. */
Process start_program(const char *input, const char *const *arguments);
Process start_shell(const char *script);
ProcessResult wait_for_process(Process process);

/* Polls the CPU time of `pid`, since wall time does not imply progress on a loaded machine. */
void wait_for_cpu_time(pid_t pid, double seconds);

/* Ends the test unless `script` has status 0. */
void require_shell_success(const char *script);

/* Status 0, exactly `out`, and nothing on stderr. */
void expect_output(ProcessResult result, const char *out);

/* Status 0, and stdout matches the fnmatch `pattern`. */
void expect_matching_output(ProcessResult result, const char *pattern);

/* Status 0, exactly `out`, and `message` somewhere on stderr. */
void expect_output_and_message(ProcessResult result, const char *out, const char *message);

/* Nothing on stdout, and on stderr one line that names the program and contains `cause`. */
void expect_error(ProcessResult result, int status, const char *cause);

#endif
