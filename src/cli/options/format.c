#include "cli/options/format.h"

SolutionFormat parse_format_option(const Arguments *arguments, SolutionFormat default_format) {
    static const char *const names[] = {
        [FORMAT_BOARD] = "board", [FORMAT_COLUMNS] = "columns", nullptr};
    if (has_option(arguments, OPTION_JSON)) {
        reject_options(arguments, OPTION_JSON, OPTION_BIT(FORMAT));
        return FORMAT_JSON;
    }
    return has_option(arguments, OPTION_FORMAT)
               ? (SolutionFormat)parse_choice_option(arguments, OPTION_FORMAT, names)
               : default_format;
}
