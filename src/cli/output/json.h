/* Writes JSON to stdout, one top-level value a line:
 *
 *     JsonWriter json = {};
 *     begin_json_object(&json, nullptr);
 *     write_json_integer(&json, "n", 8);
 *     end_json_object(&json);
 *
 * `key` is a literal that needs no escaping, or nullptr at the top level and inside an array. */
#ifndef NQ_CLI_OUTPUT_JSON_H
#define NQ_CLI_OUTPUT_JSON_H

#include "cli/output/text.h"
#include "nqueens.h"

typedef struct {
    uint32_t depth; /* the number of open objects and arrays */
    bool needs_separator;
} JsonWriter;

/* `value` is UTF-8. */
void write_json_string(JsonWriter *json, const char *key, const char *value);
void write_json_integer(JsonWriter *json, const char *key, uint64_t value);
void write_json_boolean(JsonWriter *json, const char *key, bool value);

/* Writes six decimals, or null if `value` is not finite. */
void write_json_double(JsonWriter *json, const char *key, double value);

/* Writes a decimal string, since most JSON parsers round a number above 2^53. */
void write_json_uint128(JsonWriter *json, const char *key, nq_number value);

/* The rest is inline, since `list --json` calls it for each solution. */

/* Writes the separator and `key`, and returns a cursor with space for `value_size` bytes. */
static inline char *begin_json_value(JsonWriter *json, const char *key, size_t value_size) {
    char *cursor = reserve_output(strlen(", \"\": ") + (key ? strlen(key) : 0) + value_size);
    if (json->needs_separator)
        cursor = append_string(cursor, ", ");
    if (key)
        cursor = append_string(append_string(append_string(cursor, "\""), key), "\": ");
    json->needs_separator = true;
    return cursor;
}

static inline void begin_json_container(JsonWriter *json, const char *key, const char *bracket) {
    commit_output(append_string(begin_json_value(json, key, strlen(bracket)), bracket));
    json->depth++;
    json->needs_separator = false;
}

static inline void end_json_container(JsonWriter *json, const char *bracket) {
    char *cursor = append_string(reserve_output(strlen(bracket) + 1), bracket);
    json->needs_separator = --json->depth > 0;
    commit_output(json->depth ? cursor : append_string(cursor, "\n"));
}

static inline void begin_json_object(JsonWriter *json, const char *key) {
    begin_json_container(json, key, "{");
}

static inline void end_json_object(JsonWriter *json) { end_json_container(json, "}"); }

static inline void begin_json_array(JsonWriter *json, const char *key) {
    begin_json_container(json, key, "[");
}

static inline void end_json_array(JsonWriter *json) { end_json_container(json, "]"); }

/* Writes the array of a solution's `n` <= NQ_MAX_N column indexes. */
static inline void write_json_columns(JsonWriter *json, const char *key, const uint8_t *columns,
                                      uint32_t n) {
    begin_json_array(json, key);
    commit_output(append_two_digit_numbers(reserve_output(n * strlen("31, ")), columns, n, ", "));
    end_json_array(json);
}

#endif
