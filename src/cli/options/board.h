/* The boards that the operand N or A..B, --board, --queen and --block specify. These functions exit
 * with EXIT_BAD_INPUT if the arguments are invalid or inconsistent. */
#ifndef NQ_CLI_OPTIONS_BOARD_H
#define NQ_CLI_OPTIONS_BOARD_H

#include "cli/options/arguments.h"
#include "cli/options/values.h"
#include "nqueens.h"

constexpr OptionSet BOARD_OPTIONS =
    OPTION_BIT(QUEEN) | OPTION_BIT(BLOCK) | OPTION_BIT(BOARD) | OPTION_BIT(SYMBOLS);

typedef struct {
    SizeRange sizes;
    nq_board file_board; /* from --board, or zeroed */
} BoardRange;

/* The sizes come from the first operand, which is optional with --board. */
BoardRange parse_board_range(const Arguments *arguments);

/* Returns boards->file_board at size `n`, with the squares of --queen and --block added. */
nq_board build_board(const Arguments *arguments, const BoardRange *boards, uint32_t n);

/* The board of a command that takes no range. An error message starts with `command_name`. */
nq_board parse_single_board(const Arguments *arguments, const char *command_name);

/* Whether --unique is present. Exits if `board` has a placed queen or a blocked square. */
bool parse_unique_option(const Arguments *arguments, const nq_board *board);

#endif
