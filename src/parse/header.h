/* The lines above a grid. Each is blank, the grid's size or a title, or else it is refused. */
#ifndef NQ_PARSE_HEADER_H
#define NQ_PARSE_HEADER_H

#include "parse/rows.h"

typedef struct {
    const Source *source;
    const SymbolTable *table;
    bool is_board; /* the grid must be square, and may have horizontal rules */
} GridSyntax;

/* Whether `line` has two different letters in succession that are not symbols. */
bool has_word(const SymbolTable *table, Span line);

/* Whether `line` is a size, such as "8", "8x8" or "n = 8". */
bool is_size_line(Span line);

/* Returns the rows of `text` after the leading lines that are a size or have an unknown character.
 * check_header validates those once the grid's size is known. */
RowIterator skip_header(const GridSyntax *syntax, Span text);

/* Fails if a line of `header` gives another size, could be a row, or names a cell. */
bool check_header(const GridSyntax *syntax, Span header, size_t row_count, size_t column_count);

/* Sets the error for a `text` that is all header, most likely because of its alphabet. Returns
 * false. */
bool report_no_rows(const GridSyntax *syntax, Span text);

#endif
