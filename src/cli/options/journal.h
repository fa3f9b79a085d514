/* --journal and --shard. */
#ifndef NQ_CLI_OPTIONS_JOURNAL_H
#define NQ_CLI_OPTIONS_JOURNAL_H

#include "cli/options/arguments.h"
#include "nqueens.h"

constexpr OptionSet JOURNAL_OPTIONS = OPTION_BIT(JOURNAL) | OPTION_BIT(SHARD);

/* Returns `options` with its journal and shard set. `is_range` says whether the size operand is
 * A..B. Exits with EXIT_BAD_INPUT on an invalid value or a conflict with another argument. */
nq_options add_journal_options(nq_options options, const Arguments *arguments, bool is_range);

#endif
