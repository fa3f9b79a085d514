#ifndef NQ_TESTS_PARSE_FIXTURES_H
#define NQ_TESTS_PARSE_FIXTURES_H

#include "parse/source.h"

#include <criterion/criterion.h>
#include <string.h>

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof *(array))

/* A stream that reads `text`. The caller closes it. */
static inline FILE *open_text(const char *text) {
    FILE *stream = tmpfile();
    cr_assert_not_null(stream);
    fputs(text, stream);
    cr_assert_eq(fseek(stream, 0, SEEK_SET), 0);
    return stream;
}

typedef struct {
    const char *text;
    size_t line;
    size_t column;
    const char *message; /* a substring */
} ErrorCase;

static inline void expect_parse_error(const ParseError *error, const ErrorCase *expected) {
    cr_expect(error->type == PARSE_INVALID_TEXT && error->line == expected->line &&
                  error->column == expected->column && strstr(error->message, expected->message),
              "%s\ngave %zu:%zu: %s", expected->text, error->line, error->column, error->message);
}

#endif
