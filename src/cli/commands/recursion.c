#include "cli/commands/command.h"
#include "cli/options/values.h"
#include "cli/output/message.h"
#include "recursion/examples.h"

#include <inttypes.h>

static const Example *find_example(const char *name) {
    const char *names[EXAMPLE_COUNT + 1] = {};
    for (size_t i = 0; i < EXAMPLE_COUNT; i++)
        names[i] = examples[i].name;
    return &examples[parse_choice("EXAMPLE", name, names)];
}

static uint32_t parse_example_argument(const Example *example, const char *text) {
    uint64_t n;
    const char *suffix = scan_integer(text, UINT64_MAX, &n);
    if (suffix && !*suffix && n > example->max_n)
        die_usage("%s %s would %s; the maximum is %" PRIu32, example->name, text,
                  example->limit_reason, example->max_n);
    return (uint32_t)parse_integer("N", text, 0, example->max_n);
}

static int run_recursion(const Arguments *arguments) {
    const Example *example = find_example(arguments->operands[0]);
    Tracer tracer = {.stream = stdout, .is_enabled = has_option(arguments, OPTION_TRACE)};
    example->run(&tracer, parse_example_argument(example, arguments->operands[1]));
    return EXIT_SUCCESS;
}

const Command command_recursion = {
    .name = "recursion",
    .operands = "EXAMPLE N",
    .summary = "run countdown, countdown-else or factorial",
    .details = "countdown recurses from N down to 2, and prints each n as the calls return;\n"
               "countdown-else prints only the innermost. N is at most 10000.\n"
               "factorial prints N!, for N up to 20.\n",
    .min_operand_count = 2,
    .max_operand_count = 2,
    .options = OPTION_BIT(TRACE),
    .run = run_recursion,
};
