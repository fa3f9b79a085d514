/* Input files. The path "-" is standard input. */
#ifndef NQ_CLI_INPUT_H
#define NQ_CLI_INPUT_H

#include "parse/source.h"

/* The name of `path` in messages. */
const char *get_input_name(const char *path);

/* Exits with EXIT_FAILURE if `path` cannot be opened. */
FILE *open_input(const char *path);

/* Prints `error` with its position in `path`. Exits with EXIT_BAD_INPUT for invalid contents or
 * options, EXIT_CHECK_FAILED for a wrong solution, and EXIT_FAILURE for a read or allocation
 * failure. */
[[noreturn]] void die_parse_error(const char *path, const ParseError *error);

#endif
