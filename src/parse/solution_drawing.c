#include "parse/solution_drawing.h"

#include "parse/board_drawing.h"
#include "parse/tokenizer.h"

#include <stdlib.h>

/* Blanks are layout in a row that has a symbol for empty. Where spaces are the empty squares, an
 * editor may have removed the trailing ones, so that the width is unknown. */
static size_t get_expected_height(const SymbolTable *table, Span row) {
    const RowSummary summary = measure_row(table, row);
    if (!(summary.roles & ROLE_EMPTY))
        return table->space_is_cell && !(summary.roles & SEPARATOR_ROLES) ? SIZE_MAX
                                                                          : summary.width;
    size_t symbol_count = 0;
    while (!is_empty(row))
        symbol_count +=
            (table->symbols[take_symbol(table, &row)].role & (SYMBOL_ROLES | ROLE_UNKNOWN)) != 0;
    return symbol_count;
}

/* Whether a blank line or a rule looks like `first_row` without its queen. */
static bool is_row_without_queen(const SymbolTable *table, Span line, Span first_row) {
    const RowSummary first = measure_row(table, first_row);
    const RowSummary row = measure_row(table, line);
    if (row.width != first.width || row.roles & ROLE_UNKNOWN)
        return false;
    return row.roles & ROLE_EMPTY ? memchr(first_row.begin, '-', get_length(first_row)) != nullptr
                                  : !(first.roles & ROLE_EMPTY);
}

Span take_drawing(RowIterator *rows, Span first_row, RowIterator *next) {
    const SymbolTable *table = rows->table;
    const size_t height = get_expected_height(table, first_row);
    Span last_row = first_row;
    *next = *rows;
    Span line;
    for (size_t row_count = 1; row_count < height && take_row(next, &line);) {
        if (!has_role(table, line, SYMBOL_ROLES | ROLE_UNKNOWN) || is_horizontal_rule(line)) {
            if (height == SIZE_MAX)
                break;
            if (!is_row_without_queen(table, line, first_row))
                continue;
        } else if (has_role(table, line, ROLE_UNKNOWN) && has_word(table, line)) {
            break;
        }
        row_count++;
        last_row = line;
        *rows = *next;
    }
    return last_row;
}

static bool find_queens(U32Array *columns, const Grid *grid, const GridSyntax *syntax) {
    const size_t n = grid->row_count;
    if (!reserve_array(columns, n))
        return set_system_error(syntax->source->error);
    columns->count = n;
    for (size_t row = 0; row < n; row++) {
        uint32_t *queen = &columns->items[row];
        *queen = NQ_NO_QUEEN;
        for (uint32_t column = 0; column < n; column++) {
            if (syntax->table->symbols[grid->cells[row * n + column]].role != ROLE_QUEEN)
                continue;
            if (*queen != NQ_NO_QUEEN) {
                set_parse_error(syntax->source, grid->text.begin,
                                "the queens in columns %zu and %zu share row %zu",
                                (size_t)*queen + 1, (size_t)column + 1, row + 1);
                syntax->source->error->type = PARSE_NOT_A_SOLUTION;
                return false;
            }
            *queen = column;
        }
    }
    return true;
}

bool parse_solution_drawing(U32Array *columns, const Source *source, RowIterator rows,
                            const char *end) {
    const GridSyntax syntax = {.source = source, .table = rows.table, .is_board = true};
    Grid grid = {};
    const bool is_valid = parse_drawing_rows(&grid, &syntax, truncate_rows(rows, end)) &&
                          find_queens(columns, &grid, &syntax);
    free(grid.cells);
    return is_valid;
}
