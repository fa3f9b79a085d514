#include "cli/run.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(list, .timeout = 60);

Test(list, formats) {
    expect_output(RUN("list", "4"), "* Q * *\n* * * Q\nQ * * *\n* * Q *\n-----------\n"
                                    "* * Q *\nQ * * *\n* * * Q\n* Q * *\n-----------\n");
    expect_output(RUN("list", "4", "--format", "columns"), "1\t3\t0\t2\n2\t0\t3\t1\n");
    expect_output(RUN("list", "4", "--json"),
                  "{\"columns\": [1, 3, 0, 2]}\n{\"columns\": [2, 0, 3, 1]}\n");
}

Test(list, the_smallest_boards) {
    expect_output(RUN("list", "0"), "-----------\n");
    expect_output(RUN("list", "0", "--format", "columns"), "\n");
    expect_output(RUN("list", "0", "--json", "--unique"), "{\"columns\": []}\n");
    expect_output(RUN("list", "1", "--unique"), "Q\n-----------\n");
    expect_error(RUN("list", "3"), 0, "n = 3: there is no solution");
}

Test(list, limit_and_unique) {
    expect_output(RUN("list", "12", "--limit", "1", "--json"),
                  "{\"columns\": [0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3]}\n");
    expect_output(RUN("list", "5", "--unique", "--limit", "9", "--format", "columns"),
                  "0\t2\t4\t1\t3\n1\t4\t2\t0\t3\n");
}

Test(list, no_line_is_lost_between_blocks) {
    expect_output(run_shell("\"$NQUEENS\" list 12 --format columns | uniq | wc -l"), "14200\n");
}

Test(list, the_largest_board_round_trips) {
    expect_output(run_shell("\"$NQUEENS\" list 32 --limit 1 | \"$NQUEENS\" count --board -"),
                  "1\n");
}

Test(list, constrained_boards) {
    expect_output(RUN("list", "4", "--block", "b4", "--format", "columns"), "2\t0\t3\t1\n");
    expect_error(RUN("list", "8", "--queen", "a1", "--queen", "h8"), 0, "attack each other");
}

Test(list, a_closed_pipe_prints_no_message) {
    expect_output(run_shell("\"$NQUEENS\" list 20 --json | head -c 20"), "{\"columns\": [0, 2, 4");
}

Test(list, a_full_disk_is_an_error) {
    expect_error(run_shell("\"$NQUEENS\" list 20 > /dev/full"), 1, "cannot write");
    expect_error(run_shell("\"$NQUEENS\" list 4 > /dev/full"), 1, "cannot write");
}

Test(list, bad_input) {
    expect_error(RUN("list"), 2, "missing board size");
    expect_error(RUN("list", "4..6"), 2, "not a range");
    expect_error(RUN("list", "8", "--limit", "0"), 2, "--limit");
    expect_error(RUN("list", "8", "--format", "grid"), 2, "--format");
    expect_error(RUN("list", "8", "--format", "board", "--json"), 2,
                 "--json cannot be combined with --format");
    expect_error(RUN("list", "8", "--engine", "split"), 2, "only counts");
    expect_error(RUN("list", "8", "--unique", "--queen", "a1"), 2, "empty board");
}
