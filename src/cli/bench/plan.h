/* The sizes, engines and thread counts that `nqueens bench` times. */
#ifndef NQ_CLI_BENCH_PLAN_H
#define NQ_CLI_BENCH_PLAN_H

#include "cli/options/arguments.h"
#include "cli/options/values.h"
#include "nqueens.h"

constexpr size_t MAX_LIST_LENGTH = 256;

/* Distinct values, in command-line order. */
typedef struct {
    uint32_t values[MAX_LIST_LENGTH];
    size_t count;
} ValueList;

typedef struct {
    nq_options options; /* apart from the engine and the threads */
    ValueList engines;
    ValueList thread_counts;
    uint32_t repeat; /* 0 for the library's default */
    SizeRange sizes;
    bool has_sizes;   /* on the command line; otherwise each engine has its own */
    bool has_engines; /* on the command line; otherwise slow engines skip large sizes */
} BenchPlan;

/* Exits with EXIT_BAD_INPUT on an invalid value. Warns of more threads than CPUs. */
BenchPlan parse_bench_plan(const Arguments *arguments);

bool is_size_planned(const BenchPlan *plan, nq_engine engine, uint32_t n);

#endif
