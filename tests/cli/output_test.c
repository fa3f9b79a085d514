/* Write errors and allocation failures. */
#include "cli/run.h"

#include <criterion/criterion.h>

Test(output, full_disk) {
    expect_error(run_shell("\"$NQUEENS\" 8 > /dev/full"), 1, "No space left on device");
    expect_error(run_shell("\"$NQUEENS\" --help > /dev/full"), 1, "No space left on device");
    /* These terminate only if the first write error is fatal. */
    expect_error(run_shell("\"$NQUEENS\" 4..32 > /dev/full"), 1, "cannot write");
    expect_error(run_shell("\"$NQUEENS\" verify 4..29 > /dev/full"), 1, "cannot write");
}

Test(output, closed_stdout) { expect_error(run_shell("\"$NQUEENS\" 8 >&-"), 1, "cannot write"); }

Test(output, closed_stdin) {
    expect_error(run_shell("\"$NQUEENS\" --board - <&-"), 1, "cannot read standard input");
}

Test(output, closed_pipe_prints_no_message) {
    expect_output(run_shell("\"$NQUEENS\" 4..32 | head -n 1"), "4 2\n");
    expect_output(run_shell("trap '' PIPE; \"$NQUEENS\" 4..32 | head -n 1"), "4 2\n");
}

constexpr int MIN_LIMIT_KIB = 1024;
constexpr int MAX_LIMIT_KIB = 65536;
constexpr int STEP_KIB = 256;
constexpr size_t SCRIPT_SIZE = 128;

static ProcessResult run_with_memory_limit(int limit_kib, const char *arguments) {
    char script[SCRIPT_SIZE];
    snprintf(script, sizeof script, "ulimit -v %d; exec \"$NQUEENS\" %s", limit_kib, arguments);
    return run_shell(script);
}

/* Raises the address space limit until the count succeeds, and returns the number of failures. It
 * starts at the minimum for n = 4, below which the loader or the OpenMP runtime fails. */
static int count_failures_before_success(const char *arguments, const char *count) {
    if (run_with_memory_limit(MAX_LIMIT_KIB, "--version").status != 0)
        cr_skip_test("a sanitizer or an emulator needs more address space");
    int limit_kib = MIN_LIMIT_KIB;
    while (run_with_memory_limit(limit_kib, "4 --engine bitboard -t1").status != 0)
        limit_kib += STEP_KIB;
    for (int failure_count = 0; limit_kib <= MAX_LIMIT_KIB;
         limit_kib += STEP_KIB, failure_count++) {
        const ProcessResult result = run_with_memory_limit(limit_kib, arguments);
        if (result.status == 0) {
            expect_output(result, count);
            return failure_count;
        }
        expect_error(result, 1, "out of memory");
    }
    return -1;
}

Test(memory_limit, split) {
    cr_expect_gt(count_failures_before_success("16 --engine split -t1", "14772512\n"), 0);
}

Test(memory_limit, bitboard) {
    cr_expect_geq(count_failures_before_success("13 --engine bitboard -t1", "73712\n"), 0);
}
