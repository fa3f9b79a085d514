#include "cli/commands/command.h"
#include "cli/options/engine.h"
#include "cli/output/message.h"
#include "cli/output/result.h"
#include "cli/progress.h"

#include <inttypes.h>
#include <time.h>

/* The seed varies between runs, so that the author of a journal cannot predict the sample, and a
 * second audit checks other work units. */
static uint64_t generate_seed() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_nsec;
}

static void print_audit_json(const nq_audited *audited, uint64_t seed, const nq_result *result) {
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    write_json_integer(&json, "n", audited->n);
    write_json_integer(&json, "checked", audited->checked);
    write_json_integer(&json, "units", audited->units);
    write_json_uint128(&json, "seed", (nq_number){.low = seed});
    write_json_string(&json, "engine", nq_engine_name(result->engine));
    write_json_integer(&json, "threads", result->threads);
    write_json_double(&json, "seconds", result->seconds);
    end_json_object(&json);
}

static int run_audit(const Arguments *arguments) {
    const uint64_t sample_size = parse_integer_option(arguments, OPTION_SAMPLE, 1, UINT64_MAX, 0);
    const uint64_t seed =
        parse_integer_option(arguments, OPTION_SEED, 0, UINT64_MAX, generate_seed());
    nq_options options = parse_engine_options(arguments);
    nq_audited audited;
    nq_result result;
    begin_progress(&options, arguments, "auditing");
    const nq_status status = end_progress(nq_audit(arguments->operands, arguments->operand_count,
                                                   sample_size, seed, &options, &audited, &result));
    if (audited.wrong)
        die(EXIT_CHECK_FAILED, "%s (seed %" PRIu64 ")", result.message, seed);
    require_success(status, &result);
    if (has_option(arguments, OPTION_JSON))
        print_audit_json(&audited, seed, &result);
    else
        print_text("n = %" PRIu32 ": checked %" PRIu64 " of %" PRIu64 " units (seed %" PRIu64
                   "), and all agree\n",
                   audited.n, audited.checked, audited.units, seed);
    flush_output();
    if (has_option(arguments, OPTION_TIME))
        print_timing(audited.n, &result);
    return EXIT_SUCCESS;
}

const Command command_audit = {
    .name = "audit",
    .operands = "FILE...",
    .summary = "recount a sample of the journals' units by scalar search",
    .details = "Recount units from the journals of one job, by a scalar search that shares no\n"
               "kernel with the engine, and exit with status 3 if any differs. The journals need\n"
               "not be complete. A sample as large as they are checks every unit.\n",
    .min_operand_count = 1,
    .max_operand_count = SIZE_MAX,
    .options = OPTION_BIT(SAMPLE) | OPTION_BIT(SEED) | RESOURCE_OPTIONS | OPTION_BIT(QUIET) |
               OPTION_BIT(TIME) | OPTION_BIT(JSON),
    .run = run_audit,
};
