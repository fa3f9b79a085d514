#include "cli/bench/gnuplot.h"
#include "cli/bench/plot.h"
#include "cli/commands/command.h"
#include "cli/options/engine.h"
#include "cli/output/message.h"
#include "cli/output/text.h"
#include "cli/progress.h"

#include <inttypes.h>

static TableFormat parse_table_format(const Arguments *arguments) {
    const bool is_csv = has_option(arguments, OPTION_CSV);
    const bool is_json = has_option(arguments, OPTION_JSON);
    if (is_csv && is_json)
        die_usage("--csv and --json cannot be used together");
    return is_csv ? TABLE_CSV : is_json ? TABLE_JSON : TABLE_TEXT;
}

/* Appends a row for each thread count. Exits on failure. */
static void time_engine(const Arguments *arguments, const BenchPlan *plan, uint32_t n,
                        nq_engine engine, BenchRowArray *rows) {
    /* The reference engine is serial, so its rows would all be the same. */
    const size_t timing_count = engine == NQ_ENGINE_REFERENCE ? 1 : plan->thread_counts.count;
    nq_timing timings[MAX_LIST_LENGTH];
    for (size_t i = 0; i < timing_count; i++)
        timings[i] = (nq_timing){.threads = plan->thread_counts.values[i]};
    nq_options options = plan->options;
    options.engine = engine;
    BenchRow row = {.n = n, .requested_engine = engine};
    begin_progress(&options, arguments, "n = %" PRIu32 ", %s", n, nq_engine_name(engine));
    const nq_status status =
        nq_bench(&(nq_board){.n = n}, plan->repeat, &options, timings, timing_count, &row.result);
    require_success(end_progress(status), &row.result);
    for (size_t i = 0; i < timing_count; i++) {
        row.timing = timings[i];
        row.result.threads = timings[i].threads;
        row.result.seconds = timings[i].seconds;
        if (!append_item(rows, row))
            die(EXIT_FAILURE, "out of memory");
    }
}

static int run_bench(const Arguments *arguments) {
    const TableFormat format = parse_table_format(arguments);
    const BenchPlan plan = parse_bench_plan(arguments);
    const char *image_path = get_option_value(arguments, OPTION_PLOT);
    if (image_path)
        check_plot_requirements(image_path);

    BenchRowArray rows = {};
    for (uint32_t n = 0; n <= NQ_MAX_N; n++) {
        for (size_t i = 0; i < plan.engines.count; i++) {
            const nq_engine engine = (nq_engine)plan.engines.values[i];
            if (!is_size_planned(&plan, engine, n))
                continue;
            const size_t printed_count = rows.count;
            time_engine(arguments, &plan, n, engine, &rows);
            if (printed_count == 0)
                print_table_header(format);
            for (size_t row = printed_count; row < rows.count; row++)
                print_table_row(format, &rows.items[row]);
            flush_output();
        }
    }
    if (image_path)
        write_plot(image_path, &plan, &rows);
    free_array(&rows);
    return EXIT_SUCCESS;
}

const Command command_bench = {
    .name = "bench",
    .operands = "[N|A..B]",
    .summary = "time the engines, serial against parallel",
    .details = "Time and check counts, and print the median, spread, speed-up and efficiency for\n"
               "each size, engine and thread count. --engine and --threads take lists with\n"
               "commas. The defaults are bitmask,bitboard,split, at sizes that suit each, on\n"
               "1, 2, 4, ... threads up to all cores.\n",
    .max_operand_count = 1,
    .options =
        ENGINE_OPTIONS | OPTION_BIT(REPEAT) | OPTION_BIT(PLOT) | OPTION_BIT(CSV) | OPTION_BIT(JSON),
    .run = run_bench,
};
