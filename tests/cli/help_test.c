#include "cli/commands/registry.h"
#include "cli/run.h"
#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

static void expect_valid_help(ProcessResult help) {
    cr_expect(help.status == 0 && !*help.err, "%s", help.err);
    for (const char *line = help.out; *line; line = strchr(line, '\n') + 1) {
        const int length = (int)strcspn(line, "\n");
        cr_expect_leq(length, 80, "too wide: %.*s", length, line);
    }
}

Test(help, lists_every_command) {
    const ProcessResult help = RUN("--help");
    expect_valid_help(help);
    for (const Command *const *command = command_table; *command; command++)
        cr_expect(strstr(help.out, (*command)->summary), "%s", (*command)->name);
    expect_output(RUN("-h"), help.out);
    expect_output(RUN("help"), help.out);
}

/* The last of the 24 rows is for the shell's prompt. */
Test(help, fits_a_standard_terminal) {
    uint32_t line_count = 0;
    for (const char *c = RUN("--help").out; *c; c++)
        line_count += *c == '\n';
    cr_expect_lt(line_count, 24);
}

Test(help, command_help_lists_exactly_its_options) {
    OptionSet accepted_options = OPTION_BIT(HELP) | OPTION_BIT(VERSION);
    for (const Command *const *command = command_table; *command; command++) {
        const ProcessResult help = RUN((*command)->name, "--help");
        expect_valid_help(help);
        const OptionSet options = (*command)->options | OPTION_BIT(HELP);
        for (OptionId id = 0; id < OPTION_COUNT; id++)
            cr_expect_eq(strstr(help.out, option_table[id].help) != nullptr,
                         contains_option(options, id), "%s --%s", (*command)->name,
                         option_table[id].name);
        accepted_options |= options;
    }
    cr_expect_eq(accepted_options, ((OptionSet)1 << OPTION_COUNT) - 1,
                 "an option is accepted by no command");
}

Test(help, version) {
    const ProcessResult result = RUN("--version");
    expect_valid_help(result);
    cr_expect_eq(strstr(result.out, "nqueens " NQ_VERSION "\n"), result.out);
}
