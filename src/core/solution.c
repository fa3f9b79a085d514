#include "core/solution.h"

#include <inttypes.h>

constexpr uint32_t WORD_BITS = 64;

/* Appends the columns first, first + 2, ... below `end`, and returns the advanced cursor. */
static uint32_t *append_staircase(uint32_t *cursor, uint32_t first, uint32_t end) {
    for (uint32_t column = first; column < end; column += 2)
        *cursor++ = column;
    return cursor;
}

/* The classic construction: the odd columns, and then the even ones. These two staircases of
 * knight's moves share diagonals only if n % 6 is 2 or 3, where moving a few queens avoids that. */
bool construct_solution(uint32_t *columns, uint32_t n) {
    if (n == 2 || n == 3)
        return false;
    if (n % 6 == 2) {
        columns = append_staircase(columns, 1, n);
        *columns++ = 2;
        *columns++ = 0;
        *append_staircase(columns, 6, n) = 4;
    } else if (n % 6 == 3) {
        columns = append_staircase(columns, 3, n);
        *columns++ = 1;
        append_staircase(append_staircase(columns, 4, n), 0, 4);
    } else {
        append_staircase(append_staircase(columns, 1, n), 0, n);
    }
    return true;
}

/* Returns the previous value of the bit. */
static bool test_and_set_bit(uint64_t *words, uint32_t index) {
    const uint64_t word = words[index / WORD_BITS];
    words[index / WORD_BITS] = word | UINT64_C(1) << index % WORD_BITS;
    return word >> index % WORD_BITS & 1;
}

/* Names the first queen that attacks the one in `row`. Always returns false. */
static bool report_attack(const uint32_t *columns, uint32_t n, uint32_t row, Error *error) {
    const uint32_t column = columns[row];
    uint32_t other = 0;
    while (columns[other] != column && columns[other] + other != column + row &&
           columns[other] + row != column + other)
        other++;
    const char *line_type = columns[other] == column ? "column" : "diagonal";
    if (n > NQ_MAX_N)
        return set_error(error, NQ_CHECK_FAILED,
                         "the queens in rows %" PRIu32 " and %" PRIu32 " share a %s", other + 1,
                         row + 1, line_type);
    char name[NQ_SQUARE_SIZE];
    char other_name[NQ_SQUARE_SIZE];
    return set_error(error, NQ_CHECK_FAILED,
                     "the queens in rows %" PRIu32 " and %" PRIu32 " (%s and %s) share a %s",
                     other + 1, row + 1, nq_square_name(n, other, columns[other], other_name),
                     nq_square_name(n, row, column, name), line_type);
}

bool check_solution_size(uint32_t n, Error *error) {
    return n <= NQ_MAX_SOLUTION_N ||
           set_error(error, NQ_BAD_INPUT, "n is %" PRIu32 "; the maximum is %d", n,
                     NQ_MAX_SOLUTION_N);
}

bool check_solution(const uint32_t *columns, uint32_t n, U64Array *scratch, Error *error) {
    if (!check_solution_size(n, error))
        return false;
    const size_t word_count = divide_ceil(n, WORD_BITS);
    if (!reserve_array(scratch, 5 * word_count))
        return set_memory_error(error);
    uint64_t *used_columns = memset(scratch->items, 0, 5 * word_count * sizeof(uint64_t));
    uint64_t *anti_diagonals = used_columns + word_count;
    uint64_t *main_diagonals = anti_diagonals + 2 * word_count;
    for (uint32_t row = 0; row < n; row++) {
        const uint32_t column = columns[row];
        if (column >= n)
            return set_error(error, NQ_CHECK_FAILED, "row %" PRIu32 " has %s", row + 1,
                             column == NQ_NO_QUEEN ? "no queen" : "its queen off the board");
        if (test_and_set_bit(used_columns, column) ||
            test_and_set_bit(anti_diagonals, row + column) ||
            test_and_set_bit(main_diagonals, n - row + column))
            return report_attack(columns, n, row, error);
    }
    return true;
}
