/* Messages on stderr, and fatal errors. */
#ifndef NQ_CLI_OUTPUT_MESSAGE_H
#define NQ_CLI_OUTPUT_MESSAGE_H

#include "cli/exit_status.h"
#include "nqueens.h"

#define PROGRAM_NAME "nqueens"

/* Prints one line, prefixed with PROGRAM_NAME. */
[[gnu::format(printf, 1, 2)]] void print_message(const char *format, ...);

/* Prints a message, and calls exit_program. */
[[noreturn, gnu::format(printf, 2, 3)]] void die(int exit_status, const char *format, ...);
#define die_usage(...) die(EXIT_BAD_INPUT, __VA_ARGS__)

/* Requires a pending signal, which takes precedence over the exit status. */
#define die_by_signal(...) die(EXIT_FAILURE, __VA_ARGS__)

int get_exit_status(nq_status status);

/* Unless `status` is NQ_OK, exits with result->message and the corresponding exit status. A
 * call that a signal cancelled terminates the program by that signal. */
void require_success(nq_status status, const nq_result *result);

/* reallocarray that exits on failure. */
void *xreallocarray(void *memory, size_t count, size_t size);

#endif
