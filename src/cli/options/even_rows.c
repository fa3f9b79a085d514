#include "cli/options/even_rows.h"

#include "cli/options/board.h"
#include "cli/options/journal.h"
#include "cli/output/message.h"

#include <ctype.h>
#include <inttypes.h>

static const OptionSet CONFLICTING_OPTIONS = BOARD_OPTIONS | JOURNAL_OPTIONS | OPTION_BIT(UNIQUE);

uint32_t parse_even_rows_option(const Arguments *arguments) {
    reject_options(arguments, OPTION_EVEN_ROWS, CONFLICTING_OPTIONS);
    const char *text = get_option_value(arguments, OPTION_EVEN_ROWS);
    char *suffix;
    const uintmax_t row_mask = strtoumax(text, &suffix, 16);
    /* strtoumax accepts whitespace and a sign. */
    if (!isxdigit((unsigned char)*text) || *suffix || row_mask > UINT32_MAX)
        die_usage("--even-rows must be a hexadecimal mask of up to 32 bits, as in 0x93, not '%s'",
                  text);
    return (uint32_t)row_mask;
}

void block_excluded_squares(nq_board *board, uint32_t row_mask) {
    for (uint32_t row = 0; row < board->n; row++)
        for (uint32_t column = 0; column < board->n; column++)
            if ((row + column) % 2 == (row_mask >> row & 1))
                board->blocked[row] |= 1U << column;
}
