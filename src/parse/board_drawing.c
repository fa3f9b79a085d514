#include "parse/board_drawing.h"

#include "parse/tokenizer.h"

#include <stdlib.h>
#include <string.h>

const Alphabet board_alphabet = {
    .defaults = "queen=Q1♛♕👑,empty=._*-0·,blocked=x#",
    .borders = "|│┃║",
    .ignored = "'\uFE0E\uFE0F", /* variation selectors follow a glyph */
};

/* Programs use *, -, 0 and 1 in different roles, so each has its default role only if nothing else
 * on the board has that role. */
static bool check_unambiguous(const Grid *grid, const GridSyntax *syntax) {
    const Symbol *symbols = syntax->table->symbols;
    bool is_used[SYMBOL_COUNT] = {};
    for (size_t i = 0; i < get_cell_count(grid); i++)
        is_used[grid->cells[i]] = true;
    /* A block of * in a spreadsheet could be the marks of a larger, blank board. */
    is_used[BLANK_SYMBOL] |= grid->has_margin && !(grid->roles & (ROLE_QUEEN | ROLE_BLOCKED));
    /* With queens and blocked squares both marked, * has no other role to take beside _. */
    is_used['_'] &= !(grid->roles & ROLE_QUEEN && grid->roles & ROLE_BLOCKED);

    for (const char *character = "*-01"; *character; character++) {
        const SymbolId id = (SymbolId)*character;
        for (size_t other = 0; is_used[id] && !symbols[id].is_custom && other < SYMBOL_COUNT;
             other++) {
            const Role role = other == BLANK_SYMBOL ? ROLE_EMPTY : symbols[other].role;
            if (other == id || !is_used[other] || role != symbols[id].role)
                continue;
            const char *position = memchr(grid->text.begin, id, get_length(grid->text));
            return set_parse_error(syntax->source, position ? position : grid->text.begin,
                                   "'%c' is ambiguous on a board that also has '%s'; give its role "
                                   "with --symbols, as in 'queen=%c', 'blocked=%c' or '%s=%s%c'",
                                   id, symbols[other].text, id, id,
                                   role == ROLE_QUEEN ? "queen" : "empty", symbols[other].text, id);
        }
    }
    return true;
}

/* Where nothing else can be an empty square, a space that is not a single separator may be one. */
static bool check_spaces(const GridSyntax *syntax, RowIterator rows) {
    Role roles = ROLE_NONE;
    const char *extra_space = nullptr;
    for (Span row; take_row(&rows, &row);) {
        if (is_horizontal_rule(row))
            continue;
        roles |= measure_row(syntax->table, row).roles;
        if (roles & (ROLE_EMPTY | SEPARATOR_ROLES | ROLE_UNKNOWN))
            return true;
        for (const char *byte = row.begin; !extra_space && byte < row.end; byte++)
            if (*byte == ' ' && (byte == row.begin || byte[-1] == ' '))
                extra_space = byte;
    }
    if (!extra_space || syntax->table->space_is_cell || !(roles & SYMBOL_ROLES))
        return true;
    return set_parse_error(syntax->source, extra_space,
                           "this space could be an empty square; remove the extra spaces, or use "
                           "--symbols 'empty= '");
}

static bool check_square(const Grid *grid, const Source *source) {
    return grid->row_count == grid->column_count ||
           set_parse_error(source, grid->text.begin,
                           "the board is not square: its height is %zu and its width is %zu%s",
                           grid->row_count, grid->column_count,
                           grid->row_count % grid->column_count ? "" : "; a file holds one board");
}

static bool check_size(const Grid *grid, const Source *source) {
    return grid->row_count <= NQ_MAX_N ||
           set_parse_error(source, grid->text.begin, "n is %zu; the maximum is %d", grid->row_count,
                           NQ_MAX_N);
}

static nq_board make_board(const Grid *grid, const SymbolTable *table) {
    nq_board board = {.n = (uint32_t)grid->row_count};
    for (uint32_t row = 0; row < board.n; row++) {
        for (uint32_t column = 0; column < board.n; column++) {
            const Role role = table->symbols[grid->cells[row * board.n + column]].role;
            board.queens[row] |= (uint32_t)(role == ROLE_QUEEN) << column;
            board.blocked[row] |= (uint32_t)(role == ROLE_BLOCKED) << column;
        }
    }
    return board;
}

bool parse_drawing(nq_board *board, const GridSyntax *syntax, Span text) {
    Grid grid = {};
    const bool is_valid = check_spaces(syntax, skip_header(syntax, text)) &&
                          parse_grid(&grid, syntax, text) && check_unambiguous(&grid, syntax) &&
                          check_square(&grid, syntax->source) && check_size(&grid, syntax->source);
    if (is_valid)
        *board = make_board(&grid, syntax->table);
    free(grid.cells);
    return is_valid;
}

bool parse_drawing_rows(Grid *grid, const GridSyntax *syntax, RowIterator rows) {
    return check_spaces(syntax, rows) && parse_grid_rows(grid, syntax, rows) &&
           check_unambiguous(grid, syntax) && check_square(grid, syntax->source);
}
