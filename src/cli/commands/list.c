#include "cli/commands/command.h"
#include "cli/options/board.h"
#include "cli/options/engine.h"
#include "cli/options/format.h"
#include "cli/output/message.h"
#include "cli/output/result.h"
#include "cli/progress.h"
#include "cli/signals.h"

#include <inttypes.h>

typedef struct {
    SolutionFormatter *print_solution;
    uint64_t remaining_count; /* solutions until --limit is reached */
    nq_progress_fn report_progress;
} ListContext;

/* A write blocks while a pipe is full, so signals are not deferred during it. */
static void flush_solutions() {
    defer_signals(false);
    if (!get_pending_signal())
        flush_output();
    defer_signals(true);
}

static bool handle_solution(const uint8_t *columns, uint32_t n, void *context) {
    ListContext *list = context;
    list->print_solution(columns, n);
    if (get_buffered_output_size() >= OUTPUT_BLOCK_SIZE)
        flush_solutions();
    return --list->remaining_count && !get_pending_signal();
}

/* Flushing here bounds the output latency when solutions are too rare to fill a block. */
static bool handle_list_progress(const nq_progress *progress, void *context) {
    const ListContext *list = context;
    flush_solutions();
    return list->report_progress(progress, nullptr);
}

static int run_list(const Arguments *arguments) {
    const nq_board board = parse_single_board(arguments, "list");
    const bool is_unique = parse_unique_option(arguments, &board);
    ListContext list = {
        .print_solution = get_solution_formatter(parse_format_option(arguments, FORMAT_BOARD)),
        .remaining_count = parse_integer_option(arguments, OPTION_LIMIT, 1, UINT64_MAX, UINT64_MAX),
    };
    nq_options options = parse_engine_options(arguments);
    begin_progress(&options, arguments, "n = %" PRIu32, board.n);
    list.report_progress = options.progress;
    options.progress = handle_list_progress;
    options.context = &list;

    nq_result result;
    require_success(end_progress(nq_list(&board, is_unique, handle_solution, &options, &result)),
                    &result);
    if (!result.count.low)
        print_no_solution(board.n, &result);
    return EXIT_SUCCESS;
}

const Command command_list = {
    .name = "list",
    .operands = "[N]",
    .summary = "print the solutions of one board",
    .details = "Print the solutions in lexicographic order of their columns, which count from 0.\n"
               "With --unique, print only the first of each class under rotation and reflection.\n"
               "--queen, --block and --board work as for count.\n",
    .max_operand_count = 1,
    .options = BOARD_OPTIONS | ENGINE_OPTIONS | OPTION_BIT(UNIQUE) | OPTION_BIT(LIMIT) |
               OPTION_BIT(FORMAT) | OPTION_BIT(JSON),
    .run = run_list,
};
