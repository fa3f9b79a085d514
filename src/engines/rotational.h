/* Counts the solutions of an empty board that are invariant under a rotation. */
#ifndef NQ_ENGINES_ROTATIONAL_H
#define NQ_ENGINES_ROTATIONAL_H

#include "engines/job.h"

/* The value is the number of quarter turns. */
typedef enum { QUARTER_TURN = 1, HALF_TURN = 2 } Rotation;

/* For n from 2 to NQ_MAX_N. Fails with NQ_NO_MEMORY. */
Job *create_rotational_job(uint32_t n, Rotation rotation, Error *error);

#endif
