#include "cli/output/text.h"

#include "cli/output/message.h"
#include "cli/output/status_line.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

OutputBuffer output_buffer;

static void require_write_success(bool succeeded) {
    if (succeeded)
        return;
    if (errno == EPIPE) /* the parent ignores SIGPIPE; use the status that a shell gives for it */
        exit(EXIT_SIGNAL_BASE + SIGPIPE);
    die(EXIT_FAILURE, "cannot write to standard output: %s", strerror(errno));
}

static void write_output_buffer() {
    const size_t size = output_buffer.size;
    if (!size)
        return;
    /* Output to a regular file cannot reach the terminal, so the status line may stay. */
    struct stat file;
    if (fstat(STDOUT_FILENO, &file) != 0 || !S_ISREG(file.st_mode))
        erase_status_line();
    output_buffer.size = 0;
    require_write_success(fwrite(output_buffer.bytes, 1, size, stdout) == size);
}

void print_text(const char *format, ...) {
    write_output_buffer();
    erase_status_line();
    va_list values;
    va_start(values, format);
    const int length = vprintf(format, values);
    va_end(values);
    require_write_success(length >= 0);
}

void flush_output() {
    write_output_buffer();
    require_write_success(fflush(stdout) == 0 && !ferror(stdout));
}

void close_output() {
    flush_output();
    require_write_success(fclose(stdout) == 0);
}
