#include "cli/run.h"

#include <criterion/criterion.h>
#include <string.h>

Test(by_column, output) {
    expect_output(RUN("8", "--by-column"), "0 4\n1 8\n2 16\n3 18\n4 18\n5 16\n6 8\n7 4\n");
    expect_output(RUN("0..2", "--by-column"), "1 0 1\n2 0 0\n2 1 0\n");
    const char *json = RUN("4", "--by-column", "--block", "b4", "--json").out;
    cr_expect(strstr(json, "\"count\": \"1\"") &&
                  strstr(json, "\"by_column\": [\"0\", \"0\", \"1\", \"0\"]"),
              "%s", json);
}

Test(by_column, conflicting_options) {
    expect_error(RUN("8", "--by-column", "--unique"), 2, "cannot be combined with --unique");
    expect_error(RUN("8", "--by-column", "--shard", "0/2"), 2, "cannot be combined with --shard");
}
