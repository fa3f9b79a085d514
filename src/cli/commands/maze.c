#include "cli/commands/command.h"
#include "cli/input.h"
#include "cli/options/values.h"
#include "cli/output/json.h"
#include "cli/output/message.h"
#include "parse/maze_file.h"

static MoveOrder parse_order_option(const Arguments *arguments) {
    const char *letters = get_option_value(arguments, OPTION_ORDER);
    MoveOrder order;
    if (!parse_move_order(&order, letters ? letters : "drul"))
        die_usage("--order must contain each of d, r, u and l once, as in urdl, not '%s'", letters);
    return order;
}

/* Returns a zeroed position if the option is absent. */
static MazePosition parse_position_option(const Arguments *arguments, OptionId id) {
    const char *text = get_option_value(arguments, id);
    if (!text)
        return (MazePosition){};
    uint64_t row = 0;
    uint64_t column = 0;
    const char *suffix = scan_integer(text, SIZE_MAX, &row);
    suffix = suffix && *suffix == ',' ? scan_integer(suffix + 1, SIZE_MAX, &column) : nullptr;
    if (!suffix || *suffix || !row || !column)
        die_usage("--%s must be ROW,COLUMN, both from 1, as in 2,5, not '%s'",
                  option_table[id].name, text);
    return (MazePosition){row, column};
}

static FILE *open_built_in_maze() {
    static char text[] = "1111111\n"
                         "1000001\n"
                         "1110001\n"
                         "1111101\n"
                         "1000001\n"
                         "1000001\n"
                         "1000001\n"
                         "1111111\n";
    FILE *stream = fmemopen(text, strlen(text), "r");
    if (!stream)
        die(EXIT_FAILURE, "out of memory");
    return stream;
}

static void report_inferred_endpoint(const Maze *maze, OptionId id, size_t cell) {
    const char *name = option_table[id].name;
    const MazePosition position = get_maze_position(maze, cell);
    print_message("no %s is marked; using row %zu, column %zu (--%s R,C sets it)", name,
                  position.row, position.column, name);
}

static void load_maze(MazeFile *file, const Arguments *arguments) {
    const char *path = arguments->operands[0];
    const MazeOptions options = {.symbols = get_option_value(arguments, OPTION_SYMBOLS),
                                 .start = parse_position_option(arguments, OPTION_START),
                                 .goal = parse_position_option(arguments, OPTION_GOAL)};
    if (options.symbols && !path)
        die_usage("--symbols requires FILE");
    FILE *stream = path ? open_input(path) : open_built_in_maze();
    ParseError error;
    if (!read_maze(file, stream, &options, &error))
        die_parse_error(path ? path : "the built-in maze", &error);
    fclose(stream);
    if (path && file->is_start_inferred)
        report_inferred_endpoint(&file->maze, OPTION_START, file->maze.start);
    if (path && file->is_goal_inferred)
        report_inferred_endpoint(&file->maze, OPTION_GOAL, file->maze.goal);
}

static void write_json_position(JsonWriter *json, const char *key, MazePosition position) {
    begin_json_array(json, key);
    write_json_integer(json, nullptr, position.row);
    write_json_integer(json, nullptr, position.column);
    end_json_array(json);
}

static void print_path_json(MazePath path, MazePosition start, MazePosition goal) {
    JsonWriter json = {};
    begin_json_object(&json, nullptr);
    write_json_boolean(&json, "found", path.is_found);
    write_json_integer(&json, "steps", path.step_count);
    write_json_position(&json, "start", start);
    write_json_position(&json, "goal", goal);
    end_json_object(&json);
}

static int run_maze(const Arguments *arguments) {
    const MoveOrder order = parse_order_option(arguments);
    MazeFile file;
    load_maze(&file, arguments);

    MazePath path;
    if (!has_option(arguments, OPTION_SHORTEST))
        path = find_first_path(&file.maze, order);
    else if (!find_shortest_path(&file.maze, order, &path))
        die(EXIT_FAILURE, "out of memory");

    const MazePosition start = get_maze_position(&file.maze, file.maze.start);
    const MazePosition goal = get_maze_position(&file.maze, file.maze.goal);
    if (has_option(arguments, OPTION_JSON))
        print_path_json(path, start, goal);
    else
        write_maze(&file, stdout);
    flush_output();
    if (!path.is_found)
        print_message("no path from row %zu, column %zu to row %zu, column %zu", start.row,
                      start.column, goal.row, goal.column);
    destroy_maze_file(&file);
    return path.is_found ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command command_maze = {
    .name = "maze",
    .operands = "[FILE]",
    .summary = "find a path through a maze",
    .details = "Solve the maze in FILE (- is standard input), or a built-in one, by\n"
               "backtracking. A matrix has 0 for open and 1 for wall; the answer adds 2 for the\n"
               "path and 3 for dead ends. A drawing has # for wall, . or space for open, S for\n"
               "start and G for goal; the answer adds * for the path. --symbols has the roles\n"
               "wall, open, start and goal. Unmarked, the path joins the border's two openings,\n"
               "or else the first open cell and the last. The limit is 64 million cells. With\n"
               "no path, the status is 1.\n",
    .max_operand_count = 1,
    .options = OPTION_BIT(SYMBOLS) | OPTION_BIT(START) | OPTION_BIT(GOAL) | OPTION_BIT(ORDER) |
               OPTION_BIT(SHORTEST) | OPTION_BIT(JSON),
    .run = run_maze,
};
