/* The output formats of one solution. */
#ifndef NQ_CLI_OUTPUT_SOLUTION_H
#define NQ_CLI_OUTPUT_SOLUTION_H

#include <stdint.h>

typedef enum {
    FORMAT_BOARD,   /* a grid, followed by a line of dashes */
    FORMAT_COLUMNS, /* one line of tab-separated column indexes */
    FORMAT_JSON,    /* one object with the member "columns" */
} SolutionFormat;

/* Appends a solution to the output buffer. The queen of row r is in column columns[r], and
 * n <= NQ_MAX_N. */
typedef void SolutionFormatter(const uint8_t *columns, uint32_t n);

SolutionFormatter *get_solution_formatter(SolutionFormat format);

/* Prints the same text for a larger n, more slowly. A row of a grid must fit in an output block. */
void print_large_solution(SolutionFormat format, const uint32_t *columns, uint32_t n);

#endif
