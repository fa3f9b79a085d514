#include "parse/maze_file.h"

/* The first of these that the drawing does not use for a cell. */
static const char *choose_path_symbol(const SymbolTable *table) {
    return table->symbols['*'].role == ROLE_UNKNOWN   ? "*"
           : table->symbols['o'].role == ROLE_UNKNOWN ? "o"
                                                      : "•";
}

static const char *get_cell_text(const MazeFile *file, size_t cell, const char *path_symbol) {
    const Maze *maze = &file->maze;
    const Symbol *symbol = &file->table.symbols[file->cells[cell]];
    const bool is_marked_endpoint = (symbol->role == ROLE_START && cell == maze->start) ||
                                    (symbol->role == ROLE_GOAL && cell == maze->goal);
    if (is_marked_endpoint)
        return symbol->text;
    if (maze->states[cell] == CELL_PATH)
        return path_symbol;
    return maze->states[cell] == CELL_DEAD_END && file->is_matrix ? "3" : symbol->text;
}

void write_maze(const MazeFile *file, FILE *stream) {
    const char *path_symbol = file->is_matrix ? "2" : choose_path_symbol(&file->table);
    size_t cell = 0;
    for (size_t row = 0; row < file->maze.row_count; row++) {
        for (size_t column = 0; column < file->maze.column_count; column++, cell++) {
            if (column && file->is_matrix)
                putc_unlocked('\t', stream);
            for (const char *byte = get_cell_text(file, cell, path_symbol); *byte; byte++)
                putc_unlocked(*byte, stream);
        }
        putc_unlocked('\n', stream);
    }
}
