/* The journal that a count keeps locked, and appends its records to. */
#ifndef NQ_JOURNAL_WRITER_H
#define NQ_JOURNAL_WRITER_H

#include "core/array.h"
#include "journal/file.h"
#include "journal/unit_results.h"

#include <pthread.h>

typedef ARRAY(JournalRecord) RecordArray;

typedef struct {
    JournalFile file;
    UnitResults *results; /* has every flushed record; nullptr unless appending has begun */
    uint32_t checksum_seed;
    double next_sync_time;
    Error error; /* the first failure, after which nothing is written */

    pthread_mutex_t queue_lock;
    RecordArray queue; /* of the records since the last flush */

    const ProgressReporter *reporter;
    pthread_t calling_thread;
    char pending_note[NQ_MESSAGE_SIZE]; /* until a flush runs on `calling_thread` */
} JournalWriter;

/* Opens or creates the file as open_journal_file does. */
JournalWriter *open_journal(const char *path, const ProgressReporter *reporter, Error *error);

/* Call once `reader` has read the whole file into `results`, which keeps the units' times and
 * outlives the writer. A read-only file is an error only if it has no header. */
bool begin_appending(JournalWriter *writer, const JournalReader *reader, UnitResults *results,
                     Error *error);

/* Queues a record. Any thread may call it. Returns false if an allocation fails. */
bool append_record(JournalWriter *writer, const JournalRecord *record);

/* Passes the queued records to the operating system, and syncs them every few seconds. Recovers a
 * file that has been deleted or replaced. One thread at a time may call it. Fails with NQ_IO_ERROR.
 */
bool flush_journal(JournalWriter *writer, Error *error);

/* Flushes, syncs, unlocks and frees. Fails if this or any earlier flush has failed. */
bool close_journal(JournalWriter *writer, Error *error);

#endif
