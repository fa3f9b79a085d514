/* Reads any number of drawings and lists of columns from a stream. See docs/checking.md. */
#ifndef NQ_PARSE_SOLUTION_READER_H
#define NQ_PARSE_SOLUTION_READER_H

#include "core/array.h"
#include "nqueens.h"
#include "parse/window.h"

typedef struct {
    Window window;
    SymbolTable table;
    U32Array columns;
    uint32_t n; /* of the last solution */
    uint64_t solution_count;
    bool has_lists; /* so a line of 0s and 1s is one too, and not a row of a matrix */
} SolutionReader;

/* `symbols` is the value of --symbols, or nullptr. The reader must not be moved afterwards, and
 * must be destroyed either way. */
bool init_solution_reader(SolutionReader *reader, FILE *stream, const char *symbols,
                          ParseError *error);

/* `candidate` is valid until the next call, and may not be a solution. A stream without any fails.
 */
ReadStatus read_solution(SolutionReader *reader, nq_candidate *candidate);

void destroy_solution_reader(SolutionReader *reader);

#endif
