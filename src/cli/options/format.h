/* The options that select the format of a solution. */
#ifndef NQ_CLI_OPTIONS_FORMAT_H
#define NQ_CLI_OPTIONS_FORMAT_H

#include "cli/options/arguments.h"
#include "cli/output/solution.h"

/* Parses --format and --json. Exits with EXIT_BAD_INPUT on an invalid value, or on both. */
SolutionFormat parse_format_option(const Arguments *arguments, SolutionFormat default_format);

#endif
