/* One full board, given as the column of each row's queen, for n <= NQ_MAX_SOLUTION_N. */
#ifndef NQ_CORE_SOLUTION_H
#define NQ_CORE_SOLUTION_H

#include "core/array.h"
#include "core/error.h"

/* Writes a solution of the empty board in linear time. Returns false if n is 2 or 3. */
bool construct_solution(uint32_t *columns, uint32_t n);

/* Fails with NQ_CHECK_FAILED at the first row whose queen is missing, off the board or attacked; or
 * with NQ_BAD_INPUT or NQ_NO_MEMORY. `scratch` grows to 5n bits, and the caller frees it. */
bool check_solution(const uint32_t *columns, uint32_t n, U64Array *scratch, Error *error);

/* Fails with NQ_BAD_INPUT if n > NQ_MAX_SOLUTION_N. */
bool check_solution_size(uint32_t n, Error *error);

#endif
