#include "cli/commands/registry.h"

#define COMMAND_ROW(name) &command_##name,
const Command *const command_table[] = {FOR_EACH_COMMAND(COMMAND_ROW) nullptr};
