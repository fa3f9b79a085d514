#include "cli/output/message.h"

#include "cli/output/status_line.h"
#include "cli/signals.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

/* Holds a path and a library message. */
constexpr size_t MESSAGE_SIZE = PATH_MAX + NQ_MESSAGE_SIZE;

[[gnu::format(printf, 1, 0)]] static void vprint_message(const char *format, va_list values) {
    char text[MESSAGE_SIZE];
    vsnprintf(text, sizeof text, format, values);
    /* Quoted input must not inject a newline or a terminal escape sequence. */
    for (char *c = text; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    erase_status_line();
    fprintf(stderr, PROGRAM_NAME ": %s\n", text);
}

void print_message(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vprint_message(format, values);
    va_end(values);
}

void die(int exit_status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vprint_message(format, values);
    va_end(values);
    exit_program(exit_status);
}

int get_exit_status(nq_status status) {
    switch (status) {
    case NQ_OK:
        return EXIT_SUCCESS;
    case NQ_BAD_INPUT:
        return EXIT_BAD_INPUT;
    case NQ_CHECK_FAILED:
        return EXIT_CHECK_FAILED;
    case NQ_INCOMPLETE:
        return EXIT_INCOMPLETE;
    default:
        return EXIT_FAILURE;
    }
}

void require_success(nq_status status, const nq_result *result) {
    if (status == NQ_CANCELLED)
        die_by_signal("interrupted");
    if (status != NQ_OK)
        die(get_exit_status(status), "%s", result->message);
}

void *xreallocarray(void *memory, size_t count, size_t size) {
    memory = reallocarray(memory, count, size);
    if (!memory)
        die(EXIT_FAILURE, "out of memory");
    return memory;
}
