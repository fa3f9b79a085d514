/* The interface of a command. Each has a file in this directory that defines command_NAME, a row in
 * registry.h, and an entry in docs/nqueens.1. */
#ifndef NQ_CLI_COMMANDS_COMMAND_H
#define NQ_CLI_COMMANDS_COMMAND_H

#include "cli/options/arguments.h"

typedef struct {
    const char *name;
    const char *operands; /* the synopsis in --help */
    const char *summary;  /* one line in the program's --help */
    const char *details;  /* newline-terminated lines in the command's --help */
    size_t min_operand_count;
    size_t max_operand_count;
    OptionSet options;                      /* accepted besides --help and --version */
    int (*run)(const Arguments *arguments); /* returns the exit status */
} Command;

#endif
