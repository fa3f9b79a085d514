#include "cli/commands/command.h"
#include "cli/options/board.h"
#include "cli/options/engine.h"
#include "cli/options/even_rows.h"
#include "cli/options/journal.h"
#include "cli/output/message.h"
#include "cli/output/result.h"
#include "cli/progress.h"
#include "cli/unique.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef enum { PHASE_COUNT, PHASE_CHECK } Phase;

/* Exits on failure. */
static nq_result count_with_progress(const Arguments *arguments, const nq_board *board,
                                     nq_options options, Phase phase) {
    nq_result result;
    begin_progress(&options, arguments, "%sn = %" PRIu32, phase == PHASE_CHECK ? "checking " : "",
                   board->n);
    if (phase == PHASE_COUNT && !options.journal && options.engine < NQ_ENGINE_REFERENCE)
        enable_journal_hint();
    const nq_status library_status = nq_count(board, &options, &result);
    const nq_status status = end_progress(library_status);
    if (status == NQ_CANCELLED && options.journal)
        die_by_signal("interrupted; %s",
                      library_status == NQ_CANCELLED
                          ? result.message
                          : "the journal is complete; run the same command to print the count");
    require_success(status, &result);
    return result;
}

/* Exits on failure. */
static nq_result count_even_rows(const Arguments *arguments, const nq_board *board,
                                 nq_options options) {
    const uint32_t row_mask = parse_even_rows_option(arguments);
    nq_result result;
    begin_progress(&options, arguments, "n = %" PRIu32, board->n);
    require_success(end_progress(nq_count_even_rows(board->n, row_mask, &options, &result)),
                    &result);
    return result;
}

/* Exits on failure. */
static nq_result count_by_column(const Arguments *arguments, const nq_board *board,
                                 nq_options options, nq_number counts[NQ_MAX_N]) {
    nq_result result;
    begin_progress(&options, arguments, "n = %" PRIu32, board->n);
    require_success(end_progress(nq_count_by_column(board, &options, counts, &result)), &result);
    return result;
}

static nq_engine select_check_engine(const nq_board *board, nq_engine first_engine) {
    if (board->n <= REFERENCE_MAX_N && first_engine != NQ_ENGINE_REFERENCE)
        return NQ_ENGINE_REFERENCE;
    return nq_select_check_engine(board, first_engine);
}

/* Recounts `board` with another engine, and exits if the result differs from first->count. Returns
 * false if there was nothing to recount. */
static bool check_with_second_engine(const Arguments *arguments, nq_board board, nq_options options,
                                     const nq_result *first) {
    if (*first->message) {
        print_message("n = %" PRIu32 ": the count required no search, so there is nothing to check",
                      board.n);
        return false;
    }
    if (has_option(arguments, OPTION_EVEN_ROWS))
        block_excluded_squares(&board, parse_even_rows_option(arguments));
    options.device = NQ_DEVICE_CPU;
    options.engine = select_check_engine(&board, first->engine);
    const nq_result second = count_with_progress(arguments, &board, options, PHASE_CHECK);
    char first_count[NQ_NUMBER_SIZE];
    char second_count[NQ_NUMBER_SIZE];
    if (strcmp(nq_format(first->count, first_count), nq_format(second.count, second_count)) != 0)
        die(EXIT_CHECK_FAILED, "n = %" PRIu32 ": %s counted %s, but %s counted %s", board.n,
            nq_engine_name(first->engine), first_count, nq_engine_name(second.engine),
            second_count);
    print_message("n = %" PRIu32 ": %s agrees with %s", board.n, nq_engine_name(second.engine),
                  nq_engine_name(first->engine));
    return true;
}

