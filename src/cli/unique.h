/* The step that --unique adds to `count` and `merge`. */
#ifndef NQ_CLI_UNIQUE_H
#define NQ_CLI_UNIQUE_H

#include "cli/options/arguments.h"
#include "nqueens.h"

/* Counts the symmetry classes of the total->count solutions of size `n`, and adds the elapsed time
 * to total->seconds. Exits on failure. */
nq_classes count_symmetry_classes(const Arguments *arguments, uint32_t n, nq_options options,
                                  nq_result *total);

#endif
