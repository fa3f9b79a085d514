/* Reads a board file: a drawing, a list of columns or CSPLib parameters. See docs/board-files.md.
 */
#ifndef NQ_PARSE_BOARD_READER_H
#define NQ_PARSE_BOARD_READER_H

#include "nqueens.h"
#include "parse/source.h"

/* `symbols` is the value of --symbols, or nullptr. The file determines board->n. */
bool read_board(nq_board *board, FILE *stream, const char *symbols, ParseError *error);

#endif
