/* Reads the valid lines of a journal in constant memory, and logs a note for each corrupt one. */
#ifndef NQ_JOURNAL_READER_H
#define NQ_JOURNAL_READER_H

#include "journal/format.h"
#include "scheduler/progress.h"

#include <stdio.h>

/* The caller sets the first three members, and zeroes the rest. */
typedef struct {
    FILE *stream;
    const char *path;
    ProgressReporter *reporter;
    bool has_header; /* false for a count that was killed before it wrote one */
    JournalHeader header;
    uint32_t checksum_seed;
    uint64_t line_number;
    uint64_t corrupt_line_count;
    uint64_t byte_count;       /* read so far */
    uint64_t valid_byte_count; /* the same, without a truncated last line */
    bool was_cancelled;        /* during a read */
    bool has_newline;          /* whether the last line read ends in one */
} JournalReader;

/* These fail with NQ_BAD_INPUT, NQ_IO_ERROR or NQ_CANCELLED. If a signal interrupts a wait on a
 * FIFO, the progress callback decides whether to continue. */

/* Initializes `reader` for the file at `path`. After a success the caller closes reader->stream. */
bool open_reader(JournalReader *reader, const char *path, ProgressReporter *reporter, Error *error);

bool read_header(JournalReader *reader, Error *error);

/* Sets `*has_record` to false at the end of the file. record->unit < reader->header.unit_count. */
bool read_record(JournalReader *reader, JournalRecord *record, bool *has_record, Error *error);

#endif
