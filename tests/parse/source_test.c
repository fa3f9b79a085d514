#include "parse/fixtures.h"

#include <stdlib.h>

static void expect_refusal(char *bytes, size_t size, const char *message) {
    FILE *stream = fmemopen(bytes, size, "r");
    Source source;
    ParseError error;
    cr_assert_not(read_source(&source, stream, 1, &error));
    cr_expect_str_eq(error.message, message);
    free(source.buffer);
    fclose(stream);
}

Test(source, refuses_utf16) {
    char utf16[] = {'\xFF', '\xFE', '1', '\0', '0', '\0'};
    expect_refusal(utf16, sizeof utf16, "the file is binary or UTF-16; save it as UTF-8 text");
}

Test(source, refuses_one_byte_over_the_limit) {
    static char bytes[1'000'001];
    expect_refusal(memset(bytes, '.', sizeof bytes), sizeof bytes,
                   "the file exceeds the limit of 1 MB");
}

Test(source, counts_lines_with_any_ending_and_columns_in_characters) {
    ParseError error;
    const Source source = {.text = make_span("a\r\nb\r\n\r♛éc\nd"), .error = &error};
    const ErrorCase cases[] = {
        {"a", 1, 1, "a"}, {"b", 2, 1, "b"}, {"c", 4, 3, "c"}, {"d", 5, 1, "d"}};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        set_parse_error(&source, strstr(source.text.begin, cases[i].text), "%s", cases[i].text);
        expect_parse_error(&error, &cases[i]);
    }
}
