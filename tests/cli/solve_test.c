#include "cli/run.h"

#include <criterion/criterion.h>

TestSuite(solve, .timeout = 60);

Test(solve, formats) {
    expect_output(RUN("solve", "4"), "1\t3\t0\t2\n");
    expect_output(RUN("solve", "4", "--json"), "{\"columns\": [1, 3, 0, 2]}\n");
    expect_output(RUN("solve", "4", "--format", "board"), RUN("list", "4", "--limit", "1").out);
    expect_output(RUN("solve", "4", "--block", "b4"), "2\t0\t3\t1\n");
}

Test(solve, no_solution) {
    expect_error(RUN("solve", "3"), 1, "n = 3: there is no solution");
    expect_error(RUN("solve", "6", "--queen", "a1"), 1, "there is no solution");
    expect_error(RUN("solve", "8", "--queen", "a1", "--queen", "h8"), 1, "attack each other");
    expect_error(RUN("solve", "--board", "tests/data/slow_boards/quadrant-32.txt"), 1,
                 "there is no solution");
}

Test(solve, bad_input) {
    expect_error(RUN("solve"), 2, "missing board size");
    expect_error(RUN("solve", "10000001"), 2, "from 0 to 10000000");
    expect_error(RUN("solve", "33", "--queen", "a1"), 2, "from 0 to 32");
    expect_error(RUN("solve", "4..6", "--queen", "a1"), 2, "not a range");
    expect_error(RUN("solve", "8001", "--format", "board"), 2, "--format board is 8000");
}
