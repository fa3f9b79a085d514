/* A range of text, and the operations that consume it from the front. */
#ifndef NQ_PARSE_SPAN_H
#define NQ_PARSE_SPAN_H

#include <stddef.h>
#include <stdint.h>

/* Points into a null-terminated buffer that has no other null byte. */
typedef struct {
    const char *begin;
    const char *end;
} Span;

#define WHITESPACE " \t\r\n"
#define DELIMITERS "\t,;"

static inline size_t get_length(Span span) { return (size_t)(span.end - span.begin); }

static inline bool is_empty(Span span) { return span.begin == span.end; }

Span make_span(const char *string);

/* Whether `span` is `string`, in either letter case. */
bool equals_string(Span span, const char *string);

/* Whether every byte of `span` is in `set`. */
bool consists_of(Span span, const char *set);

/* Consumes the leading bytes that are in `set`. */
void skip_any(Span *span, const char *set);

/* Consumes and returns the leading bytes that are not in `set`. */
Span take_until(Span *span, const char *set);

/* Consumes one UTF-8 character of a span that is not empty. */
Span take_character(Span *span);

/* Consumes one line and its LF, CRLF or CR. Returns false if `span` is empty. */
bool take_line(Span *span, Span *line);

/* Consumes `prefix`, in either letter case, if `span` begins with it. */
bool accept_prefix(Span *span, const char *prefix);

/* Consumes a run of decimal digits, if `span` begins with one. `value` saturates at UINT32_MAX. */
bool accept_integer(Span *span, uint32_t *value);

#endif
