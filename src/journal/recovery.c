/* The first of these that works gets the units: a new file at the journal's path; the file that is
 * there now, if it is a copy of the journal; a substitute beside it; a substitute in the temporary
 * directory. An empty file is not taken, since another process may be about to fill it. */
#include "journal/recovery.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

constexpr uint32_t MAX_SUBSTITUTE_NUMBER = 100;

static bool create_file(JournalFile *file, const JournalHeader *header, Error *error) {
    if (!open_journal_file(file, O_CREAT | O_EXCL, error))
        return false;
    prepare_for_records(file, &(JournalReader){}, header);
    return true;
}

/* Sets is_saved[unit] for each record. Returns false unless the file is a journal of the same job
 * and shard that agrees with `results`. */
static bool scan_copy(JournalReader *reader, const UnitResults *results, bool *is_saved) {
    const JournalHeader *header = &results->header;
    Error error;
    if (!read_header(reader, &error) || !reader->has_header ||
        !are_jobs_equal(&reader->header, header) ||
        reader->header.shard_index != header->shard_index ||
        reader->header.shard_count != header->shard_count)
        return false;
    JournalRecord record;
    for (bool has_record; read_record(reader, &record, &has_record, &error);) {
        if (!has_record)
            return true;
        if (has_unit_result(results, record.unit) &&
            get_unit_value(results, record.unit) != record.value)
            return false;
        is_saved[record.unit] = true;
    }
    return false;
}

/* Opens the existing file if it is a copy of the journal. Returns whether each unit is in it, in an
 * array that the caller frees; or else nullptr. */
static bool *adopt_copy(JournalFile *file, const UnitResults *results) {
    if (!open_journal_file(file, 0, &(Error){}))
        return nullptr;
    const nq_options no_callbacks = {};
    ProgressReporter reporter;
    init_progress_reporter(&reporter, &no_callbacks);
    JournalReader reader = {.stream = file->stream, .path = file->path, .reporter = &reporter};
    bool *is_saved = calloc(results->job->unit_count + 1, sizeof *is_saved);
    if (is_saved && scan_copy(&reader, results, is_saved)) {
        prepare_for_records(file, &reader, &results->header);
        return is_saved;
    }
    free(is_saved);
    close_journal_file(file);
    return nullptr;
}

/* If `directory` is empty, `name` is a whole path. */
static bool create_substitute_in(JournalFile *file, const char *directory, const char *name,
                                 const JournalHeader *header, Error *error) {
    for (uint32_t number = 1; number <= MAX_SUBSTITUTE_NUMBER; number++)
        if (snprintf(file->path, sizeof file->path, "%s%s%s.recovered-%" PRIu32, directory,
                     *directory ? "/" : "", name, number) < PATH_MAX &&
            create_file(file, header, error))
            return true;
    return false;
}

static bool create_substitute(JournalFile *file, const char *path, const JournalHeader *header,
                              Error *error) {
    file->is_substitute = true;
    const char *temp_directory = getenv("TMPDIR");
    Error cause = {};
    return create_substitute_in(file, "", path, header, &cause) ||
           create_substitute_in(file, temp_directory && *temp_directory ? temp_directory : P_tmpdir,
                                basename(path), header, &cause) ||
           set_error(
               error, NQ_IO_ERROR,
               "journal '%s' was deleted or replaced, and its units cannot be saved again: %s",
               path, cause.message);
}

/* Returns the number of records written. `is_saved` may be nullptr. */
static uint64_t write_missing_records(JournalFile *file, const UnitResults *results,
                                      const bool *is_saved) {
    const uint32_t checksum_seed = compute_checksum_seed(&results->header);
    uint64_t record_count = 0;
    for (uint64_t unit = 0; unit < results->job->unit_count; unit++) {
        if (!has_unit_result(results, unit) || (is_saved && is_saved[unit]))
            continue;
        const JournalRecord record = {unit, get_unit_value(results, unit),
                                      results->microseconds[unit]};
        buffer_record(file, &record, checksum_seed);
        record_count++;
    }
    write_buffered_lines(file);
    return record_count;
}

bool recover_journal(JournalFile *file, const UnitResults *results, char note[NQ_MESSAGE_SIZE],
                     Error *error) {
    char path[PATH_MAX];
    memcpy(path, file->path, sizeof path);
    close_journal_file(file);
    bool *is_saved = nullptr;
    if (!create_file(file, &results->header, &(Error){})) {
        is_saved = adopt_copy(file, results);
        if (!is_saved && !create_substitute(file, path, &results->header, error))
            return false;
    }
    const uint64_t record_count = write_missing_records(file, results, is_saved);
    if (record_count || !is_saved)
        snprintf(note, NQ_MESSAGE_SIZE,
                 "journal '%.200s' was deleted or replaced; saved %" PRIu64
                 " units again, and continuing, in '%.200s'",
                 path, record_count, file->path);
    free(is_saved);
    return true;
}
