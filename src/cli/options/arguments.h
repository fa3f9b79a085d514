/* The command line, split into options and operands. These functions exit with EXIT_BAD_INPUT on an
 * unknown option or an invalid value. */
#ifndef NQ_CLI_OPTIONS_ARGUMENTS_H
#define NQ_CLI_OPTIONS_ARGUMENTS_H

#include "cli/options/table.h"

#include <stddef.h>

typedef struct {
    OptionId id;
    const char *value; /* "" for a flag */
} ParsedOption;

typedef struct {
    ParsedOption *options; /* in command-line order, with repetitions */
    size_t option_count;
    const char **operands; /* ends with nullptr; a command receives those after its name */
    size_t operand_count;
} Arguments;

Arguments parse_arguments(int argc, char **argv);
void destroy_arguments(Arguments *arguments);

/* The value of the last occurrence of option `id`, or nullptr. */
const char *get_option_value(const Arguments *arguments, OptionId id);

static inline bool has_option(const Arguments *arguments, OptionId id) {
    return get_option_value(arguments, id) != nullptr;
}

bool has_any_option(const Arguments *arguments, OptionSet options);

/* Exits if any of `conflicts` is present, since option `id` is. */
void reject_options(const Arguments *arguments, OptionId id, OptionSet conflicts);

/* The value as a decimal integer from `min` to `max`, or `default_value` if there is none. */
uint64_t parse_integer_option(const Arguments *arguments, OptionId id, uint64_t min, uint64_t max,
                              uint64_t default_value);

/* The index of the value in `choices`, which ends with nullptr, or 0 if there is no value. */
uint32_t parse_choice_option(const Arguments *arguments, OptionId id, const char *const *choices);

#endif
