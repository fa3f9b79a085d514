/* Two passes over the rows: the first validates them and finds the width, and the second stores the
 * cells. Then the blank columns that are only layout are removed. */
#include "parse/grid.h"

#include "core/arithmetic.h"
#include "parse/tokenizer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const GridSyntax *syntax;
    RowIterator body;
    RowIterator end; /* `body` after its last row */
    size_t line_count;
    size_t symbol_row_count;
} GridParser;

/* Any other line is blank or a rule, and is_empty_row decides whether it belongs to the grid. */
static bool is_symbol_row(const GridSyntax *syntax, Span row) {
    return has_role(syntax->table, row, SYMBOL_ROLES | ROLE_UNKNOWN) &&
           !(syntax->is_board && is_horizontal_rule(row));
}

/* Trailing blanks count only as far as every row reaches. */
static bool measure_grid(Grid *grid, GridParser *parser) {
    const GridSyntax *syntax = parser->syntax;
    size_t min_width = SIZE_MAX;
    size_t min_empty_width = SIZE_MAX;
    size_t max_trimmed_width = 0;
    bool is_ragged = false;
    RowIterator rows = parser->body;
    for (Span row; take_row(&rows, &row); parser->line_count++) {
        const RowSummary summary = measure_row(syntax->table, row);
        if (!is_symbol_row(syntax, row)) {
            if (summary.width && !(summary.roles & ROLE_UNKNOWN))
                min_empty_width = min_size(min_empty_width, summary.width);
            continue;
        }
        if (summary.roles & ROLE_UNKNOWN)
            return report_unknown_symbol(syntax->source, syntax->table, row);
        const bool is_short = summary.width < max_trimmed_width;
        if (!is_ragged && (is_short || summary.trimmed_width > min_width)) {
            is_ragged = true;
            set_parse_error(syntax->source, row.begin,
                            "ragged rows: this row has %zu cells, and those above have %zu",
                            is_short ? summary.width : summary.trimmed_width, min_width);
        }
        min_width = min_size(min_width, summary.width);
        max_trimmed_width = max_size(max_trimmed_width, summary.trimmed_width);
        grid->text = (Span){parser->symbol_row_count++ ? grid->text.begin : row.begin, row.end};
        grid->roles |= summary.roles;
    }
    /* Editors remove trailing spaces, so rows may be short if only spaces are the empty cells. */
    if (is_ragged &&
        (!syntax->table->space_is_cell || grid->roles & (ROLE_EMPTY | SEPARATOR_ROLES)))
        return false;
    if (parser->symbol_row_count)
        grid->column_count = max_size(min_width, max_trimmed_width);
    else if (syntax->is_board && min_empty_width < SIZE_MAX)
        grid->column_count = min_empty_width;
    parser->end = rows;
    return true;
}

static bool is_between_rows(const Grid *grid, Span line) {
    return line.begin > grid->text.begin && line.end < grid->text.end;
}

/* Whether a blank line or a rule is a row of empty cells, as opposed to layout. */
static bool is_empty_row(const Grid *grid, const GridParser *parser, Span row) {
    const RowSummary summary = measure_row(parser->syntax->table, row);
    const bool has_fields = summary.roles & SEPARATOR_ROLES;
    if (summary.width != grid->column_count || summary.roles & ROLE_UNKNOWN)
        return false;
    if (!parser->symbol_row_count)
        return true;
    if (has_fields != (bool)(grid->roles & SEPARATOR_ROLES) ||
        (has_fields && !summary.trimmed_width && grid->roles & ROLE_EMPTY))
        return false;
    if (parser->syntax->is_board)
        return parser->symbol_row_count < grid->column_count;
    return !has_fields || is_between_rows(grid, row);
}

/* Whether `line` has only the blanks that could be cells of this grid: empty fields, or spaces. */
static bool is_blank_line(const Grid *grid, const SymbolTable *table, Span line) {
    return !has_role(table, line, SYMBOL_ROLES | ROLE_UNKNOWN) &&
           has_role(table, line,
                    grid->roles & SEPARATOR_ROLES ? SEPARATOR_ROLES : SEPARATOR_ROLES | ROLE_BLANK);
}

