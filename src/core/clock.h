/* The library's only clock. LLVM's omp_get_wtime follows the wall clock, which can step back. */
#ifndef NQ_CORE_CLOCK_H
#define NQ_CORE_CLOCK_H

#include <time.h>

/* Seconds since an arbitrary origin. */
static inline double get_time() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
