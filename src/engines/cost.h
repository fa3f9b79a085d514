/* The unit of the engines' cost models. */
#ifndef NQ_ENGINES_COST_H
#define NQ_ENGINES_COST_H

#include "core/uint128.h"

/* Modelled picoseconds of one core. It is an integer so that every machine selects the same engine
 * for the shards of a count. */
typedef Uint128 Cost;

constexpr uint64_t NANOSECOND = 1000;
constexpr uint64_t MICROSECOND = 1000 * NANOSECOND;
constexpr uint64_t MILLISECOND = 1000 * MICROSECOND;
constexpr uint64_t SECOND = 1000 * MILLISECOND;

static inline double convert_to_seconds(Cost cost) { return (double)cost / SECOND; }

#endif
