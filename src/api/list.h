/* The driver of an enumerator, for nq_list. */
#ifndef NQ_API_LIST_H
#define NQ_API_LIST_H

#include "api/call.h"

/* Emits the solutions that `options` selects, with the engine of the resolved call->options, which
 * must have create_enumerator. Sets the result's count and threads. */
bool run_enumeration(Call *call, const EnumerationOptions *options);

/* Does what nq_list does, for a call whose options are not resolved yet. */
bool list_solutions(Call *call, const nq_board *input, bool is_unique, nq_solution_fn callback,
                    void *context);

#endif
