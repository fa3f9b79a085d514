/* Divides text into rows. A row is a line; or, in JSON and the list syntax of other languages, an
 * innermost array, or one string of an array of strings. */
#ifndef NQ_PARSE_ROWS_H
#define NQ_PARSE_ROWS_H

#include "parse/symbols.h"

/* A copy of an iterator resumes at the same row. */
typedef struct {
    const SymbolTable *table; /* brackets delimit arrays unless '[' is a symbol */
    Span rest;
    Span strings; /* the remaining elements of the current array of strings */
    size_t depth; /* the number of unclosed brackets */
} RowIterator;

/* These return false after the last row. */
bool take_row(RowIterator *rows, Span *row);
bool take_nonblank_row(RowIterator *rows, Span *row);

/* The position of the next row. */
static inline const char *get_position(const RowIterator *rows) {
    return is_empty(rows->strings) ? rows->rest.begin : rows->strings.begin;
}

/* Fails if `rows`, which has reached its end, is still inside an array. */
bool check_arrays_closed(const Source *source, const RowIterator *rows);

/* Returns the rows of `rows` that begin before `end`, which is the end of one of them. */
RowIterator truncate_rows(RowIterator rows, const char *end);

#endif
