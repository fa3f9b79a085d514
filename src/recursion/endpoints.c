#include "recursion/endpoints.h"

static bool is_open(const Maze *maze, size_t cell) { return maze->states[cell] == CELL_OPEN; }

static bool has_corner_walls(const Maze *maze) {
    const size_t last = maze->row_count * maze->column_count - 1;
    const size_t last_column = maze->column_count - 1;
    return !is_open(maze, 0) && !is_open(maze, last_column) && !is_open(maze, last - last_column) &&
           !is_open(maze, last);
}

/* Sets the endpoints and returns true if the border has exactly two openings. An opening is an open
 * border cell; between corner walls, it includes the adjacent open cells of its side. */
static bool use_border_openings(Maze *maze) {
    const size_t width = maze->column_count;
    const bool merges_adjacent = has_corner_walls(maze);
    size_t openings[2];
    size_t opening_count = 0;
    for (size_t row = 0; row < maze->row_count; row++) {
        const bool is_outer_row = row == 0 || row == maze->row_count - 1;
        const size_t column_step = is_outer_row || width == 1 ? 1 : width - 1;
        const size_t side_stride = is_outer_row ? 1 : width;
        for (size_t cell = row * width; cell < (row + 1) * width; cell += column_step) {
            if (!is_open(maze, cell) || (merges_adjacent && is_open(maze, cell - side_stride)))
                continue;
            if (opening_count == 2)
                return false;
            openings[opening_count++] = cell;
        }
    }
    if (opening_count < 2)
        return false;
    maze->start = openings[0];
    maze->goal = openings[1];
    return true;
}

void infer_endpoints(Maze *maze) {
    if (maze->start == NO_CELL && maze->goal == NO_CELL && use_border_openings(maze))
        return;
    if (maze->start == NO_CELL)
        for (maze->start = 0; !is_open(maze, maze->start);)
            maze->start++;
    if (maze->goal == NO_CELL)
        for (maze->goal = maze->row_count * maze->column_count - 1; !is_open(maze, maze->goal);)
            maze->goal--;
}
