/* The cause of a failure inside the library. A function that takes an Error returns false or
 * nullptr if and only if it has set it. */
#ifndef NQ_CORE_ERROR_H
#define NQ_CORE_ERROR_H

#include "nqueens.h"

/* A zeroed Error has the status NQ_OK. */
typedef struct {
    nq_status status;
    char message[NQ_MESSAGE_SIZE];
} Error;

[[gnu::format(printf, 3, 4)]] void format_error(Error *error, nq_status status, const char *format,
                                                ...);

/* All of these evaluate to false, for `return set_error(...)`. This one is a macro because the
 * static analyzer does not follow a variadic function. */
#define set_error(error, status, ...) (format_error(error, status, __VA_ARGS__), false)

static inline bool set_memory_error(Error *error) {
    return set_error(error, NQ_NO_MEMORY, "out of memory; fewer threads need less");
}

static inline bool set_cancelled_error(Error *error) {
    return set_error(error, NQ_CANCELLED, "cancelled");
}

/* NQ_IO_ERROR, as in "cannot ACTION 'PATH': " followed by the text of errno. */
bool set_io_error(Error *error, const char *action, const char *path);

#endif
