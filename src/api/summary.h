/* How far the job of some journals is: all of nq_summarize, and the first step of nq_merge. */
#ifndef NQ_API_SUMMARY_H
#define NQ_API_SUMMARY_H

#include "api/call.h"

/* Sets `merged`, and the result's count to the sum of the recorded units. Fails as load_journals
 * does; missing units are not a failure. `board` is set on success. */
bool summarize_journals(Call *call, const char *const *paths, size_t path_count, nq_merged *merged,
                        Board *board);

#endif
