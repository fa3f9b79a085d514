/* The parameter files of CSPLib problems 079 (queens completion and excluded diagonals) and 080
 * (blocked queens), such as: letting n = 7  letting blocks = [[1, 2], [3, 5]] */
#ifndef NQ_PARSE_BOARD_PARAMETERS_H
#define NQ_PARSE_BOARD_PARAMETERS_H

#include "nqueens.h"
#include "parse/source.h"

/* Whether a line of `text` assigns a list, or declares n with `letting`. */
bool is_parameter_file(Span text);

bool parse_parameters(nq_board *board, const Source *source);

#endif
