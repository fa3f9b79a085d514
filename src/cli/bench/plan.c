#include "cli/bench/plan.h"

#include "cli/options/engine.h"
#include "cli/output/message.h"

#include <inttypes.h>
#include <string.h>

/* The default sizes end where a count takes up to a second with AVX2. `max_n` applies to the sizes
 * on the command line, unless --engine names the engine: the next size takes tens of seconds. */
static const struct {
    uint32_t first_default_n;
    uint32_t last_default_n;
    uint32_t max_n;
} engine_sizes[] = {
    [NQ_ENGINE_AUTO] = {15, 18, NQ_MAX_N}, [NQ_ENGINE_SPLIT] = {15, 18, NQ_MAX_N},
    [NQ_ENGINE_BITBOARD] = {14, 16, 17},   [NQ_ENGINE_REFERENCE] = {10, 12, REFERENCE_MAX_N},
    [NQ_ENGINE_SCALAR] = {12, 14, 15},     [NQ_ENGINE_BITMASK] = {13, 15, 16},
};

static uint32_t parse_engine_item(const char *text) { return parse_engine_name(text); }

static uint32_t parse_thread_count_item(const char *text) {
    return (uint32_t)parse_integer("--threads", text, 1, NQ_MAX_THREADS);
}

static bool contains_value(const ValueList *list, uint32_t value) {
    for (size_t i = 0; i < list->count; i++)
        if (list->values[i] == value)
            return true;
    return false;
}

/* Parses the comma-separated value of option `id`, or returns `default_list` if there is none. */
static ValueList parse_list_option(const Arguments *arguments, OptionId id,
                                   uint32_t (*parse_item)(const char *text),
                                   ValueList default_list) {
    const char *text = get_option_value(arguments, id);
    if (!text)
        return default_list;
    const size_t size = strlen(text) + 1;
    char *copy = memcpy(xreallocarray(nullptr, size, 1), text, size);
    ValueList list = {};
    for (char *remainder = copy; remainder;) {
        const uint32_t value = parse_item(strsep(&remainder, ","));
        if (contains_value(&list, value))
            continue;
        if (list.count == MAX_LIST_LENGTH)
            die_usage("--%s takes at most %zu values", option_table[id].name, MAX_LIST_LENGTH);
        list.values[list.count++] = value;
    }
    free(copy);
    return list;
}

/* parse_engine_options would reject the lists, so it does not get them. */
static nq_options parse_common_options(const Arguments *arguments) {
    Arguments common = {
        .options = xreallocarray(nullptr, arguments->option_count + 1, sizeof(ParsedOption))};
    for (size_t i = 0; i < arguments->option_count; i++)
        if (!contains_option(OPTION_BIT(ENGINE) | OPTION_BIT(THREADS), arguments->options[i].id))
            common.options[common.option_count++] = arguments->options[i];
    const nq_options options = parse_engine_options(&common);
    destroy_arguments(&common);
    return options;
}

static ValueList list_default_thread_counts(uint32_t cpu_count) {
    ValueList list = {};
    for (uint32_t thread_count = 1; thread_count < cpu_count; thread_count *= 2)
        list.values[list.count++] = thread_count;
    list.values[list.count++] = cpu_count;
    return list;
}

static void warn_of_oversubscription(const ValueList *thread_counts, uint32_t cpu_count) {
    uint32_t max_count = 0;
    for (size_t i = 0; i < thread_counts->count; i++)
        if (thread_counts->values[i] > max_count)
            max_count = thread_counts->values[i];
    if (max_count > cpu_count)
        print_message("warning: %" PRIu32 " threads, but only %" PRIu32
                      " core%s available; more threads than cores add no speed",
                      max_count, cpu_count, cpu_count == 1 ? " is" : "s are");
}

BenchPlan parse_bench_plan(const Arguments *arguments) {
    static const ValueList default_engines = {
        {NQ_ENGINE_BITMASK, NQ_ENGINE_BITBOARD, NQ_ENGINE_SPLIT}, 3};
    const uint32_t cpu_count = nq_cpu_count();
    BenchPlan plan = {
        .options = parse_common_options(arguments),
        .engines = parse_list_option(arguments, OPTION_ENGINE, parse_engine_item, default_engines),
        .thread_counts = parse_list_option(arguments, OPTION_THREADS, parse_thread_count_item,
                                           list_default_thread_counts(cpu_count)),
        .repeat = (uint32_t)parse_integer_option(arguments, OPTION_REPEAT, 1, NQ_MAX_REPEAT, 0),
        .has_sizes = arguments->operand_count > 0,
        .has_engines = has_option(arguments, OPTION_ENGINE),
    };
    if (plan.has_sizes)
        plan.sizes = parse_size_range(arguments->operands[0], NQ_MAX_N);
    warn_of_oversubscription(&plan.thread_counts, cpu_count);
    return plan;
}

bool is_size_planned(const BenchPlan *plan, nq_engine engine, uint32_t n) {
    if (!plan->has_sizes)
        return n >= engine_sizes[engine].first_default_n &&
               n <= engine_sizes[engine].last_default_n;
    return n >= plan->sizes.first && n <= plan->sizes.last &&
           (plan->has_engines || n <= engine_sizes[engine].max_n);
}
