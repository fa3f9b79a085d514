/* Runs gnuplot, without a shell. These functions exit on failure. */
#ifndef NQ_CLI_BENCH_GNUPLOT_H
#define NQ_CLI_BENCH_GNUPLOT_H

#include <stdio.h>

/* Checks that gnuplot runs, and that `image_path` has a known suffix and can be written. */
void check_plot_requirements(const char *image_path);

/* Returns a temporary file that defines image_format, to which the caller appends its commands. */
FILE *begin_plot_script(const char *image_path);

/* Runs and closes `script`, and writes the image. Its path is never part of a command. */
void run_plot_script(FILE *script, const char *image_path);

#endif
