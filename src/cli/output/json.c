#include "cli/output/json.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

/* Holds -DBL_MAX with six decimals, which is the longest scalar. */
constexpr size_t SCALAR_SIZE = DBL_MAX_10_EXP + sizeof "-0.000000";

[[gnu::format(printf, 3, 4)]] static void write_scalar(JsonWriter *json, const char *key,
                                                       const char *format, ...) {
    char *cursor = begin_json_value(json, key, SCALAR_SIZE);
    va_list values;
    va_start(values, format);
    commit_output(cursor + vsnprintf(cursor, SCALAR_SIZE, format, values));
    va_end(values);
}

/* RFC 8259 requires an escape for the quotation mark, the backslash and U+0000 to U+001F. */
static void write_string_byte(char byte) {
    constexpr size_t ESCAPE_SIZE = sizeof "\\u001f";
    char *cursor = reserve_output(ESCAPE_SIZE);
    if ((unsigned char)byte < ' ') {
        cursor += snprintf(cursor, ESCAPE_SIZE, "\\u%04x", (unsigned char)byte);
    } else {
        if (byte == '"' || byte == '\\')
            *cursor++ = '\\';
        *cursor++ = byte;
    }
    commit_output(cursor);
}

void write_json_string(JsonWriter *json, const char *key, const char *value) {
    commit_output(append_string(begin_json_value(json, key, 1), "\""));
    for (; *value; value++)
        write_string_byte(*value);
    commit_output(append_string(reserve_output(1), "\""));
}

void write_json_integer(JsonWriter *json, const char *key, uint64_t value) {
    write_scalar(json, key, "%" PRIu64, value);
}

void write_json_boolean(JsonWriter *json, const char *key, bool value) {
    write_scalar(json, key, "%s", value ? "true" : "false");
}

void write_json_double(JsonWriter *json, const char *key, double value) {
    if (isfinite(value))
        write_scalar(json, key, "%.6f", value);
    else
        write_scalar(json, key, "null");
}

void write_json_uint128(JsonWriter *json, const char *key, nq_number value) {
    char digits[NQ_NUMBER_SIZE];
    write_json_string(json, key, nq_format(value, digits));
}
