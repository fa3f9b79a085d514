#include "cli/commands/command.h"
#include "cli/input.h"
#include "cli/options/engine.h"
#include "cli/output/message.h"
#include "cli/output/text.h"
#include "parse/count_reader.h"
#include "parse/solution_reader.h"

#include <inttypes.h>

typedef struct {
    SolutionReader reader;
    ReadStatus status; /* of the last read */
    uint32_t min_n;
    uint32_t max_n;
} SolutionInput;

static const char *get_plural_suffix(uint64_t count) { return count == 1 ? "" : "s"; }

static bool read_candidate(nq_candidate *candidate, void *context) {
    SolutionInput *input = context;
    input->status = read_solution(&input->reader, candidate);
    if (input->status != READ_RECORD)
        return false;
    input->min_n = candidate->n < input->min_n ? candidate->n : input->min_n;
    input->max_n = candidate->n > input->max_n ? candidate->n : input->max_n;
    return true;
}

static nq_coverage parse_coverage(const Arguments *arguments) {
    const bool is_unique = has_option(arguments, OPTION_UNIQUE);
    if (has_option(arguments, OPTION_COMPLETE))
        return is_unique ? NQ_COVERAGE_CLASSES : NQ_COVERAGE_ALL;
    if (is_unique)
        die_usage("check --unique requires --complete or --counts");
    return NQ_COVERAGE_ANY;
}

static void print_summary(const SolutionInput *input, nq_coverage coverage) {
    static const char *const conclusions[] = {
        [NQ_COVERAGE_ANY] = "",
        [NQ_COVERAGE_ALL] = ": every solution exactly once",
        [NQ_COVERAGE_CLASSES] = ": every class exactly once",
    };
    const uint64_t count = input->reader.solution_count;
    print_text("%" PRIu64 " valid solution%s of n = %" PRIu32, count, get_plural_suffix(count),
               input->min_n);
    if (input->max_n > input->min_n)
        print_text(" to %" PRIu32, input->max_n);
    print_text("%s\n", conclusions[coverage]);
}

/* Signals are not deferred: there is nothing to flush, and a read may block. */
static int check_solutions(const Arguments *arguments, const char *path) {
    const nq_coverage coverage = parse_coverage(arguments);
    nq_options options = parse_engine_options(arguments);
    FILE *stream = open_input(path);
    ParseError error;
    SolutionInput input = {.status = READ_FAILED, .min_n = UINT32_MAX};
    options.context = &input;
    nq_result result = {};
    nq_status status = NQ_OK;
    if (init_solution_reader(&input.reader, stream, get_option_value(arguments, OPTION_SYMBOLS),
                             &error))
        status = nq_check_solutions(read_candidate, coverage, &options, &result);
    destroy_solution_reader(&input.reader);
    fclose(stream);
    if (input.status == READ_FAILED)
        die_parse_error(path, &error);
    if (status != NQ_OK)
        die(get_exit_status(status), "%s: %s", get_input_name(path), result.message);
    print_summary(&input, coverage);
    return EXIT_SUCCESS;
}

typedef enum { VERDICT_CORRECT, VERDICT_WRONG, VERDICT_UNCHECKED, VERDICT_COUNT } Verdict;

static Verdict check_record(const CountRecord *record, bool is_unique, const char *name) {
    nq_result result = {};
    if (record->has_count &&
        nq_check_count(record->n, record->count, is_unique, &result) != NQ_OK) {
        print_message("%s: line %zu: %s", name, record->line, result.message);
        return VERDICT_WRONG;
    }
    if (result.published)
        return VERDICT_CORRECT;
    print_message("%s: line %zu: n = %" PRIu32 " is unchecked: %s", name, record->line, record->n,
                  record->has_count ? "no count is published" : "its count is empty");
    return VERDICT_UNCHECKED;
}

static int check_counts(const Arguments *arguments, const char *path) {
    reject_options(arguments, OPTION_COUNTS, OPTION_BIT(COMPLETE) | OPTION_BIT(SYMBOLS));
    const bool is_unique = has_option(arguments, OPTION_UNIQUE);
    FILE *stream = open_input(path);
    ParseError error;
    CountReader reader;
    uint64_t tallies[VERDICT_COUNT] = {};
    ReadStatus status = READ_FAILED;
    if (init_count_reader(&reader, stream, is_unique, &error))
        for (CountRecord record; (status = read_count(&reader, &record)) == READ_RECORD;)
            tallies[check_record(&record, is_unique, get_input_name(path))]++;
    free(reader.window.source.buffer);
    fclose(stream);
    if (status == READ_FAILED)
        die_parse_error(path, &error);
    print_text("%" PRIu64 " correct, %" PRIu64 " wrong, %" PRIu64 " unchecked\n",
               tallies[VERDICT_CORRECT], tallies[VERDICT_WRONG], tallies[VERDICT_UNCHECKED]);
    return tallies[VERDICT_WRONG] ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

static int run_check(const Arguments *arguments) {
    const char *path = arguments->operand_count ? arguments->operands[0] : "-";
    return has_option(arguments, OPTION_COUNTS) ? check_counts(arguments, path)
                                                : check_solutions(arguments, path);
}

const Command command_check = {
    .name = "check",
    .operands = "[FILE]",
    .summary = "check another solver's solutions, or its counts",
    .details = "Check that FILE, or standard input, holds only valid solutions: drawings, lists\n"
               "of columns from 0 or from 1, or the output of 'list --json'. The status is 3 if\n"
               "a check fails. Messages count rows from 1 at the top.\n",
    .max_operand_count = 1,
    .options = OPTION_BIT(COMPLETE) | OPTION_BIT(COUNTS) | OPTION_BIT(UNIQUE) |
               OPTION_BIT(SYMBOLS) | RESOURCE_OPTIONS,
    .run = run_check,
};