static void print_count_json(const Arguments *arguments, const nq_board *board,
                             const nq_options *options, const nq_result *result,
                             const nq_classes *classes, const nq_number *column_counts,
                             bool is_recounted) {
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    write_count_members(&json, board->n, result, classes);
    write_execution_members(&json, result);
    write_checks_and_board(&json, board, result, is_recounted);
    if (has_option(arguments, OPTION_EVEN_ROWS)) {
        char mask[sizeof "0xffffffff"];
        snprintf(mask, sizeof mask, "0x%" PRIx32, parse_even_rows_option(arguments));
        write_json_string(&json, "even_rows", mask);
    }
    if (column_counts) {
        begin_json_array(&json, "by_column");
        for (uint32_t column = 0; column < board->n; column++)
            write_json_uint128(&json, nullptr, column_counts[column]);
        end_json_array(&json);
    }
    if (options->shards) {
        char shard[sizeof "4294967295/4294967295"];
        snprintf(shard, sizeof shard, "%" PRIu32 "/%" PRIu32, options->shard, options->shards);
        write_json_string(&json, "shard", shard);
    }
    end_json_object(&json);
}

static void count_board(const Arguments *arguments, const nq_board *board, bool is_range) {
    const bool is_by_column = has_option(arguments, OPTION_BY_COLUMN);
    if (is_by_column)
        reject_options(arguments, OPTION_BY_COLUMN,
                       JOURNAL_OPTIONS | OPTION_BIT(EVEN_ROWS) | OPTION_BIT(UNIQUE));
    const nq_options engine_options = parse_engine_options(arguments);
    const bool is_unique = parse_unique_option(arguments, board);
    const nq_options options = add_journal_options(engine_options, arguments, is_range);
    nq_number column_counts[NQ_MAX_N];
    nq_result result = is_by_column ? count_by_column(arguments, board, options, column_counts)
                       : has_option(arguments, OPTION_EVEN_ROWS)
                           ? count_even_rows(arguments, board, engine_options)
                           : count_with_progress(arguments, board, options, PHASE_COUNT);
    const bool is_recounted = has_option(arguments, OPTION_CHECK) &&
                              check_with_second_engine(arguments, *board, engine_options, &result);
    nq_classes classes;
    if (is_unique)
        classes = count_symmetry_classes(arguments, board->n, engine_options, &result);

    if (has_option(arguments, OPTION_JSON))
        print_count_json(arguments, board, &options, &result, is_unique ? &classes : nullptr,
                         is_by_column ? column_counts : nullptr, is_recounted);
    else if (is_by_column)
        print_column_counts(board->n, is_range, column_counts);
    else
        print_count(board->n, is_range, &result, is_unique ? &classes : nullptr);
    flush_output(); /* the next size may take hours */
    if (options.shards > 1)
        print_message("n = %" PRIu32 ": partial count of shard %" PRIu32 "/%" PRIu32, board->n,
                      options.shard, options.shards);
    print_result_message(&result);
    if (has_option(arguments, OPTION_TIME))
        print_timing(board->n, &result);
}

static int run_count(const Arguments *arguments) {
    const BoardRange boards = parse_board_range(arguments);
    for (uint32_t n = boards.sizes.first; n <= boards.sizes.last; n++) {
        const nq_board board = build_board(arguments, &boards, n);
        count_board(arguments, &board, boards.sizes.is_range);
    }
    return EXIT_SUCCESS;
}

const Command command_count = {
    .name = "count",
    .operands = "[N|A..B]",
    .summary = "count the solutions of one board size, or of a range",
    .details = "Print the number of solutions for N from 0 to 32, or an 'n count' line for each\n"
               "size from A to B. A count that has a published value is compared with it.\n"
               "--queen and --block may be repeated. With --board, N comes from the file, and\n"
               "- is standard input.\n",
    .max_operand_count = 1,
    .options = BOARD_OPTIONS | ENGINE_OPTIONS | OPTION_BIT(DEVICE) | JOURNAL_OPTIONS |
               OPTION_BIT(EVEN_ROWS) | OPTION_BIT(BY_COLUMN) | OPTION_BIT(UNIQUE) |
               OPTION_BIT(CHECK) | OPTION_BIT(TIME) | OPTION_BIT(JSON),
    .run = run_count,
};
