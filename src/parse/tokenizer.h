/* Divides one row into cells: each symbol is a cell, and so is each empty field. A space is a cell
 * if the table says so, unless it pads a field. */
#ifndef NQ_PARSE_TOKENIZER_H
#define NQ_PARSE_TOKENIZER_H

#include "parse/symbols.h"

typedef struct {
    size_t width;         /* an unknown character counts as a cell */
    size_t trimmed_width; /* without the trailing blank cells */
    Role roles;           /* of all its characters */
} RowSummary;

/* Stores the first `capacity` cells of `row`. */
RowSummary split_row(const SymbolTable *table, Span row, SymbolId *cells, size_t capacity);

static inline RowSummary measure_row(const SymbolTable *table, Span row) {
    return split_row(table, row, nullptr, 0);
}

/* Whether `row` is a horizontal border, such as "-----", "+--+--+" or "├──┼──┤". */
bool is_horizontal_rule(Span row);

/* The characters around the numbers of a list. */
#define NUMBER_SEPARATORS WHITESPACE ",;|\"()"

/* The number of integers in `row`, or 0 if it has anything but digits and NUMBER_SEPARATORS. */
size_t count_integers(Span row);

#endif
