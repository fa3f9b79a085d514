/* Tells the lines of a solver's output apart. */
#ifndef NQ_PARSE_SOLUTION_LINES_H
#define NQ_PARSE_SOLUTION_LINES_H

#include "parse/rows.h"

typedef enum {
    LINE_LAYOUT,  /* blank, a rule, or punctuation */
    LINE_TITLE,   /* text, such as "Solution 3:" */
    LINE_HEADER,  /* names without a word, such as "q1,q2,q3"; a title only above the solutions */
    LINE_NUMBER,  /* one integer, such as "92", "#3" or "3." */
    LINE_LIST,    /* meant as a list of columns, though it may be malformed */
    LINE_DRAWING, /* meant as a row of a drawing, likewise */
} LineType;

LineType classify_line(const SymbolTable *table, Span line);

/* Returns the list after a label, as in "Solution 3: [1, 3, 0, 2]"; empty if there is none. */
Span skip_label(Span line);

/* Whether `line` has only 0s, 1s and separators, like the row of a matrix. */
bool is_binary_line(Span line);

#endif
