/* The boards and mazes under tests/data/inputs, in the forms that users have. expected.csv gives
 * each count or shortest path, and whether a refusal with status 2 is also correct. */
#include "cli/run.h"

#include <criterion/criterion.h>
#include <string.h>

#define INPUT_DIRECTORY "tests/data/inputs/"

constexpr size_t LINE_SIZE = 256;

/* Consumes one CSV field, which may be quoted. */
static const char *take_field(char **line) {
    if (**line != '"')
        return strsep(line, ",");
    ++*line;
    const char *field = strsep(line, "\"");
    strsep(line, ",");
    return field;
}

static void expect_steps(ProcessResult result, const char *expected, const char *file) {
    const bool has_path = strcmp(expected, "none") != 0;
    char member[LINE_SIZE];
    snprintf(member, sizeof member, "\"steps\": %s,", has_path ? expected : "0");
    cr_expect(result.status == !has_path && strstr(result.out, member), "%s: %s%s", file,
              result.out, result.err);
}

Test(sample_inputs, give_the_expected_result_or_an_allowed_refusal) {
    FILE *table = fopen(INPUT_DIRECTORY "expected.csv", "r");
    cr_assert_not_null(table, "run the tests from the top of the source tree");
    char line[LINE_SIZE];
    cr_assert_not_null(fgets(line, sizeof line, table));
    size_t case_count = 0;
    for (; fgets(line, sizeof line, table); case_count++) {
        char *rest = line;
        const char *file = take_field(&rest);
        const char *options = take_field(&rest);
        const char *expected = take_field(&rest);
        const bool allows_refusal = strcmp(take_field(&rest), "yes") == 0;
        const bool is_maze = strstr(file, "maze") == file;

        char text[3 * LINE_SIZE];
        snprintf(text, sizeof text, "set -f; \"$NQUEENS\" %s " INPUT_DIRECTORY "%s %s",
                 is_maze ? "maze --shortest --json" : "count --board", file, options);
        const ProcessResult result = run_shell(text);
        if (allows_refusal && result.status == 2) {
            expect_error(result, 2, file);
        } else if (is_maze) {
            expect_steps(result, expected, file);
        } else {
            snprintf(text, sizeof text, "%s\n", expected);
            expect_output(result, text);
        }
    }
    cr_expect_eq(case_count, 30);
    fclose(table);
}
