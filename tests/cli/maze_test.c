#include "cli/run.h"

#include <criterion/criterion.h>

#define WALL "1\t1\t1\t1\t1\t1\t1\n"
#define LOWER_HALF \
    "1\t1\t1\t1\t1\t2\t1\n" \
    "1\t0\t0\t0\t0\t2\t1\n" \
    "1\t0\t0\t0\t0\t2\t1\n" \
    "1\t0\t0\t0\t0\t2\t1\n" WALL

Test(maze_command, solves_the_built_in_maze_in_each_move_order) {
    const char *down_first = WALL "1\t2\t2\t2\t0\t0\t1\n1\t1\t1\t2\t2\t2\t1\n" LOWER_HALF;
    expect_output(RUN("maze"), down_first);
    expect_output(RUN("maze", "--order", "drul"), down_first);
    expect_output(RUN("maze", "--order", "urdl"),
                  WALL "1\t2\t2\t2\t2\t2\t1\n1\t1\t1\t0\t0\t2\t1\n" LOWER_HALF);
    expect_output(RUN("maze", "--json"),
                  "{\"found\": true, \"steps\": 9, \"start\": [2, 2], \"goal\": [7, 6]}\n");
}

Test(maze_command, finds_the_shortest_path_only_with_the_option) {
    const char *drawing = "S.G\n.#.\n...\n";
    expect_output(RUN_WITH_INPUT(drawing, "maze", "-"), "S.G\n*#*\n***\n");
    expect_output(RUN_WITH_INPUT(drawing, "maze", "-", "--shortest"), "S*G\n.#.\n...\n");
}

Test(maze_command, reports_each_inferred_endpoint) {
    ProcessResult result = RUN_WITH_INPUT("#.#\n#.#\n", "maze", "-", "--json");
    cr_expect_eq(result.status, 0);
    cr_expect_str_eq(result.err,
                     "nqueens: no start is marked; using row 1, column 2 (--start R,C sets it)\n"
                     "nqueens: no goal is marked; using row 2, column 2 (--goal R,C sets it)\n");
    result = RUN_WITH_INPUT("S..\n", "maze", "-");
    cr_expect_str_eq(result.out, "S**\n");
    cr_expect_str_eq(result.err,
                     "nqueens: no goal is marked; using row 1, column 3 (--goal R,C sets it)\n");
}

Test(maze_command, endpoint_options_replace_the_marks) {
    expect_output(RUN_WITH_INPUT("S.G.\n", "maze", "-", "--start", "1,2", "--goal", "1,4"),
                  "S***\n");
    expect_output(RUN("maze", "--goal", "2,4", "--json"),
                  "{\"found\": true, \"steps\": 2, \"start\": [2, 2], \"goal\": [2, 4]}\n");
    expect_error(RUN("maze", "--start", "1,1"), 2, "--start 1,1 is a wall");
    expect_error(RUN("maze", "--goal", "2,8"), 2, "--goal 2,8 is outside the maze, which is 8 x 7");
    const char *const invalid[] = {"0,1", "1,0", "2", "2,", ",2", "2,2,2", "b2", "-2,2"};
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
        expect_error(RUN("maze", "--start", invalid[i]), 2, "must be ROW,COLUMN");
}

Test(maze_command, fails_if_there_is_no_path) {
    ProcessResult result =
        RUN_WITH_INPUT("0 0 1 0\n", "maze", "-", "--start", "1,1", "--goal", "1,4");
    cr_expect_eq(result.status, 1);
    cr_expect_str_eq(result.out, "3\t3\t1\t0\n");
    cr_expect_str_eq(result.err, "nqueens: no path from row 1, column 1 to row 1, column 4\n");

    result = RUN_WITH_INPUT("S#G\n", "maze", "-", "--json", "--shortest");
    cr_expect_eq(result.status, 1);
    cr_expect_str_eq(result.out,
                     "{\"found\": false, \"steps\": 0, \"start\": [1, 1], \"goal\": [1, 3]}\n");
}

Test(maze_command, errors_report_cause_and_position) {
    expect_error(RUN("maze", "--order", "druu"), 2, "not 'druu'");
    expect_error(RUN_WITH_INPUT("Title\n101\n1o1\n", "maze", "-"), 2,
                 "standard input:3:2: unknown symbol 'o'");
    expect_error(RUN_WITH_INPUT("S.\nSG\n", "maze", "-"), 2,
                 "standard input:2:1: 'S' is a second start");
    expect_error(RUN("maze", "--symbols", "wall=0"), 2, "--symbols requires FILE");
    expect_error(RUN("maze", "/dev/null"), 2, "/dev/null: no line is a row");
    expect_error(RUN("maze", "/no/such/maze"), 1, "cannot open /no/such/maze");
    expect_error(RUN("maze", "/"), 1, "cannot read /");
    expect_error(run_shell("\"$NQUEENS\" maze > /dev/full"), 1, "cannot write");
}
