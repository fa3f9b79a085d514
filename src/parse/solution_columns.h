/* A list of columns of any length, which may be no solution. */
#ifndef NQ_PARSE_SOLUTION_COLUMNS_H
#define NQ_PARSE_SOLUTION_COLUMNS_H

#include "core/array.h"
#include "parse/source.h"

/* Parses up to NQ_MAX_SOLUTION_N integers into columns from 0. They count from 1 if they include n
 * and not 0. A negative one is NQ_NO_QUEEN. */
bool parse_column_list(U32Array *columns, const Source *source, Span list);

/* Does the same, but sets no error, and only for two columns or more. */
bool try_parse_column_list(U32Array *columns, Span list);

#endif
