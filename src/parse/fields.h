/* Divides a line of a table into its fields, and parses a count in one. */
#ifndef NQ_PARSE_FIELDS_H
#define NQ_PARSE_FIELDS_H

#include "core/uint128.h"
#include "parse/span.h"

constexpr size_t MAX_FIELD_COUNT = 64;

typedef struct {
    size_t count;
    Span items[MAX_FIELD_COUNT]; /* without padding and quotes; those from `count` on are empty */
} Fields;

/* The delimiter is a tab, a semicolon or a vertical bar if the line has one; otherwise a comma,
 * unless the line starts with an integer and a space; otherwise spaces, ':' and '='. */
Fields split_fields(Span line);

/* Parses a decimal integer below 2^128, which may have separators between groups of three digits
 * or a fraction of zeros. */
bool parse_count(Span field, Uint128 *count);

#endif
