#include "cli/run.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(check, .timeout = 120);

Test(check, every_format_of_list_and_solve_reads_back) {
    require_shell_success("for format in '--format board' '--format columns' --json; do\n"
                          "  for n in 1 4 5 10; do\n"
                          "    \"$NQUEENS\" list $n $format | \"$NQUEENS\" check --complete &&\n"
                          "    \"$NQUEENS\" list $n $format --unique |\n"
                          "      \"$NQUEENS\" check --complete --unique || exit 1\n"
                          "  done\n"
                          "  for n in 1 11 33 300; do\n"
                          "    \"$NQUEENS\" solve $n $format | \"$NQUEENS\" check - |\n"
                          "      grep -x \"1 valid solution of n = $n\" || exit 1\n"
                          "  done\n"
                          "done");
    expect_output(run_shell("\"$NQUEENS\" list 0 | \"$NQUEENS\" check --complete"),
                  "1 valid solution of n = 0: every solution exactly once\n");
    expect_output(run_shell("\"$NQUEENS\" solve 1000000 | \"$NQUEENS\" check"),
                  "1 valid solution of n = 1000000\n");
}

Test(check, names_the_fault) {
    expect_output(RUN_WITH_INPUT("0\n2 4 1 3\n", "check"), "2 valid solutions of n = 1 to 4\n");
    expect_error(RUN_WITH_INPUT("1 3 0 2\n\n2 0 1 3\n", "check"), 3,
                 "line 3 (solution 2): the queens in rows 2 and 3 (a3 and b2) share a diagonal");
    expect_error(RUN_WITH_INPUT("1 3 1 2\n", "check"), 3, "(b4 and b2) share a column");
    expect_error(RUN_WITH_INPUT("1 3 0 4294967295\n", "check"), 3, "row 4 has its queen off");
    expect_error(RUN_WITH_INPUT(".Q..\n...Q\n....\n..Q.\n", "check"), 3, "row 3 has no queen");
    expect_error(RUN_WITH_INPUT("\n.Q..\nQ..Q\n....\n..Q.\n", "check"), 3,
                 ":2:1: the queens in columns 1 and 4 share row 2");
}

Test(check, complete) {
    expect_error(RUN_WITH_INPUT("1 3 0 2\n2 4 1 3\n", "check", "--complete"), 3,
                 "line 2 (solution 2): a duplicate of line 1 (solution 1)");
    expect_error(RUN_WITH_INPUT("1 3 0 2\nQ\n", "check", "--complete"), 3, "have n = 4");
    expect_error(run_shell("\"$NQUEENS\" list 8 --json | sed '$d' | \"$NQUEENS\" check --complete"),
                 3, "missing solution has the columns 7 3 0 2 5 1 6 4");
    expect_output(RUN_WITH_INPUT("2 0 3 1\n", "check", "--complete", "--unique"),
                  "1 valid solution of n = 4: every class exactly once\n");
    expect_error(RUN_WITH_INPUT("2 0 3 1\n1 3 0 2\n", "check", "--complete", "--unique"), 3,
                 "up to rotation and reflection");
    expect_error(RUN_WITH_INPUT("4 2 0 3 1\n", "check", "--complete", "--unique"), 3,
                 "missing class has the columns 1 4 2 0 3");
    expect_error(run_shell("\"$NQUEENS\" list 10 | \"$NQUEENS\" check --complete --memory 10K"), 1,
                 "out of memory");
}

Test(check, counts) {
    expect_output(run_shell("\"$NQUEENS\" 0..12 | \"$NQUEENS\" check --counts"),
                  "13 correct, 0 wrong, 0 unchecked\n");
    expect_output(run_shell("(\"$NQUEENS\" 0..12 --unique; echo 27 29363495934315694) |"
                            "\"$NQUEENS\" check --counts --unique -"),
                  "14 correct, 0 wrong, 0 unchecked\n");
    expect_output_and_message(RUN_WITH_INPUT("100 5\n", "check", "--counts"),
                              "0 correct, 0 wrong, 1 unchecked\n", "n = 100 is unchecked");
    const ProcessResult result = RUN_WITH_INPUT("7 41\n8 92\n9 350\n", "check", "--counts");
    cr_expect_eq(result.status, 3);
    cr_expect_str_eq(result.out, "1 correct, 2 wrong, 0 unchecked\n");
    cr_expect(strstr(result.err, "line 1: n = 7: counted 41, but 40") &&
              strstr(result.err, "line 3: n = 9: counted 350, but 352"));
}

Test(check, bad_input) {
    expect_error(RUN("check"), 2, "no solution found");
    expect_error(RUN("check", "--counts"), 2, "no line has n and a count");
    expect_error(RUN_WITH_INPUT("1 3 0 2\n2 0 ? 1\n", "check", "--complete"), 2, ":2:5: expected");
    expect_error(RUN("check", "--unique"), 2, "requires --complete or --counts");
    expect_error(RUN("check", "--counts", "--complete"), 2, "cannot be combined");
    expect_error(RUN("check", "tests/data/missing"), 1, "cannot open");
    expect_error(run_shell("\"$NQUEENS\" solve 33 | \"$NQUEENS\" check --complete"), 2,
                 "the maximum for a complete list is 32");
    expect_error(run_shell("yes 2 | head -n 10000001 | tr '\\n' ' ' | \"$NQUEENS\" check"), 2,
                 "more than the maximum of 10000000 columns");
}
