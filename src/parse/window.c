#include "parse/window.h"

#include "core/arithmetic.h"

#include <string.h>

constexpr size_t INITIAL_CAPACITY = 65536; /* that of a pipe */

/* Holds the largest drawing with spaces between its cells, or the longest list. */
constexpr size_t MAX_CAPACITY = 200 * MEGABYTE;

size_t discard_text(Window *window, const char *position) {
    Source *source = &window->source;
    const char *begin = source->text.begin;
    size_t line_count = 0;
    for (const char *byte = begin; byte < position; byte++)
        line_count += (*byte == '\n') | ((*byte == '\r') & (byte[1] != '\n'));
    size_t column_count = 0;
    for (const char *byte = position; byte > begin && byte[-1] != '\n' && byte[-1] != '\r'; byte--)
        column_count += ((uint8_t)byte[-1] & 0xC0) != 0x80;
    source->discarded_columns = column_count + (line_count ? 0 : source->discarded_columns);
    source->discarded_lines += line_count;
    source->text.begin = position;
    return source->discarded_lines + 1;
}

bool advance_window(Window *window) {
    Source *source = &window->source;
    RowIterator *rows = &window->rows;
    size_t size = 0;
    size_t rest_offset = 0;
    size_t strings_length = 0;
    const bool is_first = !source->buffer;
    if (!is_first) {
        discard_text(window, get_position(rows));
        size = get_length(source->text);
        rest_offset = size - get_length(rows->rest);
        strings_length = get_length(rows->strings);
        if (size == MAX_CAPACITY)
            return set_parse_error(source, source->text.begin,
                                   "this line, array or drawing exceeds the limit of %zu MB",
                                   MAX_CAPACITY / MEGABYTE);
        memmove(source->buffer, source->text.begin, size);
    }
    if (2 * size >= window->capacity)
        window->capacity = min_size(max_size(2 * window->capacity, INITIAL_CAPACITY), MAX_CAPACITY);
    if (!fill_buffer(source, window->stream, size, window->capacity))
        return false;
    if (is_first)
        skip_byte_order_mark(source);
    rows->strings = (Span){source->text.begin, source->text.begin + strings_length};
    rows->rest = (Span){source->text.begin + rest_offset, source->text.end};
    return true;
}
