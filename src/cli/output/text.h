/* Results on stdout. A write error terminates the program, with no message if it is EPIPE. */
#ifndef NQ_CLI_OUTPUT_TEXT_H
#define NQ_CLI_OUTPUT_TEXT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

[[gnu::format(printf, 1, 2)]] void print_text(const char *format, ...);
void flush_output();
void close_output();

/* printf takes several times as long to format a solution as the search takes to find it, so bulk
 * output is formatted directly into a buffer:
 *
 *     commit_output(append_string(reserve_output(size), "text"));
 */

/* The default capacity of a pipe. */
constexpr size_t OUTPUT_BLOCK_SIZE = 65536;

typedef struct {
    size_t size;
    char bytes[2 * OUTPUT_BLOCK_SIZE];
} OutputBuffer;

/* Visible only so that the functions below can be inlined. */
extern OutputBuffer output_buffer;

static inline size_t get_buffered_output_size() { return output_buffer.size; }

/* Returns a cursor with space for `size` < OUTPUT_BLOCK_SIZE bytes and a terminator. It flushes
 * only if the buffer is full, so a caller that flushes each block never has a line split. */
static inline char *reserve_output(size_t size) {
    if (output_buffer.size + size >= sizeof output_buffer.bytes)
        flush_output();
    return output_buffer.bytes + output_buffer.size;
}

/* Adds the reserved bytes before `cursor` to the output. */
static inline void commit_output(const char *cursor) {
    output_buffer.size = (size_t)(cursor - output_buffer.bytes);
}

/* The append_ functions return the advanced cursor. Unlike stpcpy, this one compiles to one or two
 * stores if `string` is a literal. */
static inline char *append_string(char *cursor, const char *string) {
    memcpy(cursor, string, strlen(string) + 1);
    return cursor + strlen(string);
}

/* Appends `count` values, each below 100, in decimal with `separator` between them. */
static inline char *append_two_digit_numbers(char *cursor, const uint8_t *values, uint32_t count,
                                             const char *separator) {
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t value = values[i];
        *cursor = (char)('0' + value / 10);
        cursor += value >= 10;
        *cursor++ = (char)('0' + value % 10);
        cursor = append_string(cursor, separator);
    }
    return count ? cursor - strlen(separator) : cursor;
}

#endif
