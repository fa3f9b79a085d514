/* A hash set of solutions with one n <= NQ_MAX_N, which numbers them in the order of insertion. */
#ifndef NQ_CORE_SOLUTION_SET_H
#define NQ_CORE_SOLUTION_SET_H

#include "core/array.h"
#include "core/error.h"

typedef struct {
    uint32_t hash;
    uint32_t number; /* of the solution, from 1; 0 in an empty slot */
} SolutionSlot;

/* With only `n` and `max_bytes` set, it is empty. */
typedef struct {
    uint32_t n;
    size_t max_bytes;
    uint32_t count;
    size_t slot_count; /* a power of 2, or 0 */
    SolutionSlot *slots;
    uint8_t *columns; /* n for each solution */
    uint64_t *lines;  /* one for each solution */
} SolutionSet;

/* Returns the number of the solution, from 1, or 0 if the set lacks it. */
uint32_t find_solution(const SolutionSet *set, const uint8_t *columns);

/* Adds a solution that the set lacks, with its line in the input. Fails with NQ_NO_MEMORY. */
bool add_solution(SolutionSet *set, const uint8_t *columns, uint64_t line, Error *error);

void destroy_solution_set(SolutionSet *set);

#endif
