#include "cli/output/json.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

static FILE *capture_file;
static JsonWriter json;

static void capture_stdout() {
    capture_file = tmpfile();
    cr_assert(capture_file && dup2(fileno(capture_file), STDOUT_FILENO) == STDOUT_FILENO);
}

TestSuite(json, .init = capture_stdout);

/* The result is valid until the next call. */
static const char *read_captured_output() {
    static char text[8 * OUTPUT_BLOCK_SIZE];
    flush_output();
    const ssize_t length = pread(fileno(capture_file), text, sizeof text - 1, 0);
    cr_assert(length >= 0);
    text[length] = '\0';
    return text;
}

Test(json, writes_every_scalar_type) {
    begin_json_object(&json, nullptr);
    write_json_integer(&json, "integer", UINT64_MAX);
    write_json_uint128(&json, "count", (nq_number){.high = 1});
    write_json_double(&json, "double", -0.25);
    write_json_double(&json, "nan", NAN);
    write_json_double(&json, "infinity", INFINITY);
    write_json_boolean(&json, "boolean", false);
    end_json_object(&json);
    cr_expect_str_eq(read_captured_output(),
                     "{\"integer\": 18446744073709551615, \"count\": \"18446744073709551616\", "
                     "\"double\": -0.250000, \"nan\": null, \"infinity\": null, "
                     "\"boolean\": false}\n");
}

Test(json, does_not_truncate_the_longest_double) {
    write_json_double(&json, nullptr, -DBL_MAX);
    const char *text = read_captured_output();
    cr_expect_eq(strlen(text), 317);
    cr_expect_str_eq(text + 307, "368.000000");
}

Test(json, escapes_strings) {
    write_json_string(&json, nullptr, "\"a\\b\"\n\x1f ♛");
    cr_expect_str_eq(read_captured_output(), "\"\\\"a\\\\b\\\"\\u000a\\u001f ♛\"");
}

Test(json, nests_containers_and_ends_each_top_level_value_with_a_newline) {
    begin_json_object(&json, nullptr);
    begin_json_array(&json, "items");
    begin_json_object(&json, nullptr);
    end_json_object(&json);
    write_json_columns(&json, nullptr, (const uint8_t[]){0, 9, 10, 31}, 4);
    end_json_array(&json);
    write_json_boolean(&json, "last", true);
    end_json_object(&json);
    begin_json_array(&json, nullptr);
    end_json_array(&json);
    print_text("text\n");
    cr_expect_str_eq(read_captured_output(),
                     "{\"items\": [{}, [0, 9, 10, 31]], \"last\": true}\n[]\ntext\n");
}

Test(json, writes_a_value_larger_than_the_output_buffer) {
    constexpr size_t ELEMENT_COUNT = 2 * OUTPUT_BLOCK_SIZE;
    begin_json_array(&json, nullptr);
    for (size_t i = 0; i < ELEMENT_COUNT; i++)
        write_json_integer(&json, nullptr, i % 10);
    end_json_array(&json);
    const char *text = read_captured_output();
    cr_assert_eq(strlen(text), 3 * ELEMENT_COUNT + 1);
    size_t mismatch_count = 0;
    for (size_t i = 0; i < ELEMENT_COUNT; i++)
        mismatch_count += text[1 + 3 * i] != (char)('0' + i % 10);
    cr_expect_eq(mismatch_count, 0);
}
