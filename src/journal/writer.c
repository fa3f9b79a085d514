#include "journal/writer.h"

#include "core/clock.h"
#include "journal/recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Bounds the records that a power failure loses. A sync blocks one thread for milliseconds. */
constexpr double SYNC_INTERVAL_SECONDS = 3;

static void destroy_writer(JournalWriter *writer) {
    if (writer->file.base_descriptor >= 0)
        close(writer->file.base_descriptor);
    pthread_mutex_destroy(&writer->queue_lock);
    free_array(&writer->queue);
    free(writer);
}

static bool open_named_file(JournalFile *file, const char *path, Error *error) {
    /* The working directory may be inaccessible, and `path` absolute. */
    const int descriptor = open(".", O_PATH | O_CLOEXEC);
    file->base_descriptor = descriptor < 0 ? AT_FDCWD : descriptor;
    if (snprintf(file->path, sizeof file->path, "%s", path) < PATH_MAX)
        return open_journal_file(file, O_CREAT, error);
    errno = ENAMETOOLONG;
    return set_io_error(error, "open", path);
}

JournalWriter *open_journal(const char *path, const ProgressReporter *reporter, Error *error) {
    JournalWriter *writer = calloc(1, sizeof *writer);
    if (!writer) {
        set_memory_error(error);
        return nullptr;
    }
    writer->next_sync_time = get_time() + SYNC_INTERVAL_SECONDS;
    writer->queue_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    writer->reporter = reporter;
    writer->calling_thread = pthread_self();
    if (open_named_file(&writer->file, path, error))
        return writer;
    destroy_writer(writer);
    return nullptr;
}

bool begin_appending(JournalWriter *writer, const JournalReader *reader, UnitResults *results,
                     Error *error) {
    if (writer->file.read_only_errno)
        return reader->has_header || check_writable(&writer->file, error);
    writer->results = results;
    writer->checksum_seed = compute_checksum_seed(&results->header);
    prepare_for_records(&writer->file, reader, &results->header);
    return flush_journal(writer, error);
}

bool append_record(JournalWriter *writer, const JournalRecord *record) {
    pthread_mutex_lock(&writer->queue_lock);
    const bool succeeded = append_item(&writer->queue, *record);
    pthread_mutex_unlock(&writer->queue_lock);
    return succeeded;
}

/* Returns false if the file is not intact. It is checked before the write, since it may now have
 * another process's data, and after a failure, which is how NFS reports a deletion. */
static bool write_queue(JournalWriter *writer) {
    pthread_mutex_lock(&writer->queue_lock);
    RecordArray records = writer->queue;
    writer->queue = (RecordArray){};
    pthread_mutex_unlock(&writer->queue_lock);

    JournalFile *file = &writer->file;
    const bool is_intact = is_file_intact(file);
    for (size_t i = 0; i < records.count; i++) {
        store_record(writer->results, &records.items[i]);
        if (is_intact)
            buffer_record(file, &records.items[i], writer->checksum_seed);
    }
    free_array(&records);
    if (is_intact)
        write_buffered_lines(file);
    return is_intact && (!file->write_errno || is_file_intact(file));
}

static void save_records(JournalWriter *writer) {
    if (!write_queue(writer) &&
        !recover_journal(&writer->file, writer->results, writer->pending_note, &writer->error))
        return;
    if (get_time() >= writer->next_sync_time) {
        sync_journal_file(&writer->file);
        writer->next_sync_time = get_time() + SYNC_INTERVAL_SECONDS;
    }
    check_writes(&writer->file, &writer->error);
}

bool flush_journal(JournalWriter *writer, Error *error) {
    if (writer->results && writer->error.status == NQ_OK)
        save_records(writer);
    if (writer->error.status != NQ_OK) {
        *error = writer->error;
        return false;
    }
    if (*writer->pending_note && pthread_equal(writer->calling_thread, pthread_self())) {
        log_note(writer->reporter, "%s", writer->pending_note);
        *writer->pending_note = '\0';
    }
    return true;
}

bool close_journal(JournalWriter *writer, Error *error) {
    bool succeeded = flush_journal(writer, error);
    if (writer->file.stream)
        sync_journal_file(&writer->file);
    close_journal_file(&writer->file);
    succeeded = succeeded && check_writes(&writer->file, error);
    destroy_writer(writer);
    return succeeded;
}
