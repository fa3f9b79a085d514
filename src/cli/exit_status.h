/* Exit statuses besides EXIT_SUCCESS, and EXIT_FAILURE for resource and I/O errors. */
#ifndef NQ_CLI_EXIT_STATUS_H
#define NQ_CLI_EXIT_STATUS_H

#include <stdlib.h>

constexpr int EXIT_BAD_INPUT = 2;
constexpr int EXIT_CHECK_FAILED = 3;
constexpr int EXIT_INCOMPLETE = 4;
constexpr int EXIT_SIGNAL_BASE = 128;

#endif
