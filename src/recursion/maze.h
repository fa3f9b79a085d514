/* Path search in a grid of walls, by backtracking or breadth first. Both take linear time. */
#ifndef NQ_RECURSION_MAZE_H
#define NQ_RECURSION_MAZE_H

#include <stddef.h>
#include <stdint.h>

constexpr size_t MAX_MAZE_CELLS = UINT32_MAX; /* the breadth-first queue has 32-bit indexes */
constexpr size_t NO_CELL = SIZE_MAX;
constexpr uint32_t DIRECTION_COUNT = 4;

typedef enum { CELL_OPEN, CELL_WALL, CELL_PATH, CELL_DEAD_END } CellState;

/* The index of a cell is row * column_count + column. */
typedef struct {
    size_t row_count;
    size_t column_count;
    size_t start; /* the index of an open cell, as is `goal` */
    size_t goal;
    uint8_t *states; /* a CellState for each cell */
} Maze;

/* Both count from 1. */
typedef struct {
    size_t row;
    size_t column;
} MazePosition;

static inline size_t get_maze_cell(const Maze *maze, MazePosition position) {
    return (position.row - 1) * maze->column_count + position.column - 1;
}

static inline MazePosition get_maze_position(const Maze *maze, size_t cell) {
    return (MazePosition){cell / maze->column_count + 1, cell % maze->column_count + 1};
}

typedef enum { DOWN, RIGHT, UP, LEFT } Direction;

/* The order in which a search tries the directions. */
typedef struct {
    Direction directions[DIRECTION_COUNT];
} MoveOrder;

typedef struct {
    bool is_found;
    size_t step_count;
} MazePath;

/* Parses a permutation of "drul", in either case. Returns false for any other string. */
bool parse_move_order(MoveOrder *order, const char *letters);

/* Sets CELL_PATH on the first path that backtracking finds, and CELL_DEAD_END on the cells that it
 * backtracked from. */
MazePath find_first_path(Maze *maze, MoveOrder order);

/* Sets CELL_PATH on a shortest path; `order` breaks ties. Returns false if out of memory. */
bool find_shortest_path(Maze *maze, MoveOrder order, MazePath *path);

#endif
