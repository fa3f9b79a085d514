#include "parse/source.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

constexpr size_t INITIAL_CAPACITY = 4096;

bool fill_buffer(Source *source, FILE *stream, size_t size, size_t capacity) {
    char *buffer = realloc(source->buffer, capacity + 1);
    if (!buffer)
        return set_system_error(source->error);
    source->buffer = buffer;
    const size_t read_count = fread(buffer + size, 1, capacity - size, stream);
    if (ferror(stream))
        return set_system_error(source->error);
    buffer[size + read_count] = '\0';
    source->text = (Span){buffer, buffer + size + read_count};
    return !memchr(buffer + size, '\0', read_count) ||
           set_parse_error(source, nullptr, "the file is binary or UTF-16; save it as UTF-8 text");
}

void skip_byte_order_mark(Source *source) { accept_prefix(&source->text, "\uFEFF"); }

bool read_source(Source *source, FILE *stream, size_t max_megabytes, ParseError *error) {
    *source = (Source){.error = error};
    const size_t max_size = max_megabytes * MEGABYTE;
    size_t size = 0;
    for (size_t capacity = INITIAL_CAPACITY; !source->buffer || !feof(stream); capacity *= 2) {
        if (!fill_buffer(source, stream, size, capacity > max_size ? max_size + 1 : capacity))
            return false;
        size = get_length(source->text);
        if (size > max_size)
            return set_parse_error(source, nullptr, "the file exceeds the limit of %zu MB",
                                   max_megabytes);
    }
    skip_byte_order_mark(source);
    return true;
}

/* Returns the number of the line of `position`, and sets `prefix` to that line's text before it. */
static size_t find_line(const Source *source, const char *position, Span *prefix) {
    Span rest = {source->text.begin, position};
    size_t line_number = 1;
    while (take_line(&rest, prefix) && prefix->end < position)
        line_number++;
    if (prefix->end != position)
        *prefix = rest;
    return source->discarded_lines + line_number;
}

size_t get_line_number(const Source *source, const char *position) {
    return find_line(source, position, &(Span){});
}

bool expect_token(const Source *source, Span *text, const char *token) {
    skip_any(text, WHITESPACE);
    return accept_prefix(text, token) ||
           set_parse_error(source, text->begin, "expected '%s'", token);
}

[[gnu::format(printf, 3, 0)]] static void format_error(ParseError *error, ParseErrorType type,
                                                       const char *format, va_list arguments) {
    *error = (ParseError){.type = type};
    vsnprintf(error->message, sizeof error->message, format, arguments);
}

bool set_parse_error(const Source *source, const char *position, const char *format, ...) {
    ParseError *error = source->error;
    va_list arguments;
    va_start(arguments, format);
    format_error(error, PARSE_INVALID_TEXT, format, arguments);
    va_end(arguments);
    if (position) {
        Span prefix = {};
        error->line = find_line(source, position, &prefix);
        error->column = 1 + (prefix.begin == source->text.begin ? source->discarded_columns : 0);
        for (; !is_empty(prefix); error->column++)
            take_character(&prefix);
    }
    return false;
}

bool set_option_error(ParseError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_error(error, PARSE_INVALID_OPTION, format, arguments);
    va_end(arguments);
    return false;
}

bool set_system_error(ParseError *error) {
    *error = (ParseError){.type = PARSE_SYSTEM_ERROR};
    snprintf(error->message, sizeof error->message, "%s", strerror(errno));
    return false;
}
