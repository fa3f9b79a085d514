/* Monitors a library call: draws its progress, prints its warnings, and cancels it on a signal. */
#ifndef NQ_CLI_PROGRESS_H
#define NQ_CLI_PROGRESS_H

#include "cli/options/arguments.h"
#include "nqueens.h"

/* Call immediately before the library. Defers signals, and sets the callbacks in `options`; they
 * do not use options->context. The formatted label is the prefix of the progress line. */
[[gnu::format(printf, 3, 4)]] void begin_progress(nq_options *options, const Arguments *arguments,
                                                  const char *label_format, ...);

/* Call after begin_progress, to suggest --journal once if the projected time is long. */
void enable_journal_hint();

/* Call immediately after the library, with its `status`. Returns that, or NQ_CANCELLED if a signal
 * arrived after the last progress callback. */
nq_status end_progress(nq_status status);

#endif
