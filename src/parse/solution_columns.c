/* A complete list has millions of lines, so this tests bytes with a table, not with skip_any. */
#include "parse/solution_columns.h"

#include "nqueens.h"
#include "parse/tokenizer.h"

/* Off every board, and small enough that appending a digit does not overflow. */
constexpr uint32_t MAX_VALUE = NQ_MAX_SOLUTION_N + 1;

/* NUMBER_SEPARATORS, apart from the ')' that ends a list. */
static const bool is_separator[UINT8_MAX + 1] = {[' '] = true,  ['\t'] = true, ['\r'] = true,
                                                 ['\n'] = true, [','] = true,  [';'] = true,
                                                 ['|'] = true,  ['"'] = true,  ['('] = true};

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/* Consumes integers and separators from `list`, until `columns` has NQ_MAX_SOLUTION_N. */
static void take_integers(U32Array *columns, Span *list) {
    const char *byte = list->begin;
    size_t count = 0;
    for (;; count++) {
        while (byte < list->end && is_separator[(uint8_t)*byte])
            byte++;
        const bool is_negative = *byte == '-' && (byte == list->begin || !is_digit(byte[-1]));
        if (byte + is_negative >= list->end || !is_digit(byte[is_negative]) ||
            count == NQ_MAX_SOLUTION_N)
            break;
        uint32_t value = 0;
        for (byte += is_negative; byte < list->end && is_digit(*byte); byte++)
            value = (uint32_t)min_size(10 * value + (uint32_t)(*byte - '0'), MAX_VALUE);
        if (*byte == '.' && byte + 1 < list->end && byte[1] == '0' && !is_digit(byte[2]))
            byte += strlen(".0"); /* as from an array of floats */
        columns->items[count] = is_negative ? NQ_NO_QUEEN : value;
    }
    columns->count = count;
    list->begin = byte;
}

static void convert_to_zero_based(U32Array *columns) {
    const uint32_t n = (uint32_t)columns->count;
    uint32_t zero_count = 0;
    uint32_t n_count = 0;
    for (uint32_t row = 0; row < n; row++) {
        zero_count += columns->items[row] == 0;
        n_count += columns->items[row] == n;
    }
    for (uint32_t row = 0; n_count && !zero_count && row < n; row++)
        columns->items[row] -= columns->items[row] != NQ_NO_QUEEN;
}

/* Leaves in `list` the text that is not part of a list. Returns false if an allocation fails. */
static bool take_columns(U32Array *columns, Span *list) {
    if (!reserve_array(columns, min_size(get_length(*list) / 2 + 1, NQ_MAX_SOLUTION_N)))
        return false;
    take_integers(columns, list);
    convert_to_zero_based(columns);
    if (consists_of(*list, NUMBER_SEPARATORS))
        list->begin = list->end;
    return true;
}

bool try_parse_column_list(U32Array *columns, Span list) {
    return take_columns(columns, &list) && is_empty(list) && columns->count > 1;
}

bool parse_column_list(U32Array *columns, const Source *source, Span list) {
    if (!take_columns(columns, &list))
        return set_system_error(source->error);
    if (is_empty(list))
        return true;
    if (columns->count == NQ_MAX_SOLUTION_N)
        return set_parse_error(source, list.begin, "more than the maximum of %d columns",
                               NQ_MAX_SOLUTION_N);
    return set_parse_error(source, list.begin, "%s",
                           *list.begin == ')' ? "text follows ')'; a line holds one list of columns"
                                              : "expected a column number");
}
