#include "cli/run.h"

#include <criterion/criterion.h>

static const char nauck[] = "........\n........\n........\n...Q....\n"
                            ".Q......\n........\n........\n........\n";

Test(board_options, read_constraints_from_squares_or_a_file) {
    expect_output(RUN("8", "--queen", "b4", "--queen", "D5"), "2\n");
    expect_output(RUN_WITH_INPUT(nauck, "count", "--board", "-"), "2\n");
    expect_output(RUN_WITH_INPUT(nauck, "8", "--board", "-", "--queen", "b4"), "2\n");
    expect_output(RUN("4..6", "--block", "b1"), "4 1\n5 8\n6 3\n");
}

Test(board_options, add_squares_to_a_file_with_a1_at_the_bottom_left) {
    const char *board = ".Q..\n....\n....\n....\n";
    expect_output(RUN_WITH_INPUT(board, "--board", "-", "--queen", "c1", "--block", "a3"), "1\n");
}

/* OEIS A059963 */
Test(board_options, apply_to_every_engine) {
    const char *const engines[] = {"split", "bitboard", "bitmask", "reference"};
    const char *const cases[][2] = {{"a12", "500\n"},  {"b12", "806\n"},  {"c12", "1165\n"},
                                    {"d12", "1359\n"}, {"e12", "1631\n"}, {"f12", "1639\n"}};
    for (size_t engine = 0; engine < sizeof engines / sizeof *engines; engine++)
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
            expect_output(RUN("12", "--queen", cases[i][0], "--engine", engines[engine]),
                          cases[i][1]);
}

Test(board_options, infeasible_board_prints_zero_and_the_cause) {
    const ProcessResult result = RUN("32", "--queen", "a1", "--queen", "af32");
    cr_expect_eq(result.status, 0);
    cr_expect_str_eq(result.out, "0\n");
    cr_expect_str_eq(result.err, "nqueens: the queens on af32 and a1 attack each other\n");
}

Test(board_options, read_back_each_format_of_list) {
    const char *const formats[] = {"--format board", "--format columns", "--json"};
    const int sizes[] = {1, 4, 8, 11, 20};
    for (size_t format = 0; format < sizeof formats / sizeof *formats; format++) {
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            char list[64];
            snprintf(list, sizeof list, "\"$NQUEENS\" list %d --limit 1 %s", sizes[i],
                     formats[format]);
            char script[2 * sizeof list];
            snprintf(script, sizeof script, "%s | \"$NQUEENS\" list --board - %s", list,
                     formats[format]);
            expect_output(run_shell(script), run_shell(list).out);
        }
    }
}

Test(board_options, symbols_requires_one_valid_list_and_a_file) {
    expect_error(RUN("8", "--symbols", "queen=*"), 2, "--symbols requires --board");
    expect_error(RUN("--board", "-", "--symbols", "wall=*"), 2, "not 'wall=*'");
    expect_error(RUN("--board", "-", "--symbols", "queen=*", "--symbols", "empty=o"), 2,
                 "only once");
}

Test(board_options, errors_report_cause_and_position) {
    expect_error(RUN("8", "--queen", "i1"), 2, "--queen 'i1' is not a square of the 8 x 8 board");
    expect_error(RUN("8..9", "--block", "a9"), 2, "expected a1 to h8");
    expect_error(RUN("8", "--queen", "4b"), 2, "'4b'");
    expect_error(RUN("0", "--queen", "a1"), 2, "no squares");
    expect_error(RUN("count", "--queen", "a1"), 2, "missing board size");
    expect_error(RUN("--board", "-", "--board", "-"), 2, "only once");
    expect_error(RUN_WITH_INPUT(nauck, "9", "--board", "-"), 2,
                 "8 x 8, but the size argument is 9");
    expect_error(RUN_WITH_INPUT(nauck, "8..9", "--board", "-"), 2, "the size argument is 8..9");
    expect_error(RUN_WITH_INPUT(". .\n. K\n", "--board", "-"), 2, "standard input:2:3: unknown");
    expect_error(RUN_WITH_INPUT("..\n.\n", "--board", "-"), 2, "standard input:2:1: ragged");
    expect_error(RUN("--board", "/no/such/board"), 1, "cannot open /no/such/board");
}
