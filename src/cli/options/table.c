#include "cli/options/table.h"

#include <limits.h>

static_assert(OPTION_COUNT <= sizeof(OptionSet) * CHAR_BIT, "OptionSet needs one bit per option");

#define OPTION_ROW(id, ...) {__VA_ARGS__},
const Option option_table[OPTION_COUNT] = {FOR_EACH_OPTION(OPTION_ROW)};
