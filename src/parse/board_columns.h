/* A full board given as the column of each row's queen, as `list` prints it. */
#ifndef NQ_PARSE_BOARD_COLUMNS_H
#define NQ_PARSE_BOARD_COLUMNS_H

#include "nqueens.h"
#include "parse/source.h"

/* Parses a permutation of 0 to n - 1, or of 1 to n. */
bool parse_columns(nq_board *board, const Source *source, Span list);

/* The form of `list --json`: {"columns": [1, 3, 0, 2]}. */
bool is_columns_object(Span text);
bool parse_columns_object(nq_board *board, const Source *source);

/* Consumes one such object, and sets `list` to the text between its brackets. */
bool take_columns_object(const Source *source, Span *text, Span *list);

/* Sets the error for text at `position`, after the list. Returns false. */
bool report_second_board(const Source *source, const char *position);

#endif