static bool store_cells(Grid *grid, const GridParser *parser) {
    const GridSyntax *syntax = parser->syntax;
    const size_t width = grid->column_count;
    assert(width > 0);
    const size_t max_row_count = min_size(parser->line_count, MAX_GRID_CELLS / width);
    grid->cells = malloc(max_row_count * width + 1);
    if (!grid->cells)
        return set_system_error(syntax->source->error);
    RowIterator rows = parser->body;
    for (Span row; take_row(&rows, &row);) {
        if (is_symbol_row(syntax, row) || is_empty_row(grid, parser, row)) {
            if (grid->row_count == max_row_count)
                return set_parse_error(syntax->source, row.begin,
                                       "the grid exceeds the limit of %zu cells", MAX_GRID_CELLS);
            SymbolId *cells = grid->cells + grid->row_count++ * width;
            split_row(syntax->table, row, memset(cells, BLANK_SYMBOL, width), width);
        } else if (is_blank_line(grid, syntax->table, row)) {
            if (is_between_rows(grid, row))
                grid->skipped_row = row.begin;
            else
                grid->has_margin = true;
        }
    }
    return true;
}

static bool are_columns_blank(const Grid *grid, size_t first, size_t last, size_t step) {
    for (size_t column = first; column <= last; column += step)
        for (size_t row = 0; row < grid->row_count; row++)
            if (grid->cells[row * grid->column_count + column] != BLANK_SYMBOL)
                return false;
    return true;
}

static bool has_corner_walls(const Grid *grid, const Symbol *symbols, size_t left, size_t right) {
    const SymbolId *top = grid->cells;
    const SymbolId *bottom = top + get_cell_count(grid) - grid->column_count;
    return left < right && symbols[top[left]].role & symbols[top[right]].role &
                               symbols[bottom[left]].role & symbols[bottom[right]].role &
                               ROLE_BLOCKED;
}

/* Blank columns at the sides are a margin around a grid that has an empty symbol, or around a maze
 * with walls at its corners. Between symbols that include an empty one, they are separators. */
static bool remove_layout(Grid *grid, const GridSyntax *syntax) {
    assert(grid->row_count > 0);
    size_t left = 0;
    size_t right = grid->column_count - 1;
    while (left < right && are_columns_blank(grid, left, left, 1))
        left++;
    while (left < right && are_columns_blank(grid, right, right, 1))
        right--;
    const bool has_empty_symbol = grid->roles & ROLE_EMPTY;
    if (!has_empty_symbol && syntax->is_board)
        return true;
    if (!has_empty_symbol && !has_corner_walls(grid, syntax->table->symbols, left, right))
        return !(grid->roles & SEPARATOR_ROLES) ||
               (right - left + 1 == grid->column_count && !grid->has_margin) ||
               set_parse_error(syntax->source, grid->text.begin,
                               "an outer row or column has only empty fields; remove it, or write "
                               "a symbol in the open cells");
    const size_t step = has_empty_symbol && are_columns_blank(grid, left + 1, right, 2) ? 2 : 1;
    const size_t column_count = (right - left) / step + 1;
    if (column_count == grid->column_count)
        return true;
    SymbolId *next = grid->cells;
    for (size_t row = 0; row < grid->row_count; row++)
        for (size_t column = left; column <= right; column += step)
            *next++ = grid->cells[row * grid->column_count + column];
    grid->column_count = column_count;
    grid->has_margin |= left > 0;
    return true;
}

bool parse_grid(Grid *grid, const GridSyntax *syntax, Span text) {
    GridParser parser = {.syntax = syntax, .body = skip_header(syntax, text)};
    const Span header = {text.begin, get_position(&parser.body)};
    *grid = (Grid){.text = {header.end, text.end}};
    if (!measure_grid(grid, &parser) || !check_arrays_closed(syntax->source, &parser.end))
        return false;
    if (!grid->column_count)
        return report_no_rows(syntax, text);
    return store_cells(grid, &parser) &&
           (!parser.symbol_row_count || remove_layout(grid, syntax)) &&
           check_header(syntax, header, grid->row_count, grid->column_count);
}

bool parse_grid_rows(Grid *grid, const GridSyntax *syntax, RowIterator rows) {
    GridParser parser = {.syntax = syntax, .body = rows};
    *grid = (Grid){};
    return measure_grid(grid, &parser) && store_cells(grid, &parser) && remove_layout(grid, syntax);
}
