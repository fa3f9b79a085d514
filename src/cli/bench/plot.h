/* The plot of `nqueens bench`. */
#ifndef NQ_CLI_BENCH_PLOT_H
#define NQ_CLI_BENCH_PLOT_H

#include "cli/bench/plan.h"
#include "cli/bench/table.h"

/* Plots the speed-up against the thread count if `plan` has several, and otherwise the time against
 * n. `rows` is not empty, and is in ascending order of n. Exits on failure. */
void write_plot(const char *image_path, const BenchPlan *plan, const BenchRowArray *rows);

#endif
