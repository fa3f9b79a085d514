#include "cli/commands/command.h"
#include "cli/options/board.h"
#include "cli/options/engine.h"
#include "cli/options/format.h"
#include "cli/output/message.h"
#include "cli/output/result.h"
#include "cli/progress.h"
#include "parse/grid.h"

#include <inttypes.h>

static nq_board parse_board(const Arguments *arguments) {
    if (arguments->operand_count && !has_any_option(arguments, BOARD_OPTIONS))
        return (nq_board){
            .n = (uint32_t)parse_integer("n", arguments->operands[0], 0, NQ_MAX_SOLUTION_N)};
    return parse_single_board(arguments, "solve");
}

static int run_solve(const Arguments *arguments) {
    const nq_board board = parse_board(arguments);
    const SolutionFormat format = parse_format_option(arguments, FORMAT_COLUMNS);
    if (format == FORMAT_BOARD && board.n > MAX_GRID_SIDE)
        die_usage("n is %" PRIu32 "; the maximum for --format board is %zu", board.n,
                  MAX_GRID_SIDE);
    nq_options options = parse_engine_options(arguments);
    uint32_t *columns = xreallocarray(nullptr, board.n + 1, sizeof *columns);
    nq_result result;
    begin_progress(&options, arguments, "n = %" PRIu32, board.n);
    const nq_status status = end_progress(nq_solve(&board, &options, columns, &result));
    if (status == NQ_OK && result.count.low)
        print_large_solution(format, columns, board.n);
    free(columns);
    require_success(status, &result);
    if (result.count.low)
        return EXIT_SUCCESS;
    print_no_solution(board.n, &result);
    return EXIT_FAILURE;
}

const Command command_solve = {
    .name = "solve",
    .operands = "[N]",
    .summary = "print one solution, for N up to 10,000,000",
    .details = "Print any one solution, by default as a line of columns, which count from 0.\n"
               "With --queen, --block or --board, N is at most 32. If there is no solution,\n"
               "the status is 1.\n",
    .max_operand_count = 1,
    .options = BOARD_OPTIONS | RESOURCE_OPTIONS | OPTION_BIT(ISA) | OPTION_BIT(QUIET) |
               OPTION_BIT(FORMAT) | OPTION_BIT(JSON),
    .run = run_solve,
};
