/* Boards that take minutes or hours with the wrong engine, orientation or branching. */
#include "cli/run.h"
#include "temp_directory.h"

#include <criterion/criterion.h>

TestSuite(structured_boards, .init = enter_temp_directory, .fini = remove_temp_directory,
          .timeout = 300);

#define BOARD(name) "fixtures/../slow_boards/" name ".txt"

Test(structured_boards, unmatchable_boards_need_no_search) {
    const char *const paths[] = {BOARD("hall-columns-24"), BOARD("quadrant-32"),
                                 BOARD("blocked-center-32")};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        const char *reason = "cannot be matched";
        expect_output_and_message(RUN("--board", paths[i]), "0\n", reason);
        expect_output_and_message(RUN("--board", paths[i], "--engine", "split"), "0\n", reason);
        expect_output_and_message(RUN("--board", paths[i], "--shard", "1/2"), "0\n", reason);
        expect_output_and_message(RUN("list", "--board", paths[i]), "", reason);
    }
}

Test(structured_boards, auto_selects_the_engine_that_suits_the_structure) {
    const char *one_color = BOARD("one-color-rows-24");
    const char *corners = BOARD("blocked-corners-24");
    expect_output_and_message(RUN("--board", one_color, "--time"), "243536704\n", "split");
    expect_output_and_message(RUN("--board", corners, "--journal", "j", "--time"), "39656\n",
                              "bitboard");
}

Test(structured_boards, tight_columns_are_listed_checked_and_audited) {
    const char *path = BOARD("tight-columns-32");
    expect_output_and_message(RUN("--board", path, "--journal", "j", "--check"), "2800\n",
                              "scalar agrees with bitboard");
    cr_expect_eq(RUN("audit", "j").status, 0);
    expect_output(
        run_shell("\"$NQUEENS\" list --json --board " BOARD("tight-columns-32") " | wc -l"),
        "2800\n");
}

Test(structured_boards, a_journal_records_a_much_cheaper_image_and_resumes) {
    const char *path = BOARD("one-color-rows-28");
    expect_output_and_message(RUN("--board", path, "--journal", "j", "--time"), "24775490\n",
                              "split");
    require_shell_success("grep -q 'units=1 ' j && head -n 1 j > header");
    expect_output(RUN("--board", path, "--journal", "header"), "24775490\n");
    expect_output_and_message(RUN("merge", "header"), "24775490\n", "constrained");
}

/* Version 1.0.0 searched such a board, and so recorded its squares. */
Test(structured_boards, resumes_an_old_journal_of_an_unmatchable_board) {
    const char *path = BOARD("hall-columns-10");
    require_shell_success("head -n 3 fixtures/version-1.0.0/unmatchable.log > j");
    expect_output_and_message(RUN("--board", path, "--journal", "j"), "0\n", "resuming");
}
