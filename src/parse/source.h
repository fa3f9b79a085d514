/* An input file, or a part of one, held in memory, and errors that give a position in it. */
#ifndef NQ_PARSE_SOURCE_H
#define NQ_PARSE_SOURCE_H

#include "parse/span.h"

#include <stdio.h>

constexpr size_t PARSE_MESSAGE_SIZE = 512;
constexpr size_t MEGABYTE = 1'000'000;

typedef enum {
    PARSE_INVALID_TEXT,
    PARSE_INVALID_OPTION,
    PARSE_SYSTEM_ERROR,   /* a read or an allocation failed */
    PARSE_NOT_A_SOLUTION, /* a drawing is well formed, but has two queens in a row */
} ParseErrorType;

typedef struct {
    ParseErrorType type;
    size_t line;   /* from 1; 0 if the error has no position */
    size_t column; /* in characters, from 1 */
    char message[PARSE_MESSAGE_SIZE];
} ParseError;

typedef struct {
    char *buffer;
    Span text; /* `buffer` without its byte order mark */
    ParseError *error;
    size_t discarded_lines;   /* before `text`, in a stream that is read in parts */
    size_t discarded_columns; /* before `text` on its first line */
} Source;

/* Keeps the first `size` bytes of the buffer, reads until it has `capacity` or the stream ends, and
 * sets source->text to all of them. Refuses null bytes. */
bool fill_buffer(Source *source, FILE *stream, size_t size, size_t capacity);

void skip_byte_order_mark(Source *source);

/* Reads `stream` to its end; refuses null bytes and more than `max_megabytes`. The caller frees
 * source->buffer, after a failure too. */
bool read_source(Source *source, FILE *stream, size_t max_megabytes, ParseError *error);

/* The line of `position`, from 1. Linear time: for messages only. */
size_t get_line_number(const Source *source, const char *position);

/* Consumes whitespace and then `token` from `text`, or fails. */
bool expect_token(const Source *source, Span *text, const char *token);

/* These fill in the error and return false. `position` points into the text, or is nullptr. */
[[gnu::format(printf, 3, 4)]] bool set_parse_error(const Source *source, const char *position,
                                                   const char *format, ...);
[[gnu::format(printf, 2, 3)]] bool set_option_error(ParseError *error, const char *format, ...);
bool set_system_error(ParseError *error); /* from errno */

#endif
