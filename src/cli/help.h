/* --help and --version. */
#ifndef NQ_CLI_HELP_H
#define NQ_CLI_HELP_H

#include "cli/commands/command.h"

/* Prints the help of `command`, or of the program if it is nullptr. */
void print_help(const Command *command);

void print_version();

#endif
