#include "cli/output/status_line.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

constexpr int DEFAULT_COLUMN_COUNT = 80;

/* Atomic, since the progress callback may run on any thread. */
static atomic_int visible_length;

/* Excludes the last column, since writing there wraps on some terminals. */
int get_status_line_width() {
    struct winsize size;
    const bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col;
    return (is_known ? size.ws_col : DEFAULT_COLUMN_COUNT) - 1;
}

/* Spaces overwrite the previous text, which needs no escape sequence. The cursor returns to column
 * 0, so that the terminal's echo of ^C is overwritten too. */
void draw_status_line(const char *text) {
    const int width = get_status_line_width();
    const int length = (int)strnlen(text, (size_t)width);
    const int previous_length = atomic_exchange(&visible_length, length);
    fprintf(stderr, "\r%-*.*s\r", previous_length < width ? previous_length : width, length, text);
}

void erase_status_line() {
    if (visible_length)
        draw_status_line("");
}
