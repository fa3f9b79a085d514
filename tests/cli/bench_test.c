/* tests/make/bench.sh tests the plots, since they need gnuplot. */
#include "cli/run.h"
#include "nqueens.h"

#include <criterion/criterion.h>
#include <fnmatch.h>
#include <string.h>

static void expect_table(ProcessResult result, const char *pattern) {
    cr_expect(result.status == 0 && fnmatch(pattern, result.out, 0) == 0, "%s%s", result.out,
              result.err);
}

Test(bench_command, prints_text) {
    expect_table(RUN("bench", "8", "--engine", "bitmask", "-t1", "--repeat", "1"),
                 " n          count  engine    isa      threads     seconds  spread speed-up "
                 "efficiency\n"
                 " 8             92  bitmask   portable       1    ?.??????       -     1.00 "
                 "      100%\n");
}

Test(bench_command, prints_json) {
    expect_table(RUN("bench", "8", "--engine", "bitmask", "-t1", "--repeat", "1", "--json"),
                 "{\"n\": 8, \"count\": \"92\", \"engine\": \"bitmask\", \"isa\": \"portable\", *"
                 "\"threads\": 1, \"seconds\": *, \"runs\": 1, \"spread\": null, "
                 "\"speedup\": 1.000000, \"efficiency\": 1.000000}\n");
}

Test(bench_command, has_a_row_for_each_size_engine_and_thread_count) {
    expect_table(run_shell("\"$NQUEENS\" bench 5..6 --engine split,reference,split -t 2,1,2 "
                           "--repeat 2 --csv | cut -d, -f 1-3,5,7"),
                 "n,count,engine,threads,runs\n"
                 "5,10,split,2,2\n5,10,split,1,2\n5,10,reference,1,2\n"
                 "6,4,split,2,2\n6,4,split,1,2\n6,4,reference,1,2\n");
}

Test(bench_command, defaults_to_three_engines_and_up_to_all_cpus) {
    char pattern[128];
    snprintf(pattern, sizeof pattern, "n,*\n8,92,bitmask,*\n8,92,bitboard,*\n8,92,split,*,%u,*",
             nq_cpu_count());
    const ProcessResult result = RUN("bench", "8", "--repeat", "1", "--csv");
    expect_table(result, pattern);
    cr_expect_str_empty(result.err);
}

Test(slow_bench_command, default_engines_skip_large_sizes) {
    expect_table(run_shell("\"$NQUEENS\" bench 18 -t1 --repeat 1 --csv | cut -d, -f 1-3"),
                 "n,count,engine\n18,666090624,split\n");
}

Test(bench_command, warns_of_more_threads_than_cores) {
    char thread_count[16];
    snprintf(thread_count, sizeof thread_count, "%u", nq_cpu_count() + 1);
    const ProcessResult result = RUN("bench", "8", "--repeat", "1", "-t", thread_count);
    cr_expect(result.status == 0 && strstr(result.err, " threads, but only "), "%s", result.err);
}

Test(bench_command, bad_input) {
    expect_error(RUN("bench", "33"), 2, "'33'");
    expect_error(RUN("bench", "--engine", "split,quick"), 2, "not 'quick'");
    expect_error(RUN("bench", "--threads", "1,,2"), 2, "not ''");
    expect_error(RUN("bench", "--threads", "1,0"), 2, "not '0'");
    expect_error(RUN("bench", "--repeat", "0"), 2, "--repeat");
    expect_error(RUN("bench", "--csv", "--json"), 2, "--csv and --json");
    expect_error(RUN("bench", "--plot", "plot.pdf"), 2, ".svg or .png");
    expect_error(run_shell("\"$NQUEENS\" bench -t $(seq -s, 257)"), 2, "at most 256");
}

Test(bench_command, checks_the_plot_requirements_before_it_counts) {
    expect_error(RUN("bench", "32", "--plot", "missing/plot.svg"), 1, "cannot write");
    expect_error(run_shell("PATH=/missing \"$NQUEENS\" bench 32 --plot /tmp/nqueens-plot.svg"), 1,
                 "needs gnuplot");
}
