/* Strict parsers for one operand or option value. On invalid `text`, the parse_ functions exit with
 * EXIT_BAD_INPUT and a message that refers to the argument as `name`. */
#ifndef NQ_CLI_OPTIONS_VALUES_H
#define NQ_CLI_OPTIONS_VALUES_H

#include <stdint.h>

typedef struct {
    uint32_t first;
    uint32_t last;
    bool is_range; /* written as A..B, even if A = B, and not as N */
} SizeRange;

/* Reads the decimal digits at the start of `text` into `value`, and returns the suffix after them.
 * Returns nullptr if there is no digit, or if the value exceeds `max`. */
const char *scan_integer(const char *text, uint64_t max, uint64_t *value);

uint64_t parse_integer(const char *name, const char *text, uint64_t min, uint64_t max);

/* Parses a positive size such as 4096, 512M, 1.5G or 8GiB. Each unit is 1024 of the previous. */
uint64_t parse_byte_count(const char *name, const char *text);

/* Parses N or A..B, with each size from 0 to `max_size`. */
SizeRange parse_size_range(const char *text, uint32_t max_size);

/* The index of `text` in `choices`, which ends with nullptr. The match is case-insensitive. */
uint32_t parse_choice(const char *name, const char *text, const char *const *choices);

#endif
