/* The start and the goal of a maze that does not mark them. */
#ifndef NQ_RECURSION_ENDPOINTS_H
#define NQ_RECURSION_ENDPOINTS_H

#include "recursion/maze.h"

/* Sets each endpoint that is NO_CELL. If both are, and the border has exactly two openings, they
 * are those openings in index order. Otherwise the start is the first open cell and the goal is the
 * last. The maze must have an open cell. */
void infer_endpoints(Maze *maze);

#endif
