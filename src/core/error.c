#include "core/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void format_error(Error *error, nq_status status, const char *format, ...) {
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool set_io_error(Error *error, const char *action, const char *path) {
    return set_error(error, NQ_IO_ERROR, "cannot %s '%s': %s", action, path, strerror(errno));
}
