/* Defines the data that the gnuplot scripts in this directory expect. bench/report does the same
 * for `make bench`. */
#include "cli/bench/plot.h"

#include "cli/bench/gnuplot.h"

#include <inttypes.h>

static const char style_script[] = {
#embed "style.gp" suffix(, 0)
};

static const char speedup_script[] = {
#embed "speedup.gp" suffix(, 0)
};

static const char time_script[] = {
#embed "time.gp" suffix(, 0)
};

constexpr size_t LINE_SIZE = 256;

/* Writes the CPU's name and a separator, or nothing if the kernel reports no name. */
static void write_cpu_name(FILE *script) {
    FILE *stream = fopen("/proc/cpuinfo", "r");
    if (!stream)
        return;
    char name[LINE_SIZE] = "";
    for (char line[LINE_SIZE]; !*name && fgets(line, sizeof line, stream);)
        if (sscanf(line, "model name : %255[^\n]", name) == 1)
            fprintf(script, "%s, ", name);
    fclose(stream);
}

static const BenchRow *find_last_row(const BenchRowArray *rows, nq_engine engine) {
    for (size_t i = rows->count; i-- > 0;)
        if (rows->items[i].requested_engine == engine)
            return &rows->items[i];
    return nullptr;
}

static void write_time_series(FILE *script, const BenchRowArray *rows, nq_engine engine) {
    fprintf(script, "x \"%s\"\n", nq_engine_name(engine));
    for (const BenchRow *row = rows->items; row < rows->items + rows->count; row++)
        if (row->requested_engine == engine)
            fprintf(script, "%" PRIu32 " %g\n", row->n, row->timing.seconds);
    fputs("\n\n", script);
}

/* The points are in ascending order of threads, whatever the order of --threads. */
static void write_speedup_series(FILE *script, const BenchRowArray *rows, nq_engine engine,
                                 uint32_t n) {
    double speedups[NQ_MAX_THREADS + 1] = {[1] = 1};
    for (const BenchRow *row = rows->items; row < rows->items + rows->count; row++)
        if (row->requested_engine == engine && row->n == n)
            speedups[row->timing.threads] = row->timing.speedup;
    fprintf(script, "x \"%s, n = %" PRIu32 "\"\n", nq_engine_name(engine), n);
    for (uint32_t thread_count = 1; thread_count <= NQ_MAX_THREADS; thread_count++)
        if (speedups[thread_count] > 0)
            fprintf(script, "%" PRIu32 " %g\n", thread_count, speedups[thread_count]);
    fputs("\n\n", script);
}

/* Returns the number of series. Several engines show the speed-up of only their largest size. */
static uint32_t write_engine_series(FILE *script, const BenchPlan *plan, const BenchRowArray *rows,
                                    nq_engine engine) {
    const BenchRow *last_row = find_last_row(rows, engine);
    if (!last_row)
        return 0;
    if (plan->thread_counts.count == 1) {
        write_time_series(script, rows, engine);
        return 1;
    }
    const uint32_t first_n = plan->engines.count == 1 ? rows->items->n : last_row->n;
    for (uint32_t n = first_n; n <= last_row->n; n++)
        write_speedup_series(script, rows, engine, n);
    return last_row->n - first_n + 1;
}

void write_plot(const char *image_path, const BenchPlan *plan, const BenchRowArray *rows) {
    const bool is_time_plot = plan->thread_counts.count == 1;
    const nq_result *last_result = &rows->items[rows->count - 1].result;
    FILE *script = begin_plot_script(image_path);
    fputs("$subtitle << END\n", script);
    write_cpu_name(script);
    fputs(nq_isa_name(last_result->isa), script);
    if (is_time_plot)
        fprintf(script, ", %" PRIu32 " thread%s", last_result->threads,
                last_result->threads == 1 ? "" : "s");

    fputs("\nEND\n$data << END\n", script);
    uint32_t series_count = 0;
    for (size_t i = 0; i < plan->engines.count; i++)
        series_count += write_engine_series(script, plan, rows, (nq_engine)plan->engines.values[i]);
    fprintf(script, "END\nseries_count = %" PRIu32 "\n", series_count);

    fputs(style_script, script);
    fputs(is_time_plot ? time_script : speedup_script, script);
    run_plot_script(script, image_path);
}
