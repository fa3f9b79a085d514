#include "estimate/statistics.h"

#include <math.h>
#include <stdlib.h>

void add_sample(SampleSums *sums, double value) {
    sums->count++;
    sums->sum += value;
    sums->sum_of_squares += value * value;
}

double compute_mean(SampleSums sums) { return sums.count ? sums.sum / (double)sums.count : 0; }

/* The 97.5th percentile of Student's t-distribution, fitted to within 3%. */
static double compute_t_quantile(double degrees_of_freedom) {
    return 1.96 + 2.4 / degrees_of_freedom + 8.4 / pow(degrees_of_freedom, 3);
}

nq_interval compute_interval(SampleSums sums, double scale) {
    const double count = (double)sums.count;
    const double mean = compute_mean(sums);
    const double standard_error =
        sqrt(fmax(sums.sum_of_squares / count - mean * mean, 0) / (count - 1));
    return (nq_interval){scale * mean, scale * compute_t_quantile(count - 1) * standard_error};
}

static int compare_doubles(const void *first, const void *second) {
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double get_quantile(const double *sorted, size_t count, double fraction) {
    const double position = fraction * (double)(count - 1);
    const double below = sorted[(size_t)position];
    return below + (position - floor(position)) * (sorted[(size_t)ceil(position)] - below);
}

Quartiles compute_quartiles(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (Quartiles){get_quantile(values, count, 0.25), get_quantile(values, count, 0.5),
                       get_quantile(values, count, 0.75)};
}
