/* Reads a stream of any length through a window that holds at least one record. */
#ifndef NQ_PARSE_WINDOW_H
#define NQ_PARSE_WINDOW_H

#include "parse/rows.h"

typedef enum { READ_RECORD, READ_END, READ_FAILED } ReadStatus;

/* With only `stream`, source.error and rows.table set, it is before the start of the stream. The
 * caller frees source.buffer. */
typedef struct {
    FILE *stream;
    Source source;    /* the text that has been read and is still needed */
    RowIterator rows; /* the part of that text that has not been consumed */
    size_t capacity;
} Window;

/* Whether `rows` has reached the end of the window, so that its last row may be truncated. */
static inline bool needs_more_text(const Window *window, const RowIterator *rows) {
    return is_empty(rows->rest) && !feof(window->stream);
}

/* Discards the text before window->rows, and reads more. It invalidates all other spans. The window
 * doubles when it is over half full, so that parsing a record again takes linear time in all. */
bool advance_window(Window *window);

/* Discards the text before `position`, and returns its line, from 1. */
size_t discard_text(Window *window, const char *position);

#endif
