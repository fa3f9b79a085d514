#include "parse/board_reader.h"

#include "parse/board_columns.h"
#include "parse/board_drawing.h"
#include "parse/board_parameters.h"
#include "parse/tokenizer.h"

#include <stdlib.h>

constexpr size_t MAX_MEGABYTES = 1; /* hundreds of times the largest board */

static bool parse_board(nq_board *board, const Source *source, const SymbolTable *table) {
    if (is_parameter_file(source->text))
        return parse_parameters(board, source);
    if (is_columns_object(source->text))
        return parse_columns_object(board, source);

    const GridSyntax syntax = {.source = source, .table = table, .is_board = true};
    RowIterator rows = skip_header(&syntax, source->text);
    const Span header = {source->text.begin, get_position(&rows)};
    Span row;
    /* A line of 0s and 1s alone is a row of a matrix. */
    if (take_nonblank_row(&rows, &row) && count_integers(row) > 1 &&
        has_role(table, row, ROLE_UNKNOWN)) {
        const bool is_valid = parse_columns(board, source, row);
        if (!take_nonblank_row(&rows, &row))
            return is_valid && check_arrays_closed(source, &rows) &&
                   check_header(&syntax, header, board->n, board->n);
        if (is_valid)
            return report_second_board(source, row.begin);
    }
    return parse_drawing(board, &syntax, source->text);
}

bool read_board(nq_board *board, FILE *stream, const char *symbols, ParseError *error) {
    SymbolTable table;
    if (!init_symbol_table(&table, &board_alphabet, symbols, error))
        return false;
    Source source;
    const bool is_valid =
        read_source(&source, stream, MAX_MEGABYTES, error) && parse_board(board, &source, &table);
    free(source.buffer);
    return is_valid;
}
