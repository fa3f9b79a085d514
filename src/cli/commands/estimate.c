#include "cli/commands/command.h"
#include "cli/options/engine.h"
#include "cli/options/values.h"
#include "cli/output/duration.h"
#include "cli/output/message.h"
#include "cli/output/result.h"
#include "cli/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

constexpr double DEFAULT_SECONDS = 30;
constexpr double SECONDS_PER_HOUR = 3600;
constexpr size_t MIB = 1 << 20;

static double parse_seconds_option(const Arguments *arguments) {
    const char *text = get_option_value(arguments, OPTION_SECONDS);
    if (!text)
        return DEFAULT_SECONDS;
    char *suffix;
    const double seconds = strtod(text, &suffix);
    if (*suffix || !(seconds > 0 && seconds <= NQ_MAX_ESTIMATE_SECONDS))
        die_usage("--seconds must be a number above 0 and at most %d, not '%s'",
                  NQ_MAX_ESTIMATE_SECONDS, text);
    return seconds;
}

/* A decimal string, so that the member has the same type as an exact count. */
static void write_rounded_count(JsonWriter *json, const char *key, double count) {
    char digits[NQ_NUMBER_SIZE];
    snprintf(digits, sizeof digits, "%.0f", count);
    write_json_string(json, key, digits);
}

static void print_estimate_json(uint32_t n, const nq_projection *projection,
                                const nq_result *result) {
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    write_json_integer(&json, "n", n);
    write_json_boolean(&json, "exact", projection->exact);
    write_json_boolean(&json, "rough", projection->rough);
    if (projection->exact)
        write_json_uint128(&json, "count", result->count);
    else
        write_rounded_count(&json, "count", projection->count.value);
    write_rounded_count(&json, "count_error", projection->count.error);
    write_json_double(&json, "projected_seconds", projection->seconds.value);
    write_json_double(&json, "projected_seconds_error", projection->seconds.error);
    write_json_integer(&json, "bytes", projection->bytes);
    write_json_integer(&json, "samples", projection->samples);
    write_execution_members(&json, result);
    write_json_integer(&json, "cores", projection->cores);
    write_json_double(&json, "core_hours", projection->core_seconds.value / SECONDS_PER_HOUR);
    write_json_double(&json, "core_hours_error", projection->core_seconds.error / SECONDS_PER_HOUR);
    write_json_integer(&json, "shards", projection->shards);
    end_json_object(&json);
}

static double compute_percent_error(nq_interval interval) {
    return ceil(100 * interval.error / interval.value);
}

static const char *get_plural_suffix(uint32_t count) { return count == 1 ? "" : "s"; }

static void print_resources(const nq_projection *projection) {
    char duration[DURATION_SIZE];
    const double core_hours = projection->core_seconds.value / SECONDS_PER_HOUR;
    print_text(core_hours < 100 ? "work    %.3g core hours\n" : "work    %.0f core hours\n",
               core_hours);
    print_text("shards  %" PRIu32 " of about %s, on %" PRIu32 " core%s each\n", projection->shards,
               format_duration(projection->seconds.value / projection->shards, duration),
               projection->cores, get_plural_suffix(projection->cores));
}

static void print_estimate_text(const nq_projection *projection, const nq_result *result) {
    char duration[DURATION_SIZE];
    char digits[NQ_NUMBER_SIZE];
    if (projection->exact) {
        print_text("count   %s, exact\n", nq_format(result->count, digits));
        print_text("time    %.3f s, measured", projection->seconds.value);
    } else {
        print_text("count   %.3e +/- %.0f%%\n", projection->count.value,
                   compute_percent_error(projection->count));
        print_text("time    %s +/- %.0f%%", format_duration(projection->seconds.value, duration),
                   compute_percent_error(projection->seconds));
    }
    print_text(", on %" PRIu32 " thread%s", result->threads, get_plural_suffix(result->threads));
    if (projection->cores < result->threads)
        print_text(" sharing %" PRIu32 " core%s", projection->cores,
                   get_plural_suffix(projection->cores));
    print_text(" with %s", nq_isa_name(result->isa));
    if (result->gpus)
        print_text(", and %" PRIu32 " x %s", result->gpus, result->gpu_name);
    print_text("\n");
    print_text("memory  about %" PRIu64 " MiB\n", projection->bytes / MIB + 1);
    if (!projection->exact)
        print_resources(projection);
}

static int run_estimate(const Arguments *arguments) {
    const uint32_t n = (uint32_t)parse_integer("n", arguments->operands[0], 0, NQ_MAX_N);
    const double seconds = parse_seconds_option(arguments);
    nq_options options = parse_engine_options(arguments);
    nq_projection projection;
    nq_result result;
    begin_progress(&options, arguments, "estimating n = %" PRIu32, n);
    require_success(end_progress(nq_estimate(n, seconds, &options, &projection, &result)), &result);
    if (has_option(arguments, OPTION_JSON))
        print_estimate_json(n, &projection, &result);
    else
        print_estimate_text(&projection, &result);
    print_result_message(&result);
    return EXIT_SUCCESS;
}

const Command command_estimate = {
    .name = "estimate",
    .operands = "N",
    .summary = "project a count's time, memory and result from samples",
    .details = "Sample the work of counting N, and print the projected count, time on this\n"
               "machine and peak memory, with 95% confidence intervals; then the core hours, and\n"
               "how many shards take an hour each. A count that fits in --seconds is exact.\n",
    .min_operand_count = 1,
    .max_operand_count = 1,
    .options = OPTION_BIT(SECONDS) | OPTION_BIT(ISA) | OPTION_BIT(DEVICE) | RESOURCE_OPTIONS |
               OPTION_BIT(JSON) | OPTION_BIT(QUIET),
    .run = run_estimate,
};
