#include "cli/commands/command.h"
#include "cli/options/engine.h"
#include "cli/output/duration.h"
#include "cli/output/message.h"
#include "cli/output/summary.h"
#include "cli/progress.h"

#include <inttypes.h>
#include <math.h>

static void print_core_time(const nq_merged *merged) {
    char duration[DURATION_SIZE];
    print_text("core time  %s so far", format_duration(merged->core_seconds, duration));
    if (merged->core_seconds_left > 0)
        print_text(", about %s left", format_duration(merged->core_seconds_left, duration));
    print_text("\n");
}

static void print_status_text(const nq_merged *merged, const nq_result *result) {
    if (!merged->shards) {
        print_text("job        not started: no journal has a header yet\n");
        return;
    }
    print_text("job        n = %" PRIu32 ", %s\n", merged->board.n, nq_engine_name(result->engine));
    print_text("units      %" PRIu64 " of %" PRIu64 " done\n", merged->units_done, merged->units);
    print_text("work       %.1f%% done\n", floor(merged->fraction * 1000) / 10);
    print_core_time(merged);
    const char *shards = format_incomplete_shards(merged);
    print_text("shards     %" PRIu32 "; incomplete: %s\n", merged->shards,
               *shards ? shards : "none");
}

static int run_status(const Arguments *arguments) {
    nq_options options = parse_engine_options(arguments);
    nq_merged merged;
    nq_result result;
    begin_progress(&options, arguments, "reading journals");
    require_success(end_progress(nq_summarize(arguments->operands, arguments->operand_count,
                                              &options, &merged, &result)),
                    &result);
    if (has_option(arguments, OPTION_JSON))
        print_summary_json(&merged, &result);
    else
        print_status_text(&merged, &result);
    return EXIT_SUCCESS;
}

const Command command_status = {
    .name = "status",
    .operands = "FILE...",
    .summary = "show how far a count is, from its journals",
    .details = "Print the units and the share of the work that the journals of one job contain,\n"
               "the core time so far and left, and the incomplete shards. The journals may be\n"
               "complete, partial or still growing.\n",
    .min_operand_count = 1,
    .max_operand_count = SIZE_MAX,
    .options = OPTION_BIT(MEMORY) | OPTION_BIT(QUIET) | OPTION_BIT(JSON),
    .run = run_status,
};
