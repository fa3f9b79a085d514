/* The published counts of empty boards. They only check results: no function returns one.
 * Each check fails with NQ_CHECK_FAILED. */
#ifndef NQ_CORE_KNOWN_COUNTS_H
#define NQ_CORE_KNOWN_COUNTS_H

#include "core/error.h"
#include "core/uint128.h"

bool has_known_count(uint32_t n);

/* Compares `count` with the published total for size n. Passes if there is none. */
bool check_known_count(uint32_t n, Uint128 count, Error *error);

/* The same for the number of classes under rotation and reflection. */
bool check_known_class_count(uint32_t n, Uint128 count, Error *error);

/* Compares classes->half_turn and classes->quarter_turn with the published values. */
bool check_rotational_counts(uint32_t n, const nq_classes *classes, Error *error);

/* Solutions that are not invariant under a half turn come in classes of 8, so `count` must be
 * congruent modulo 8 to the published number of those that are. */
bool check_count_modulo_8(uint32_t n, Uint128 count, Error *error);

#endif
