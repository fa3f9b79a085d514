#include "parse/maze_file.h"

#include "parse/grid.h"
#include "parse/tokenizer.h"
#include "recursion/endpoints.h"

#include <stdlib.h>
#include <string.h>

constexpr size_t MAX_MEGABYTES = 200; /* MAX_GRID_CELLS, with a comma and a space after each */

static_assert(MAX_GRID_CELLS <= MAX_MAZE_CELLS);

static const Alphabet matrix_alphabet = {
    .defaults = "wall=1,open=0,start=,goal=", .borders = "", .ignored = ""};
static const Alphabet drawing_alphabet = {
    .defaults = "wall=#,open=. ,start=S,goal=G", .borders = "", .ignored = ""};

static bool has_digit(Span text) {
    take_until(&text, "0123456789");
    return !is_empty(text);
}

/* Whether the first row has a digit. syntax->table has the alphabet of a matrix. */
static bool is_matrix(const GridSyntax *syntax) {
    RowIterator rows = skip_header(syntax, syntax->source->text);
    Span row;
    if (take_nonblank_row(&rows, &row))
        return has_digit(row);
    /* Every line has an unknown character: a drawing, or an invalid matrix such as one of 1.0. */
    Span last_row = make_span("");
    rows = (RowIterator){.table = syntax->table, .rest = syntax->source->text};
    while (take_nonblank_row(&rows, &row))
        last_row = row;
    return has_digit(last_row) && !has_word(syntax->table, last_row);
}

/* Refuses the blanks that could be either open cells or omissions. */
static bool check_blanks(const MazeFile *file, const Grid *grid, const Source *source) {
    const SymbolId *blank = memchr(grid->cells, BLANK_SYMBOL, get_cell_count(grid));
    if (blank && file->is_matrix && grid->roles & ROLE_EMPTY) {
        const MazePosition position = get_maze_position(&file->maze, (size_t)(blank - grid->cells));
        return set_parse_error(source, grid->text.begin,
                               "row %zu, column %zu of this matrix is an empty field; fill it in",
                               position.row, position.column);
    }
    return !blank || !grid->skipped_row ||
           set_parse_error(source, grid->skipped_row,
                           "this blank line could be a row of open cells; remove it, or write a "
                           "symbol in the open cells");
}

static bool report_second_mark(const Source *source, const SymbolTable *table, Span text,
                               Role role) {
    text = find_role(table, text, role);
    const size_t first_line = get_line_number(source, take_character(&text).begin);
    text = find_role(table, text, role);
    const Span mark = take_character(&text);
    return set_parse_error(source, mark.begin, "'%s' is a second %s; the first is on line %zu",
                           table->symbols[find_symbol(table, mark)].text,
                           role == ROLE_START ? "start" : "goal", first_line);
}

/* Sets the state of each cell, and the endpoints that are marked. */
static bool init_cell_states(MazeFile *file, const Grid *grid, const Source *source) {
    const size_t cell_count = get_cell_count(grid);
    uint8_t *states = file->maze.states = malloc(cell_count);
    if (!states)
        return set_system_error(source->error);
    const SymbolId *cells = grid->cells;
    for (size_t cell = 0; cell < cell_count; cell++) {
        const Role role = file->table.symbols[cells[cell]].role;
        states[cell] = role == ROLE_BLOCKED ? CELL_WALL : CELL_OPEN;
        if (role & (ROLE_START | ROLE_GOAL)) {
            size_t *endpoint = role == ROLE_START ? &file->maze.start : &file->maze.goal;
            if (*endpoint != NO_CELL)
                return report_second_mark(source, &file->table, grid->text, role);
            *endpoint = cell;
        }
    }
    return memchr(states, CELL_OPEN, cell_count) ||
           set_parse_error(source, nullptr, "the maze has no open cell");
}

static bool parse_maze(MazeFile *file, const Source *source, const char *symbols) {
    const GridSyntax syntax = {.source = source, .table = &file->table};
    if (!init_symbol_table(&file->table, &matrix_alphabet, symbols, source->error))
        return false;
    file->is_matrix = is_matrix(&syntax);
    if (!file->is_matrix &&
        !init_symbol_table(&file->table, &drawing_alphabet, symbols, source->error))
        return false;
    Grid grid;
    const bool is_valid = parse_grid(&grid, &syntax, source->text);
    file->cells = grid.cells;
    file->maze = (Maze){.row_count = grid.row_count,
                        .column_count = grid.column_count,
                        .start = NO_CELL,
                        .goal = NO_CELL};
    return is_valid && check_blanks(file, &grid, source) && init_cell_states(file, &grid, source);
}

static bool override_endpoint(const Maze *maze, const char *option, MazePosition position,
                              size_t *endpoint, ParseError *error) {
    if (!position.row)
        return true;
    if (position.row > maze->row_count || position.column > maze->column_count)
        return set_option_error(error, "%s %zu,%zu is outside the maze, which is %zu x %zu", option,
                                position.row, position.column, maze->row_count, maze->column_count);
    *endpoint = get_maze_cell(maze, position);
    return maze->states[*endpoint] == CELL_OPEN ||
           set_option_error(error, "%s %zu,%zu is a wall; rows and columns count from 1", option,
                            position.row, position.column);
}

bool read_maze(MazeFile *file, FILE *stream, const MazeOptions *options, ParseError *error) {
    *file = (MazeFile){};
    Source source;
    const bool is_valid = read_source(&source, stream, MAX_MEGABYTES, error) &&
                          parse_maze(file, &source, options->symbols);
    free(source.buffer);
    Maze *maze = &file->maze;
    if (!is_valid || !override_endpoint(maze, "--start", options->start, &maze->start, error) ||
        !override_endpoint(maze, "--goal", options->goal, &maze->goal, error)) {
        destroy_maze_file(file);
        return false;
    }
    file->is_start_inferred = maze->start == NO_CELL;
    file->is_goal_inferred = maze->goal == NO_CELL;
    infer_endpoints(maze);
    return true;
}

void destroy_maze_file(MazeFile *file) {
    free(file->maze.states);
    free(file->cells);
}
