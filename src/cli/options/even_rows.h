/* --even-rows: bit r of its mask is set if the queen of row r has an even row + column. */
#ifndef NQ_CLI_OPTIONS_EVEN_ROWS_H
#define NQ_CLI_OPTIONS_EVEN_ROWS_H

#include "cli/options/arguments.h"
#include "nqueens.h"

/* The option must be present. Exits with EXIT_BAD_INPUT on an invalid mask or a conflicting
 * option. */
uint32_t parse_even_rows_option(const Arguments *arguments);

/* Blocks the squares that `row_mask` excludes, so that any engine gives the same count. */
void block_excluded_squares(nq_board *board, uint32_t row_mask);

#endif
