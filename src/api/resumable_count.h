/* A count that has a journal, or is one shard. */
#ifndef NQ_API_RESUMABLE_COUNT_H
#define NQ_API_RESUMABLE_COUNT_H

#include "api/call.h"

/* The body of nq_count for options with which uses_journal_or_shard is true. */
bool count_resumable(Call *call, const nq_board *input);

#endif
