#include "recursion/maze.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

constexpr uint32_t MAX_SIDE = 9;
constexpr uint32_t MAX_CELLS = MAX_SIDE * MAX_SIDE;
constexpr uint32_t TRIAL_COUNT = 2000;
constexpr uint32_t UNREACHABLE = MAX_CELLS;

static const int32_t row_step[] = {[DOWN] = 1, [RIGHT] = 0, [UP] = -1, [LEFT] = 0};
static const int32_t column_step[] = {[DOWN] = 0, [RIGHT] = 1, [UP] = 0, [LEFT] = -1};

static size_t get_random_below(size_t bound) { return (size_t)random() % bound; }

static Maze make_random_maze(uint8_t states[MAX_CELLS]) {
    Maze maze = {.row_count = 1 + get_random_below(MAX_SIDE),
                 .column_count = 1 + get_random_below(MAX_SIDE),
                 .states = states};
    for (size_t cell = 0; cell < MAX_CELLS; cell++)
        states[cell] = get_random_below(10) < 3 ? CELL_WALL : CELL_OPEN;
    maze.start = get_random_below(maze.row_count * maze.column_count);
    maze.goal = get_random_below(maze.row_count * maze.column_count);
    states[maze.start] = states[maze.goal] = CELL_OPEN;
    return maze;
}

static MoveOrder make_random_order() {
    MoveOrder order;
    char letters[DIRECTION_COUNT + 1] = "";
    do
        for (size_t i = 0; i < DIRECTION_COUNT; i++)
            letters[i] = "drul"[get_random_below(DIRECTION_COUNT)];
    while (!parse_move_order(&order, letters));
    return order;
}

static bool find_neighbor(const Maze *maze, size_t cell, Direction direction, size_t *next) {
    const int32_t row = (int32_t)(cell / maze->column_count) + row_step[direction];
    const int32_t column = (int32_t)(cell % maze->column_count) + column_step[direction];
    *next = (size_t)row * maze->column_count + (size_t)column;
    return (size_t)row < maze->row_count && (size_t)column < maze->column_count;
}

static bool search_recursively(Maze *maze, size_t cell, MoveOrder order) {
    if (maze->states[cell] != CELL_OPEN)
        return false;
    maze->states[cell] = CELL_PATH;
    if (cell == maze->goal)
        return true;
    for (size_t move = 0, next; move < DIRECTION_COUNT; move++)
        if (find_neighbor(maze, cell, order.directions[move], &next) &&
            search_recursively(maze, next, order))
            return true;
    maze->states[cell] = CELL_DEAD_END;
    return false;
}

/* The minimum number of moves from start to goal over cells with `state`, or UNREACHABLE. */
static size_t compute_distance(const Maze *maze, CellState state) {
    size_t distance[MAX_CELLS];
    for (size_t cell = 0; cell < MAX_CELLS; cell++)
        distance[cell] = cell == maze->start ? 0 : UNREACHABLE;
    for (size_t level = 0; level < maze->row_count * maze->column_count; level++)
        for (size_t cell = 0, next; cell < maze->row_count * maze->column_count; cell++)
            for (Direction direction = DOWN; distance[cell] == level && direction <= LEFT;
                 direction++)
                if (find_neighbor(maze, cell, direction, &next) && maze->states[next] == state &&
                    distance[next] > level)
                    distance[next] = level + 1;
    return distance[maze->goal];
}

static size_t count_cells(const Maze *maze, CellState state) {
    size_t count = 0;
    for (size_t cell = 0; cell < maze->row_count * maze->column_count; cell++)
        count += maze->states[cell] == state;
    return count;
}

Test(maze, backtracking_matches_the_recursive_reference) {
    srandom(1);
    for (size_t trial = 0; trial < TRIAL_COUNT; trial++) {
        uint8_t states[MAX_CELLS];
        uint8_t reference_states[MAX_CELLS];
        Maze maze = make_random_maze(states);
        Maze reference = maze;
        reference.states = memcpy(reference_states, states, MAX_CELLS);
        const MoveOrder order = make_random_order();
        const MazePath path = find_first_path(&maze, order);
        cr_assert_eq(path.is_found, search_recursively(&reference, reference.start, order));
        cr_assert_arr_eq(states, reference_states, MAX_CELLS);
        cr_assert_eq(path.step_count + path.is_found, count_cells(&maze, CELL_PATH));
    }
}

Test(maze, finds_a_shortest_path) {
    srandom(2);
    for (size_t trial = 0; trial < TRIAL_COUNT; trial++) {
        uint8_t states[MAX_CELLS];
        Maze maze = make_random_maze(states);
        const size_t min_steps = compute_distance(&maze, CELL_OPEN);
        MazePath path;
        cr_assert(find_shortest_path(&maze, make_random_order(), &path));
        cr_assert_eq(path.is_found ? path.step_count : UNREACHABLE, min_steps);
        cr_assert_eq(compute_distance(&maze, CELL_PATH), min_steps);
        cr_assert_eq(path.step_count + path.is_found, count_cells(&maze, CELL_PATH));
    }
}

Test(maze, finds_a_path_of_eight_million_cells) {
    const size_t side = 4000;
    Maze maze = {.row_count = side, .column_count = side, .goal = (side - 1) * side};
    maze.states = calloc(side, side);
    cr_assert_not_null(maze.states);
    for (size_t row = 1; row < side; row += 2)
        memset(maze.states + row * side + (row % 4 == 3), CELL_WALL, side - 1);
    const MazePath path = find_first_path(&maze, (MoveOrder){{DOWN, RIGHT, UP, LEFT}});
    cr_expect(path.is_found);
    cr_expect_eq(path.step_count, side / 2 * (side + 1) - 1);
    free(maze.states);
}

Test(maze, parses_only_a_permutation_as_an_order) {
    MoveOrder order;
    cr_assert(parse_move_order(&order, "UrdL"));
    cr_expect_arr_eq(order.directions, ((Direction[]){UP, RIGHT, DOWN, LEFT}),
                     sizeof order.directions);
    const char *const invalid[] = {"", "dru", "drull", "druu", "drux"};
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
        cr_expect_not(parse_move_order(&order, invalid[i]), "%s", invalid[i]);
}
