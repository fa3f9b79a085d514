#include "cli/help.h"

#include "cli/commands/registry.h"
#include "cli/output/message.h"
#include "cli/output/text.h"

#include <inttypes.h>
#include <stdio.h>

/* The width of the left column. It leaves 56 of 80 columns for the help text. */
constexpr int TERM_WIDTH = 20;
constexpr size_t TERM_SIZE = 80;

static void print_entry(const char *term, int length, const char *help) {
    if (length > TERM_WIDTH)
        print_text("  %s\n  %*s  %s\n", term, TERM_WIDTH, "", help);
    else
        print_text("  %-*s  %s\n", TERM_WIDTH, term, help);
}

static void print_options(OptionSet options) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (!contains_option(options, id))
            continue;
        const Option *option = &option_table[id];
        const char short_form[] = {'-', option->short_name, ',', '\0'};
        char term[TERM_SIZE];
        const int length = snprintf(
            term, sizeof term, "%3s --%s%s%s", option->short_name ? short_form : "", option->name,
            option->value_name ? " " : "", option->value_name ? option->value_name : "");
        print_entry(term, length, option->help);
    }
}

static void print_program_help() {
    print_text("Usage: " PROGRAM_NAME " N [OPTION]...\n"
               "       " PROGRAM_NAME " COMMAND [ARGUMENT]... [OPTION]...\n"
               "Count the ways to put N queens on an N x N board so that none attacks another.\n"
               "\nCommands:\n");
    for (const Command *const *command = command_table; *command; command++) {
        char term[TERM_SIZE];
        const int length =
            snprintf(term, sizeof term, "%s %s", (*command)->name, (*command)->operands);
        print_entry(term, length, (*command)->summary);
    }
    print_text("\n'" PROGRAM_NAME
               " COMMAND --help' lists the options of a command; see also --version.\n");
    print_text("Exit status: 0 success, 1 resource or I/O error, 2 invalid input,\n"
               "3 a check failed, 4 incomplete journals, 128 + N terminated by signal N.\n");
}

void print_help(const Command *command) {
    if (!command) {
        print_program_help();
        return;
    }
    print_text("Usage: " PROGRAM_NAME " %s %s [OPTION]...\n%s\nOptions:\n", command->name,
               command->operands, command->details);
    print_options(command->options | OPTION_BIT(HELP));
}

void print_version() {
    print_text(PROGRAM_NAME " %s\ninstruction sets:", nq_version());
    for (nq_isa isa = NQ_ISA_AUTO + 1; nq_isa_name(isa); isa++)
        if (nq_isa_available(isa))
            print_text(" %s", nq_isa_name(isa));
    print_text("\n");
    nq_gpu gpus[NQ_MAX_GPUS];
    nq_result result;
    if (nq_list_gpus(gpus, &result) == NQ_OK)
        for (uint32_t i = 0; i < result.gpus; i++)
            print_text("cuda:%" PRIu32 ": %s, %" PRIu64 " MiB\n", i, gpus[i].name,
                       gpus[i].memory_bytes >> 20);
}
