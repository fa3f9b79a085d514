#include "cli/options/arguments.h"

#include "cli/options/values.h"
#include "cli/output/message.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/* The leading "-" makes getopt return each operand in order, as OPERAND_CODE. Each digit is an
 * option with an optional value, so that "-1" is reported as an invalid number and not as an
 * unknown option. */
#define SHORT_OPTIONS_PREFIX "-0::1::2::3::4::5::6::7::8::9::"
constexpr int OPERAND_CODE = 1;
constexpr int FIRST_LONG_OPTION_CODE = UCHAR_MAX + 1;
constexpr size_t LONG_NAME_SIZE = 32;

static int get_getopt_code(OptionId id) {
    const char short_name = option_table[id].short_name;
    return short_name ? short_name : FIRST_LONG_OPTION_CODE + (int)id;
}

static void build_getopt_tables(struct option *long_options, char *short_options) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &option_table[id];
        long_options[id] = (struct option){
            .name = option->name,
            .has_arg = option->value_name ? required_argument : no_argument,
            .val = get_getopt_code(id),
        };
        if (option->short_name)
            *short_options++ = option->short_name;
        if (option->short_name && option->value_name)
            *short_options++ = ':';
    }
}

static OptionId find_option_id(int getopt_code) {
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (get_getopt_code(id) == getopt_code)
            return id;
    exit(EXIT_BAD_INPUT); /* getopt has printed the error */
}

Arguments parse_arguments(int argc, char **argv) {
    struct option long_options[OPTION_COUNT + 1] = {};
    char short_options[sizeof SHORT_OPTIONS_PREFIX + 2 * (size_t)OPTION_COUNT] =
        SHORT_OPTIONS_PREFIX;
    build_getopt_tables(long_options, short_options + strlen(short_options));

    Arguments arguments = {.operands = xreallocarray(nullptr, (size_t)argc + 1, sizeof(char *))};
    argv[0] = PROGRAM_NAME; /* the prefix of getopt's messages */
    for (int code; (code = getopt_long(argc, argv, short_options, long_options, nullptr)) != -1;) {
        if (code == OPERAND_CODE || (code < FIRST_LONG_OPTION_CODE && isdigit(code))) {
            arguments.operands[arguments.operand_count++] = argv[optind - 1];
            continue;
        }
        const ParsedOption option = {find_option_id(code), optarg ? optarg : ""};
        arguments.options =
            xreallocarray(arguments.options, arguments.option_count + 1, sizeof option);
        arguments.options[arguments.option_count++] = option;
    }
    while (optind < argc) /* the operands after "--" */
        arguments.operands[arguments.operand_count++] = argv[optind++];
    arguments.operands[arguments.operand_count] = nullptr;
    return arguments;
}

void destroy_arguments(Arguments *arguments) {
    free(arguments->options);
    free(arguments->operands);
}

const char *get_option_value(const Arguments *arguments, OptionId id) {
    for (size_t i = arguments->option_count; i-- > 0;)
        if (arguments->options[i].id == id)
            return arguments->options[i].value;
    return nullptr;
}

/* Returns OPTION_COUNT if none of `options` is present. */
static OptionId find_present_option(const Arguments *arguments, OptionSet options) {
    OptionId id = 0;
    while (id < OPTION_COUNT && !(contains_option(options, id) && has_option(arguments, id)))
        id++;
    return id;
}

bool has_any_option(const Arguments *arguments, OptionSet options) {
    return find_present_option(arguments, options) < OPTION_COUNT;
}

void reject_options(const Arguments *arguments, OptionId id, OptionSet conflicts) {
    const OptionId conflict = find_present_option(arguments, conflicts);
    if (conflict < OPTION_COUNT)
        die_usage("--%s cannot be combined with --%s", option_table[id].name,
                  option_table[conflict].name);
}

static const char *format_long_name(OptionId id, char name[LONG_NAME_SIZE]) {
    snprintf(name, LONG_NAME_SIZE, "--%s", option_table[id].name);
    return name;
}

uint64_t parse_integer_option(const Arguments *arguments, OptionId id, uint64_t min, uint64_t max,
                              uint64_t default_value) {
    const char *text = get_option_value(arguments, id);
    char name[LONG_NAME_SIZE];
    return text ? parse_integer(format_long_name(id, name), text, min, max) : default_value;
}

uint32_t parse_choice_option(const Arguments *arguments, OptionId id, const char *const *choices) {
    const char *text = get_option_value(arguments, id);
    char name[LONG_NAME_SIZE];
    return text ? parse_choice(format_long_name(id, name), text, choices) : 0;
}
