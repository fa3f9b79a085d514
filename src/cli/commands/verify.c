/* A table with a row for each n, and a column for each engine and instruction set. */
#include "cli/commands/command.h"
#include "cli/options/engine.h"
#include "cli/options/values.h"
#include "cli/output/message.h"
#include "cli/output/text.h"
#include "cli/progress.h"

#include <inttypes.h>
#include <string.h>

constexpr uint32_t MAX_KNOWN_N = 29;
constexpr uint32_t DEFAULT_MAX_N = 18;
constexpr int CELL_WIDTH = 10;

/* The maximum n for each engine. Without a range operand, the table takes seconds on two cores with
 * the portable kernels. With one, --engine raises that engine's maximum to MAX_KNOWN_N. */
static const struct {
    uint32_t without_range;
    uint32_t with_range;
} max_sizes[] = {
    [NQ_ENGINE_SPLIT] = {DEFAULT_MAX_N, MAX_KNOWN_N},
    [NQ_ENGINE_BITBOARD] = {15, 18},
    [NQ_ENGINE_REFERENCE] = {REFERENCE_MAX_N, REFERENCE_MAX_N},
    [NQ_ENGINE_SCALAR] = {REFERENCE_MAX_N, REFERENCE_MAX_N},
    [NQ_ENGINE_BITMASK] = {14, 16},
};

typedef enum { TEST_PASSED, TEST_FAILED, TEST_SKIPPED, TEST_STATUS_COUNT } TestStatus;
static const char *const status_names[TEST_STATUS_COUNT] = {"passed", "FAILED", "skipped"};

/* One column of the table. */
typedef struct {
    nq_options options;
    uint32_t max_n;
} VerifyConfig;

constexpr uint32_t MAX_CONFIG_COUNT = 2 + 2 * NQ_ISA_PORTABLE;

typedef struct {
    const Arguments *arguments;
    VerifyConfig configs[MAX_CONFIG_COUNT]; /* the reference engine's is first */
    size_t config_count;
    uint32_t status_counts[TEST_STATUS_COUNT];
} VerifyTable;

static void add_config(VerifyTable *table, nq_options requested, nq_engine engine, nq_isa isa) {
    uint32_t max_n = max_sizes[engine].without_range;
    if (table->arguments->operand_count)
        max_n = requested.engine == engine ? MAX_KNOWN_N : max_sizes[engine].with_range;
    requested.engine = engine;
    requested.isa = isa;
    table->configs[table->config_count++] = (VerifyConfig){requested, max_n};
}

static void select_configs(VerifyTable *table) {
    const nq_options requested = parse_engine_options(table->arguments);
    add_config(table, requested, NQ_ENGINE_REFERENCE, NQ_ISA_PORTABLE);
    if (requested.engine == NQ_ENGINE_AUTO || requested.engine == NQ_ENGINE_BITMASK)
        add_config(table, requested, NQ_ENGINE_BITMASK, NQ_ISA_PORTABLE);
    if (requested.engine == NQ_ENGINE_SCALAR)
        add_config(table, requested, NQ_ENGINE_SCALAR, NQ_ISA_PORTABLE);
    for (nq_engine engine = NQ_ENGINE_BITBOARD; engine > NQ_ENGINE_AUTO; engine--)
        for (nq_isa isa = NQ_ISA_AUTO + 1; nq_isa_name(isa); isa++)
            if (nq_isa_available(isa) && (requested.isa == NQ_ISA_AUTO || requested.isa == isa) &&
                (requested.engine == NQ_ENGINE_AUTO || requested.engine == engine))
                add_config(table, requested, engine, isa);
}

/* `expected_count` is empty until a cell of the row passes, and then holds that cell's count. */
static TestStatus verify_cell(const VerifyTable *table, const VerifyConfig *config, uint32_t n,
                              char expected_count[NQ_NUMBER_SIZE]) {
    if (n > config->max_n)
        return TEST_SKIPPED;
    nq_options options = config->options;
    const char *engine = nq_engine_name(options.engine);
    const char *isa = nq_isa_name(options.isa);
    nq_result result;
    begin_progress(&options, table->arguments, "n = %" PRIu32 ", %s, %s", n, engine, isa);
    const nq_status status = end_progress(nq_count(&(nq_board){.n = n}, &options, &result));
    if (status == NQ_CHECK_FAILED) {
        print_message("%s, %s: %s", engine, isa, result.message);
        return TEST_FAILED;
    }
    require_success(status, &result);

    char count[NQ_NUMBER_SIZE];
    nq_format(result.count, count);
    if (*expected_count && strcmp(count, expected_count) != 0) {
        print_message("%s, %s: n = %" PRIu32 ": counted %s, but an earlier column has %s", engine,
                      isa, n, count, expected_count);
        return TEST_FAILED;
    }
    memcpy(expected_count, count, sizeof count);
    return TEST_PASSED;
}

static void print_header(const VerifyTable *table) {
    print_text("  ");
    for (size_t i = 0; i < table->config_count; i++)
        print_text("%*s", CELL_WIDTH, nq_engine_name(table->configs[i].options.engine));
    print_text("\n n");
    for (size_t i = 0; i < table->config_count; i++)
        print_text("%*s", CELL_WIDTH, nq_isa_name(table->configs[i].options.isa));
    print_text("\n");
    flush_output();
}

/* The row is printed after its last cell, so that the progress line cannot overwrite part of it. */
static void verify_row(VerifyTable *table, uint32_t n) {
    char expected_count[NQ_NUMBER_SIZE] = "";
    TestStatus statuses[MAX_CONFIG_COUNT] = {};
    for (size_t i = 0; i < table->config_count; i++) {
        statuses[i] = verify_cell(table, &table->configs[i], n, expected_count);
        table->status_counts[statuses[i]]++;
    }
    print_text("%2" PRIu32, n);
    for (size_t i = 0; i < table->config_count; i++)
        print_text("%*s", CELL_WIDTH, status_names[statuses[i]]);
    print_text("\n");
    flush_output();
}

static int run_verify(const Arguments *arguments) {
    const SizeRange range = arguments->operand_count
                                ? parse_size_range(arguments->operands[0], MAX_KNOWN_N)
                                : (SizeRange){.last = DEFAULT_MAX_N};
    VerifyTable table = {.arguments = arguments};
    select_configs(&table);
    print_header(&table);
    for (uint32_t n = range.first; n <= range.last; n++)
        verify_row(&table, n);
    print_text("%" PRIu32 " passed, %" PRIu32 " failed, %" PRIu32 " skipped\n",
               table.status_counts[TEST_PASSED], table.status_counts[TEST_FAILED],
               table.status_counts[TEST_SKIPPED]);
    return table.status_counts[TEST_FAILED] ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

const Command command_verify = {
    .name = "verify",
    .operands = "[A..B]",
    .summary = "test every engine and instruction set on this CPU",
    .details = "Compare every engine and instruction set with the reference engine and the\n"
               "published counts, which end at n = 29. Skips reference above n = 13, bitmask\n"
               "above 16 and bitboard above 18, unless --engine names it. With no range, takes\n"
               "a few seconds.\n",
    .max_operand_count = 1,
    .options = ENGINE_OPTIONS,
    .run = run_verify,
};
