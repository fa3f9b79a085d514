/* Parses a rectangle of one-character cells, by the rules in docs/board-files.md. */
#ifndef NQ_PARSE_GRID_H
#define NQ_PARSE_GRID_H

#include "parse/header.h"

constexpr size_t MAX_GRID_SIDE = 8000; /* of a square */
constexpr size_t MAX_GRID_CELLS = MAX_GRID_SIDE * MAX_GRID_SIDE;

typedef struct {
    size_t row_count; /* at least 1, as is column_count */
    size_t column_count;
    SymbolId *cells;         /* row by row */
    Span text;               /* from the first row that has a symbol to the last */
    Role roles;              /* of the characters of those rows */
    bool has_margin;         /* blanks were skipped above, below or at the left */
    const char *skipped_row; /* a line of blanks that was skipped between the rows, or nullptr */
} Grid;

static inline size_t get_cell_count(const Grid *grid) {
    return grid->row_count * grid->column_count;
}

/* `text` is the part of syntax->source that holds one grid and its header. The caller frees
 * grid->cells, after a failure too. Linear time. */
bool parse_grid(Grid *grid, const GridSyntax *syntax, Span text);

/* The same for rows without a header, which may be a part of an array. The first has a symbol. */
bool parse_grid_rows(Grid *grid, const GridSyntax *syntax, RowIterator rows);

#endif
