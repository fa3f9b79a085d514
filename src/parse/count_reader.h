/* Reads a table of "n count" lines from a stream: a b-file, or a CSV. See docs/checking.md. */
#ifndef NQ_PARSE_COUNT_READER_H
#define NQ_PARSE_COUNT_READER_H

#include "nqueens.h"
#include "parse/window.h"

typedef struct {
    size_t line;
    uint32_t n;
    bool has_count; /* false for an empty field in a table that has other columns */
    nq_number count;
} CountRecord;

typedef struct {
    Window window;
    bool is_unique; /* selects the column of the classes, if a header names one */
    uint64_t record_count;
    size_t header_width; /* 0 unless a header has named both columns */
    size_t size_index;   /* of the field that holds n */
    size_t count_index;
} CountReader;

/* The caller frees reader->window.source.buffer, after a failure too. */
bool init_count_reader(CountReader *reader, FILE *stream, bool is_unique, ParseError *error);

/* A stream without any record fails. */
ReadStatus read_count(CountReader *reader, CountRecord *record);

#endif
