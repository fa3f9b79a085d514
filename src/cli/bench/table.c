#include "cli/bench/table.h"

#include "cli/output/result.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

constexpr size_t CELL_SIZE = 32;

void print_table_header(TableFormat format) {
    if (format == TABLE_TEXT)
        print_text("%2s %14s  %-9s %-8s %7s %11s %7s %8s %10s\n", "n", "count", "engine", "isa",
                   "threads", "seconds", "spread", "speed-up", "efficiency");
    if (format == TABLE_CSV)
        print_text("n,count,engine,isa,threads,seconds,runs,spread,speedup,efficiency\n");
}

/* A single run has no spread, which each format shows as a missing value. */
static bool has_spread(const nq_timing *timing) { return timing->runs > 1; }

static void print_text_row(const BenchRow *row) {
    const nq_timing *timing = &row->timing;
    char count[NQ_NUMBER_SIZE];
    char spread[CELL_SIZE] = "-";
    if (has_spread(timing))
        snprintf(spread, sizeof spread, "%.1f%%", 100 * timing->spread);
    print_text("%2" PRIu32 " %14s  %-9s %-8s %7" PRIu32 " %11.6f %7s %8.2f %9.0f%%\n", row->n,
               nq_format(row->result.count, count), nq_engine_name(row->result.engine),
               nq_isa_name(row->result.isa), timing->threads, timing->seconds, spread,
               timing->speedup, 100 * timing->efficiency);
}

static void print_csv_row(const BenchRow *row) {
    const nq_timing *timing = &row->timing;
    char count[NQ_NUMBER_SIZE];
    char spread[CELL_SIZE] = "";
    if (has_spread(timing))
        snprintf(spread, sizeof spread, "%.6f", timing->spread);
    print_text("%" PRIu32 ",%s,%s,%s,%" PRIu32 ",%.6f,%" PRIu32 ",%s,%.6f,%.6f\n", row->n,
               nq_format(row->result.count, count), nq_engine_name(row->result.engine),
               nq_isa_name(row->result.isa), timing->threads, timing->seconds, timing->runs, spread,
               timing->speedup, timing->efficiency);
}

static void print_json_row(const BenchRow *row) {
    const nq_timing *timing = &row->timing;
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    write_count_members(&json, row->n, &row->result, nullptr);
    write_execution_members(&json, &row->result);
    write_json_integer(&json, "runs", timing->runs);
    write_json_double(&json, "spread", has_spread(timing) ? timing->spread : NAN);
    write_json_double(&json, "speedup", timing->speedup);
    write_json_double(&json, "efficiency", timing->efficiency);
    end_json_object(&json);
}

void print_table_row(TableFormat format, const BenchRow *row) {
    if (format == TABLE_TEXT)
        print_text_row(row);
    else if (format == TABLE_CSV)
        print_csv_row(row);
    else
        print_json_row(row);
}
