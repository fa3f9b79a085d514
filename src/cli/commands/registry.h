/* Every command of the program. */
#ifndef NQ_CLI_COMMANDS_REGISTRY_H
#define NQ_CLI_COMMANDS_REGISTRY_H

#include "cli/commands/command.h"

/* In the order of --help. */
/* clang-format off */
#define FOR_EACH_COMMAND(ROW) \
    ROW(count) \
    ROW(estimate) \
    ROW(list) \
    ROW(solve) \
    ROW(check) \
    ROW(status) \
    ROW(merge) \
    ROW(audit) \
    ROW(verify) \
    ROW(bench) \
    ROW(maze) \
    ROW(recursion)
/* clang-format on */

#define DECLARE_COMMAND(name) extern const Command command_##name;
FOR_EACH_COMMAND(DECLARE_COMMAND)

/* Ends with nullptr. */
extern const Command *const command_table[];

#endif
