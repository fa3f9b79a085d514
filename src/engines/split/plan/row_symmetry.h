/* For an empty board with even n, about half of each matrix is a copy of the other half.
 *
 * The count of one color does not change when its rows are reflected about an axis that keeps their
 * parity. That is possible if the color has no queen in the top row, which is bit 0 of A, or none
 * in the bottom row, which is bit 0 of B. The set with the clear bit is then reversed and shifted
 * left, and the other one is only reversed. A set is canonical unless that makes it smaller, and
 * only canonical A are joined with canonical B. A reflection keeps each set within its orbit. */
#ifndef NQ_SPLIT_PLAN_ROW_SYMMETRY_H
#define NQ_SPLIT_PLAN_ROW_SYMMETRY_H

/* A GPU kernel defines this macro and reverse_bits itself. */
#ifndef ROW_SYMMETRY_FUNCTION
#include "core/bits.h"
#define ROW_SYMMETRY_FUNCTION static inline
#endif

typedef struct {
    uint32_t even_rows;
    uint32_t odd_rows;
} RowSetPair;

ROW_SYMMETRY_FUNCTION bool is_canonical_row_set(uint32_t set, uint32_t line_count) {
    return set & 1 || set <= reverse_bits(set, line_count) << 1;
}

/* The pair of canonical sets that has the same count as `pair`. */
ROW_SYMMETRY_FUNCTION RowSetPair canonicalize_row_sets(RowSetPair pair, uint32_t line_count) {
    for (;;) {
        const bool shifts_even_rows = !is_canonical_row_set(pair.even_rows, line_count);
        if (!shifts_even_rows && is_canonical_row_set(pair.odd_rows, line_count))
            return pair;
        pair.even_rows = reverse_bits(pair.even_rows, line_count) << shifts_even_rows;
        pair.odd_rows = reverse_bits(pair.odd_rows, line_count) << !shifts_even_rows;
    }
}

#endif
