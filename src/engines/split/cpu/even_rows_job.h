/* Counts the solutions whose queens on even squares fill a given set of rows. */
#ifndef NQ_SPLIT_CPU_EVEN_ROWS_JOB_H
#define NQ_SPLIT_CPU_EVEN_ROWS_JOB_H

#include "engines/engine.h"

/* See Engine.create_even_rows_job. */
Job *create_cpu_even_rows_job(const Board *board, uint32_t row_mask, const JobOptions *options,
                              Error *error);

#endif
