#include "recursion/endpoints.h"

#include <criterion/criterion.h>
#include <string.h>

/* '|' separates the rows, 's' and 'g' are the expected endpoints, and 'S' is a given start. */
static void expect_endpoints(const char *rows) {
    const size_t column_count = strcspn(rows, "|");
    char cells[64] = "";
    for (char *end = cells; *rows; rows++)
        if (*rows != '|')
            *end++ = *rows;
    uint8_t states[sizeof cells];
    for (size_t cell = 0; cells[cell]; cell++)
        states[cell] = cells[cell] == '#' ? CELL_WALL : CELL_OPEN;
    const size_t start = strcspn(cells, "sS");
    Maze maze = {.row_count = strlen(cells) / column_count,
                 .column_count = column_count,
                 .start = cells[start] == 'S' ? start : NO_CELL,
                 .goal = NO_CELL,
                 .states = states};
    infer_endpoints(&maze);
    cr_expect(maze.start == start && maze.goal == strcspn(cells, "g"), "%s gave %zu and %zu", cells,
              maze.start, maze.goal);
}

Test(endpoints, are_the_two_openings_of_the_border) {
    expect_endpoints("####|#..s|g..#|####");
    expect_endpoints("##s.#|#...#|g...#|....#|#####");
    expect_endpoints("#|s|g|#");
}

Test(endpoints, are_otherwise_the_first_and_last_open_cells) {
    expect_endpoints("####|#s.#|#.g#|####");
    expect_endpoints("#s.#|#..#|#.g#|####");
    expect_endpoints("#s##|#...|..g#|####");
    expect_endpoints("####|#S..|..g#|####");
    expect_endpoints("s#.|.##|.g#");
}
