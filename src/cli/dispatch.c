#include "cli/dispatch.h"

#include "cli/commands/registry.h"
#include "cli/descriptors.h"
#include "cli/help.h"
#include "cli/output/message.h"
#include "cli/output/text.h"
#include "cli/signals.h"

#include <ctype.h>
#include <string.h>

/* Removes the first operand if it equals `expected`. */
static bool consume_operand(Arguments *arguments, const char *expected) {
    if (!arguments->operand_count || strcmp(arguments->operands[0], expected) != 0)
        return false;
    arguments->operands++;
    arguments->operand_count--;
    return true;
}

/* Returns nullptr if the first operand is not a command name. */
static const Command *consume_command(Arguments *arguments) {
    for (const Command *const *command = command_table; *command; command++)
        if (consume_operand(arguments, (*command)->name))
            return *command;
    return nullptr;
}

/* `nqueens 8` is short for `nqueens count 8`. */
static const Command *select_default_command(const Arguments *arguments) {
    const char *operand = arguments->operands[0];
    if (operand && isalpha((unsigned char)*operand))
        die_usage("'%s' is neither a command nor a board size; see '" PROGRAM_NAME " --help'",
                  operand);
    if (!operand && !arguments->option_count)
        die_usage("missing board size, as in '" PROGRAM_NAME " 8'; see '" PROGRAM_NAME " --help'");
    return &command_count;
}

static void validate_usage(const Command *command, const Arguments *arguments) {
    OptionSet seen_options = 0;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const OptionId id = arguments->options[i].id;
        if (!contains_option(command->options, id))
            die_usage("%s does not accept --%s; see '" PROGRAM_NAME " %s --help'", command->name,
                      option_table[id].name, command->name);
        if (contains_option(seen_options & SINGLE_USE_OPTIONS, id))
            die_usage("--%s may be specified only once", option_table[id].name);
        seen_options |= (OptionSet)1 << id;
    }
    if (arguments->operand_count < command->min_operand_count)
        die_usage("too few arguments; usage: " PROGRAM_NAME " %s %s", command->name,
                  command->operands);
    if (arguments->operand_count > command->max_operand_count)
        die_usage("unexpected argument '%s'; usage: " PROGRAM_NAME " %s %s",
                  arguments->operands[command->max_operand_count], command->name,
                  command->operands);
}

static int dispatch_command(Arguments arguments) {
    const bool is_help = consume_operand(&arguments, "help") || has_option(&arguments, OPTION_HELP);
    const Command *command = consume_command(&arguments);
    if (is_help) {
        print_help(command);
        return EXIT_SUCCESS;
    }
    if (has_option(&arguments, OPTION_VERSION)) {
        print_version();
        return EXIT_SUCCESS;
    }
    if (!command)
        command = select_default_command(&arguments);
    validate_usage(command, &arguments);
    return command->run(&arguments);
}

int run_program(int argc, char **argv) {
    reserve_standard_descriptors();
    install_signal_handlers();
    /* Static, so that its allocations are reachable for a leak checker if a command exits. */
    static Arguments arguments;
    arguments = parse_arguments(argc, argv);
    const int exit_status = dispatch_command(arguments);
    destroy_arguments(&arguments);
    close_output();
    return exit_status;
}
