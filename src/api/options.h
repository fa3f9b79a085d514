/* Validates the options of a call, and applies their defaults. A failure is NQ_BAD_INPUT. */
#ifndef NQ_API_OPTIONS_H
#define NQ_API_OPTIONS_H

#include "api/call.h"

/* Replaces only the default memory limit, for a call that has no board yet. */
void resolve_memory_limit(Call *call);

/* Replaces the automatic engine, instruction set, thread count and memory limit in call->options
 * by those that suit `board`, and records the first two in the result. */
bool resolve_options(Call *call, const Board *board);

/* The same for a count without a journal or shard. Replaces `board` by one that has as many
 * solutions, and suits the engine. */
bool resolve_count_options(Call *call, Board *board);

/* The same for a function that only the split engine implements, on the empty board of size n.
 * Sets `board`. An error message starts with `operation`. */
bool resolve_split_options(Call *call, uint32_t n, const char *operation, Board *board);

bool uses_journal_or_shard(const nq_options *options);

/* For a function other than nq_count. An error message starts with `operation`. */
bool reject_journal_and_shard(Call *call, const char *operation);

#endif
