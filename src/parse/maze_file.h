/* A maze as text: a matrix of digits, or a drawing. See docs/maze.md. */
#ifndef NQ_PARSE_MAZE_FILE_H
#define NQ_PARSE_MAZE_FILE_H

#include "parse/symbols.h"
#include "recursion/maze.h"

typedef struct {
    const char *symbols; /* the value of --symbols, or nullptr */
    MazePosition start;  /* replaces the start in the file, unless it is zeroed */
    MazePosition goal;   /* likewise */
} MazeOptions;

typedef struct {
    Maze maze;
    bool is_start_inferred;
    bool is_goal_inferred;
    bool is_matrix;
    SymbolId *cells; /* as written, row by row */
    SymbolTable table;
} MazeFile;

/* After a success, the caller calls destroy_maze_file. Linear time and memory. */
bool read_maze(MazeFile *file, FILE *stream, const MazeOptions *options, ParseError *error);

void destroy_maze_file(MazeFile *file);

/* Writes the maze with its own symbols, and the cell states that a search has set. */
void write_maze(const MazeFile *file, FILE *stream);

#endif
