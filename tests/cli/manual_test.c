/* The man page has an entry for each command and option, and no other. */
#include "cli/commands/registry.h"
#include "cli/run.h"

#include <criterion/criterion.h>
#include <string.h>

constexpr size_t ENTRY_SIZE = 80;

/* The line after each .TP, without its markup. */
static const char *read_manual_entries() {
    return run_shell("echo; sed -n '/^[.]TP/{n; s/\\\\f[BR]//g; s/\\\\-/-/g; p}' docs/nqueens.1")
        .out;
}

Test(manual, matches_the_command_and_option_tables) {
    const char *const page = read_manual_entries();
    char entry[ENTRY_SIZE];
    int expected_count = 0;
    for (const Command *const *command = command_table; *command; command++, expected_count++) {
        snprintf(entry, sizeof entry, "\n%s %s\n", (*command)->name, (*command)->operands);
        cr_expect(strstr(page, entry), "no entry:%s", entry);
    }
    for (const Option *option = option_table; option < option_table + OPTION_COUNT;
         option++, expected_count++) {
        const char short_form[] = {'-', option->short_name, ',', ' ', '\0'};
        snprintf(entry, sizeof entry, "\n%s--%s%s%s\n", option->short_name ? short_form : "",
                 option->name, option->value_name ? " " : "",
                 option->value_name ? option->value_name : "");
        cr_expect(strstr(page, entry), "no entry:%s", entry);
    }
    int actual_count = 0;
    for (const char *c = page + 1; *c; c++)
        actual_count += *c == '\n';
    cr_expect_eq(actual_count, expected_count, "an entry is in no table:%s", page);
}
