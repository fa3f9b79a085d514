/* One recursive call for each cell overflows the stack on a long path. Instead, the state of a
 * visited cell records the move that entered it, which is all that a stack frame would hold:
 * reversing that move returns to the previous cell, and the search resumes with the next move. */
#include "recursion/maze.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* During a search, CELL_ENTERED + i is a cell that order.directions[i] entered. */
enum { CELL_ENTERED = CELL_DEAD_END + 1 };

bool parse_move_order(MoveOrder *order, const char *letters) {
    static const char initials[] = {[DOWN] = 'd', [RIGHT] = 'r', [UP] = 'u', [LEFT] = 'l'};
    if (strlen(letters) != DIRECTION_COUNT)
        return false;
    bool is_used[DIRECTION_COUNT] = {};
    for (size_t move = 0; move < DIRECTION_COUNT; move++) {
        const char *initial =
            memchr(initials, tolower((unsigned char)letters[move]), sizeof initials);
        if (!initial || is_used[initial - initials])
            return false;
        is_used[initial - initials] = true;
        order->directions[move] = (Direction)(initial - initials);
    }
    return true;
}

/* Returns `cell` itself if the move would leave the grid. */
static size_t get_neighbor(const Maze *maze, size_t cell, Direction direction) {
    switch (direction) {
    case DOWN:
        return cell + maze->column_count < maze->row_count * maze->column_count
                   ? cell + maze->column_count
                   : cell;
    case RIGHT:
        return (cell + 1) % maze->column_count ? cell + 1 : cell;
    case UP:
        return cell >= maze->column_count ? cell - maze->column_count : cell;
    default:
        return cell % maze->column_count ? cell - 1 : cell;
    }
}

/* Moves `cell` in order.directions[move], if that neighbor is open. */
static bool enter_neighbor(Maze *maze, size_t *cell, MoveOrder order, size_t move) {
    const size_t next = get_neighbor(maze, *cell, order.directions[move]);
    if (maze->states[next] != CELL_OPEN)
        return false;
    maze->states[next] = (uint8_t)(CELL_ENTERED + move);
    *cell = next;
    return true;
}

/* Sets the state of `cell`, moves it back to its predecessor, and returns the reversed move. */
static size_t leave_cell(Maze *maze, size_t *cell, MoveOrder order, CellState state) {
    static const Direction opposite[] = {[DOWN] = UP, [RIGHT] = LEFT, [UP] = DOWN, [LEFT] = RIGHT};
    const size_t move = (size_t)maze->states[*cell] - CELL_ENTERED;
    maze->states[*cell] = (uint8_t)state;
    *cell = get_neighbor(maze, *cell, opposite[order.directions[move]]);
    return move;
}

/* Sets CELL_PATH from the goal back to the start, if the search reached the goal. */
static MazePath reconstruct_path(Maze *maze, MoveOrder order) {
    MazePath path = {.is_found = maze->states[maze->goal] != CELL_OPEN};
    for (size_t cell = maze->goal; path.is_found && cell != maze->start; path.step_count++)
        leave_cell(maze, &cell, order, CELL_PATH);
    maze->states[maze->start] = path.is_found ? CELL_PATH : CELL_DEAD_END;
    return path;
}

MazePath find_first_path(Maze *maze, MoveOrder order) {
    size_t cell = maze->start;
    size_t move = 0;
    maze->states[cell] = CELL_ENTERED;
    while (cell != maze->goal) {
        if (move < DIRECTION_COUNT)
            move = enter_neighbor(maze, &cell, order, move) ? 0 : move + 1;
        else if (cell != maze->start)
            move = leave_cell(maze, &cell, order, CELL_DEAD_END) + 1;
        else
            break;
    }
    return reconstruct_path(maze, order);
}

bool find_shortest_path(Maze *maze, MoveOrder order, MazePath *path) {
    uint32_t *queue = malloc(maze->row_count * maze->column_count * sizeof *queue);
    if (!queue)
        return false;
    size_t queue_length = 0;
    queue[queue_length++] = (uint32_t)maze->start;
    maze->states[maze->start] = CELL_ENTERED;
    for (size_t head = 0; head < queue_length && maze->states[maze->goal] == CELL_OPEN; head++) {
        for (size_t move = 0; move < DIRECTION_COUNT; move++) {
            size_t cell = queue[head];
            if (enter_neighbor(maze, &cell, order, move))
                queue[queue_length++] = (uint32_t)cell;
        }
    }
    *path = reconstruct_path(maze, order);
    /* If a path exists, the other visited cells may lie on longer paths, so they are reset. */
    for (size_t i = 0; i < queue_length; i++)
        if (maze->states[queue[i]] >= CELL_ENTERED)
            maze->states[queue[i]] = path->is_found ? CELL_OPEN : CELL_DEAD_END;
    free(queue);
    return true;
}
