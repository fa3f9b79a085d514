/* --device cpu, cuda or cuda:I,J. */
#ifndef NQ_CLI_OPTIONS_DEVICE_H
#define NQ_CLI_OPTIONS_DEVICE_H

#include "cli/options/arguments.h"
#include "nqueens.h"

/* Sets options->device and options->gpu_mask. Exits with EXIT_BAD_INPUT on an invalid value. */
void parse_device_option(const Arguments *arguments, nq_options *options);

#endif
