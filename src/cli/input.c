#include "cli/input.h"

#include "cli/output/message.h"

#include <errno.h>
#include <string.h>

static bool is_standard_input(const char *path) { return strcmp(path, "-") == 0; }

const char *get_input_name(const char *path) {
    return is_standard_input(path) ? "standard input" : path;
}

FILE *open_input(const char *path) {
    FILE *stream = is_standard_input(path) ? stdin : fopen(path, "r");
    if (!stream)
        die(EXIT_FAILURE, "cannot open %s: %s", path, strerror(errno));
    return stream;
}

void die_parse_error(const char *path, const ParseError *error) {
    const char *name = get_input_name(path);
    if (error->type == PARSE_SYSTEM_ERROR)
        die(EXIT_FAILURE, "cannot read %s: %s", name, error->message);
    if (error->type == PARSE_INVALID_OPTION)
        die_usage("%s", error->message);
    if (error->line)
        die(error->type == PARSE_NOT_A_SOLUTION ? EXIT_CHECK_FAILED : EXIT_BAD_INPUT,
            "%s:%zu:%zu: %s", name, error->line, error->column, error->message);
    die_usage("%s: %s", name, error->message);
}
