#include "cli/commands/command.h"
#include "cli/options/board.h"
#include "cli/options/engine.h"
#include "cli/output/message.h"
#include "cli/output/result.h"
#include "cli/output/summary.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/unique.h"

#include <inttypes.h>
#include <stdio.h>

/* scripts/slurm-count parses the list of shards, which may exceed the buffer of print_message. */
[[noreturn]] static void die_incomplete(const Arguments *arguments, const nq_merged *merged,
                                        const nq_result *result) {
    if (has_option(arguments, OPTION_JSON))
        print_summary_json(merged, result);
    flush_output();
    if (merged->shards <= 1)
        die(EXIT_INCOMPLETE, "%s; resume the count with --journal", result->message);
    fprintf(stderr, PROGRAM_NAME ": %s; of %" PRIu32 " shards, run these: %s\n", result->message,
            merged->shards, format_incomplete_shards(merged));
    exit_program(EXIT_INCOMPLETE);
}

static void print_merge_json(const nq_merged *merged, const nq_result *result,
                             const nq_classes *classes) {
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    write_count_members(&json, merged->board.n, result, classes);
    write_json_string(&json, "engine", nq_engine_name(result->engine));
    write_json_double(&json, "seconds", result->seconds);
    write_checks_and_board(&json, &merged->board, result, false);
    write_summary_members(&json, merged);
    end_json_object(&json);
}

static int run_merge(const Arguments *arguments) {
    nq_options options = parse_engine_options(arguments);
    nq_merged merged;
    nq_result result;
    begin_progress(&options, arguments, "reading journals");
    const nq_status status = end_progress(
        nq_merge(arguments->operands, arguments->operand_count, &options, &merged, &result));
    if (status == NQ_INCOMPLETE)
        die_incomplete(arguments, &merged, &result);
    require_success(status, &result);

    const uint32_t n = merged.board.n;
    const bool is_unique = parse_unique_option(arguments, &merged.board);
    nq_classes classes;
    if (is_unique)
        classes = count_symmetry_classes(arguments, n, options, &result);

    if (has_option(arguments, OPTION_JSON))
        print_merge_json(&merged, &result, is_unique ? &classes : nullptr);
    else
        print_count(n, false, &result, is_unique ? &classes : nullptr);
    print_result_message(&result);
    if (has_option(arguments, OPTION_TIME))
        print_message("n = %" PRIu32 ": %s, %" PRIu64 " units that took %.6f core seconds; merged "
                      "in %.6f s",
                      n, nq_engine_name(result.engine), merged.units, merged.core_seconds,
                      result.seconds);
    return EXIT_SUCCESS;
}

const Command command_merge = {
    .name = "merge",
    .operands = "FILE...",
    .summary = "sum the journals of a count's shards",
    .details = "Print the total of the journals of one job, if they contain every unit. If not,\n"
               "list the shards to run, and exit with status 4. --time prints their core time.\n",
    .min_operand_count = 1,
    .max_operand_count = SIZE_MAX,
    .options = OPTION_BIT(UNIQUE) | RESOURCE_OPTIONS | OPTION_BIT(QUIET) | OPTION_BIT(TIME) |
               OPTION_BIT(JSON),
    .run = run_merge,
};
