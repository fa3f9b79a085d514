#include "parse/rows.h"

#include <string.h>

/* Distinguishes an array of rows, [".Q", ".."], from an array of cells, [".", "Q"]. */
static bool has_multicharacter_string(Span array) {
    for (take_until(&array, "\"'"); !is_empty(array); take_until(&array, "\"'")) {
        const char quote[] = {*array.begin++, '\0'};
        Span string = take_until(&array, quote);
        if (!is_empty(string) && take_character(&string).end < string.end)
            return true;
        accept_prefix(&array, quote);
    }
    return false;
}

static Span take_string(Span *strings) {
    skip_any(strings, WHITESPACE);
    Span string = take_until(strings, ",");
    accept_prefix(strings, ",");
    while (!is_empty(string) && strchr(WHITESPACE, string.end[-1]))
        string.end--;
    return string;
}

bool take_row(RowIterator *rows, Span *row) {
    while (is_empty(rows->strings)) {
        if (rows->depth)
            skip_any(&rows->rest, WHITESPACE ",");
        Span rest = rows->rest; /* the indentation of a line that is no array may be cells */
        skip_any(&rest, " ");
        if (rows->table->symbols['['].role == ROLE_UNKNOWN && accept_prefix(&rest, "[")) {
            const Span array = take_until(&rest, "[]");
            rows->rest = rest;
            rows->depth++;
            if (has_multicharacter_string(array)) {
                rows->strings = array;
            } else if (*array.end != '[' || !consists_of(array, WHITESPACE)) {
                *row = array;
                return true;
            }
        } else if (rows->depth && accept_prefix(&rest, "]")) {
            if (--rows->depth == 0)
                skip_any(&rest, " \t,;");
            rows->rest = rest;
        } else {
            return take_line(&rows->rest, row);
        }
    }
    *row = take_string(&rows->strings);
    return true;
}

bool take_nonblank_row(RowIterator *rows, Span *row) {
    while (take_row(rows, row))
        if (has_role(rows->table, *row, SYMBOL_ROLES | ROLE_UNKNOWN))
            return true;
    return false;
}

bool check_arrays_closed(const Source *source, const RowIterator *rows) {
    return rows->depth == 0 ||
           set_parse_error(source, rows->rest.end, "expected ']' before the end of the file");
}

static Span truncate_span(Span span, const char *end) {
    return (Span){span.begin < end ? span.begin : end, span.end < end ? span.end : end};
}

RowIterator truncate_rows(RowIterator rows, const char *end) {
    rows.rest = truncate_span(rows.rest, end);
    if (!is_empty(rows.strings))
        rows.strings = truncate_span(rows.strings, end);
    return rows;
}
