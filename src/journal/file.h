/* The open, locked file of a count's journal. One thread at a time may use it. */
#ifndef NQ_JOURNAL_FILE_H
#define NQ_JOURNAL_FILE_H

#include "journal/reader.h"

#include <limits.h>

constexpr size_t JOURNAL_BUFFER_SIZE = 16384;

typedef struct {
    /* The directory of a relative `path`, so that a later chdir does not look like a deletion. */
    int base_descriptor;
    char path[PATH_MAX];
    bool is_substitute; /* whether `path` replaces the one that the caller named */

    /* Only reads use the stream: the child of a fork would flush a copy of its write buffer. */
    FILE *stream;
    int read_only_errno; /* why the file could not be opened for writing, or 0 */
    int write_errno;     /* of the first write that failed, or 0 */

    /* What the file has unless another process has changed it. */
    uint64_t byte_count;
    uint64_t last_bytes; /* the end of the last line's checksum */

    bool has_unsynced_lines;
    bool is_directory_synced;
    size_t buffered_bytes;
    char buffer[JOURNAL_BUFFER_SIZE];
} JournalFile;

/* Opens and locks file->path, and leaves file->stream at its start. `flags` is 0, or has O_CREAT
 * and perhaps O_EXCL. With O_CREAT alone, a file that cannot be written is opened for reading.
 * Changes no existing file. Fails with NQ_IO_ERROR or NQ_BAD_INPUT. */
bool open_journal_file(JournalFile *file, int flags, Error *error);

/* Fails with NQ_IO_ERROR if the file was opened for reading. */
bool check_writable(const JournalFile *file, Error *error);

/* Whether file->path still names this file, and no other process has changed its size or its end.
 */
bool is_file_intact(const JournalFile *file);

/* The following functions only record a failure, for check_writes. */

/* Once `reader` has reached the end of the file, removes a truncated last line, and buffers
 * `header` if the file has none. */
void prepare_for_records(JournalFile *file, const JournalReader *reader,
                         const JournalHeader *header);

void buffer_record(JournalFile *file, const JournalRecord *record, uint32_t checksum_seed);
void write_buffered_lines(JournalFile *file);

/* Makes the written lines, and the file's name, survive a power failure. */
void sync_journal_file(JournalFile *file);

/* Does nothing if the file is not open. */
void close_journal_file(JournalFile *file);

/* Fails with NQ_IO_ERROR if any write since open_journal_file has failed. */
bool check_writes(const JournalFile *file, Error *error);

#endif
