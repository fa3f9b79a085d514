/* The mean of a sample, with its confidence interval, and its quartiles. */
#ifndef NQ_ESTIMATE_STATISTICS_H
#define NQ_ESTIMATE_STATISTICS_H

#include "nqueens.h"

typedef struct {
    uint64_t count;
    double sum;
    double sum_of_squares;
} SampleSums;

void add_sample(SampleSums *sums, double value);

/* Returns 0 for an empty sample. */
double compute_mean(SampleSums sums);

/* The 95% interval of scale * mean, for sums.count >= 2. It assumes independent values, which
 * overstates the error of stratified ones. */
nq_interval compute_interval(SampleSums sums, double scale);

typedef struct {
    double lower;
    double median;
    double upper;
} Quartiles;

/* Sorts `count` >= 1 values, and interpolates linearly between them. */
Quartiles compute_quartiles(double *values, size_t count);

#endif
