#include "cli/options/board.h"

#include "cli/input.h"
#include "cli/output/message.h"
#include "parse/board_reader.h"

#include <inttypes.h>
#include <strings.h>

BoardRange parse_board_range(const Arguments *arguments) {
    const char *size_text = arguments->operands[0];
    const char *path = get_option_value(arguments, OPTION_BOARD);
    const char *symbols = get_option_value(arguments, OPTION_SYMBOLS);
    if (symbols && !path)
        die_usage("--symbols requires --board FILE");
    if (!size_text && !path)
        die_usage("missing board size; specify N or --board FILE");
    BoardRange boards = {};
    if (size_text)
        boards.sizes = parse_size_range(size_text, NQ_MAX_N);
    if (!path)
        return boards;

    FILE *stream = open_input(path);
    ParseError error;
    if (!read_board(&boards.file_board, stream, symbols, &error))
        die_parse_error(path, &error);
    fclose(stream);
    const uint32_t n = boards.file_board.n;
    if (!size_text)
        boards.sizes = (SizeRange){.first = n, .last = n};
    if (boards.sizes.first != n || boards.sizes.last != n)
        die_usage("%s: the board is %" PRIu32 " x %" PRIu32 ", but the size argument is %s",
                  get_input_name(path), n, n, size_text);
    return boards;
}

/* Sets the bit of the square that option.value names. */
static void add_square(uint32_t row_masks[NQ_MAX_N], uint32_t n, ParsedOption option) {
    char square_name[NQ_SQUARE_SIZE];
    for (uint32_t row = 0; row < n; row++) {
        for (uint32_t column = 0; column < n; column++) {
            if (strcasecmp(option.value, nq_square_name(n, row, column, square_name)) == 0) {
                row_masks[row] |= 1U << column;
                return;
            }
        }
    }
    const char *option_name = option_table[option.id].name;
    if (n == 0)
        die_usage("--%s '%s': the 0 x 0 board has no squares", option_name, option.value);
    die_usage("--%s '%s' is not a square of the %" PRIu32 " x %" PRIu32 " board; expected a1 to %s",
              option_name, option.value, n, n, nq_square_name(n, 0, n - 1, square_name));
}

nq_board build_board(const Arguments *arguments, const BoardRange *boards, uint32_t n) {
    nq_board board = boards->file_board;
    board.n = n;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const ParsedOption option = arguments->options[i];
        if (option.id == OPTION_QUEEN)
            add_square(board.queens, n, option);
        if (option.id == OPTION_BLOCK)
            add_square(board.blocked, n, option);
    }
    return board;
}

nq_board parse_single_board(const Arguments *arguments, const char *command_name) {
    const BoardRange boards = parse_board_range(arguments);
    if (boards.sizes.first != boards.sizes.last)
        die_usage("%s requires one board size, not a range", command_name);
    return build_board(arguments, &boards, boards.sizes.first);
}

bool parse_unique_option(const Arguments *arguments, const nq_board *board) {
    if (!has_option(arguments, OPTION_UNIQUE))
        return false;
    for (uint32_t row = 0; row < board->n; row++)
        if (board->queens[row] || board->blocked[row])
            die_usage("--unique requires an empty board, with no placed queen or blocked square");
    return true;
}
