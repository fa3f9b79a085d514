#include "parse/board_columns.h"

#include "parse/tokenizer.h"

#include <inttypes.h>

bool parse_columns(nq_board *board, const Source *source, Span list) {
    uint32_t columns[NQ_MAX_N];
    Span numbers[NQ_MAX_N];
    uint32_t n = 0;
    uint32_t first_column = 1;
    for (skip_any(&list, NUMBER_SEPARATORS); !is_empty(list); skip_any(&list, NUMBER_SEPARATORS)) {
        if (n == NQ_MAX_N)
            return set_parse_error(source, list.begin, "more than the maximum of %d columns",
                                   NQ_MAX_N);
        const char *begin = list.begin;
        if (!accept_integer(&list, &columns[n]))
            return set_parse_error(source, begin, "expected a column number");
        first_column = columns[n] ? first_column : 0;
        numbers[n++] = (Span){begin, list.begin};
    }

    *board = (nq_board){.n = n};
    uint32_t used_columns = 0;
    for (uint32_t row = 0; row < n; row++) {
        const uint32_t column = columns[row] - first_column;
        if (column >= n || used_columns >> column & 1)
            return set_parse_error(source, numbers[row].begin,
                                   "column %.*s is %s: a list of columns has each of %" PRIu32
                                   " to %" PRIu32 " once; for a partial board, use --queen",
                                   (int)get_length(numbers[row]), numbers[row].begin,
                                   column >= n ? "out of range" : "repeated", first_column,
                                   first_column + n - 1);
        board->queens[row] = 1U << column;
        used_columns |= board->queens[row];
    }
    return true;
}

bool is_columns_object(Span text) {
    skip_any(&text, WHITESPACE);
    return accept_prefix(&text, "{");
}

bool take_columns_object(const Source *source, Span *text, Span *list) {
    if (!expect_token(source, text, "{") || !expect_token(source, text, "\"columns\"") ||
        !expect_token(source, text, ":") || !expect_token(source, text, "["))
        return false;
    *list = take_until(text, "]");
    return expect_token(source, text, "]") && expect_token(source, text, "}");
}

bool parse_columns_object(nq_board *board, const Source *source) {
    Span text = source->text;
    Span list;
    if (!take_columns_object(source, &text, &list) || !parse_columns(board, source, list))
        return false;
    skip_any(&text, WHITESPACE);
    return is_empty(text) || report_second_board(source, text.begin);
}

bool report_second_board(const Source *source, const char *position) {
    return set_parse_error(source, position,
                           "text follows the list of columns; a file holds one board");
}
