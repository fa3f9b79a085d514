#ifndef NQ_CLI_OUTPUT_DURATION_H
#define NQ_CLI_OUTPUT_DURATION_H

#include <stddef.h>

constexpr size_t DURATION_SIZE = 32;

/* Formats `seconds` in its two largest units, as in "42 s" or "2 d 7 h". Returns `text`. */
char *format_duration(double seconds, char text[DURATION_SIZE]);

#endif
