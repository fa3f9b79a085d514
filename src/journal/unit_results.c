#include "journal/unit_results.h"

#include "core/array.h"
#include "engines/registry.h"

#include <inttypes.h>
#include <stdckdint.h>
#include <stdlib.h>

bool init_unit_results(UnitResults *results, const JournalHeader *header, Job *job, Error *error) {
    *results = (UnitResults){.header = *header,
                             .job = job,
                             .low_words = calloc(job->unit_count + 1, sizeof(uint64_t)),
                             .high_words = calloc(job->unit_count + 1, sizeof(uint64_t))};
    results->header.unit_count = (uint32_t)job->unit_count;
    return (results->low_words && results->high_words) || set_memory_error(error);
}

bool keep_unit_times(UnitResults *results, Error *error) {
    results->microseconds = calloc(results->job->unit_count + 1, sizeof(uint64_t));
    return results->microseconds || set_memory_error(error);
}

void destroy_unit_results(UnitResults *results) {
    destroy_job(results->job);
    free(results->low_words);
    free(results->high_words);
    free(results->microseconds);
}

void store_record(UnitResults *results, const JournalRecord *record) {
    const nq_number words = to_public_uint128(record->value + 1);
    results->low_words[record->unit] = words.low;
    if (words.high)
        results->high_words[record->unit] = words.high;
    if (results->microseconds)
        results->microseconds[record->unit] = record->microseconds;
}

static bool insert_record(UnitResults *results, const JournalRecord *record,
                          const JournalReader *reader, Error *error) {
    if (has_unit_result(results, record->unit)) {
        const Uint128 previous = get_unit_value(results, record->unit);
        char value_text[NQ_NUMBER_SIZE];
        char previous_text[NQ_NUMBER_SIZE];
        return record->value == previous ||
               set_error(error, NQ_CHECK_FAILED,
                         "%s:%" PRIu64 ": conflict: unit %" PRIu64 " is %s here, and %s on an "
                         "earlier line; delete both lines and count it again",
                         reader->path, reader->line_number, record->unit,
                         format_uint128(record->value, value_text),
                         format_uint128(previous, previous_text));
    }
    if (ckd_add(&results->total, results->total, record->value))
        return set_error(error, NQ_CHECK_FAILED, "%s:%" PRIu64 ": the total exceeds 128 bits",
                         reader->path, reader->line_number);
    store_record(results, record);
    results->record_count++;
    results->core_seconds += 1e-6 * (double)record->microseconds;
    return true;
}

bool load_records(UnitResults *results, JournalReader *reader, Error *error) {
    if (reader->header.unit_count != results->header.unit_count)
        return set_error(error, NQ_BAD_INPUT,
                         "%s: the header gives %" PRIu32 " units, but its job has %" PRIu32,
                         reader->path, reader->header.unit_count, results->header.unit_count);
    for (;;) {
        JournalRecord record;
        bool has_record;
        if (!read_record(reader, &record, &has_record, error))
            return false;
        if (!has_record)
            return true;
        if (!insert_record(results, &record, reader, error))
            return false;
    }
}

/* The job is never computed, so only its own arrays count, and not those of its workers. */
static bool init_for_reading(UnitResults *results, const JournalHeader *header, size_t memory_bytes,
                             Error *error) {
    JobOptions options = SCALAR_JOB_OPTIONS;
    const int64_t previous_bytes = get_thread_array_bytes();
    Job *job = get_engine(header->engine)->create_job(&header->board, &options, error);
    if (!job || !init_unit_results(results, header, job, error))
        return false;
    results->byte_count = (size_t)(get_thread_array_bytes() - previous_bytes) +
                          job->unit_count * sizeof *results->low_words;
    options.memory_bytes = memory_bytes;
    return check_memory_limit(&options, results->byte_count, error);
}

static bool load_journal(UnitResults *results, JournalReader *reader, size_t memory_bytes,
                         Error *error) {
    if (!read_header(reader, error))
        return false;
    if (!reader->has_header) {
        log_note(reader->reporter, "'%s' has no records yet", reader->path);
        return true;
    }
    const JournalHeader *header = &reader->header;
    if (!results->job && !init_for_reading(results, header, memory_bytes, error))
        return false;
    char description[JOB_DESCRIPTION_SIZE];
    char expected[JOB_DESCRIPTION_SIZE];
    if (!are_boards_equal(&header->board, &results->header.board) ||
        header->engine != results->header.engine)
        return set_error(error, NQ_BAD_INPUT,
                         "'%s' is of another job (%s) than the journals before it (%s)",
                         reader->path, describe_job(header, &results->header, description),
                         describe_job(&results->header, header, expected));
    if (header->shard_count > results->header.shard_count)
        results->header.shard_count = header->shard_count;
    return load_records(results, reader, error);
}

bool set_no_records_error(Error *error) {
    return set_error(error, NQ_INCOMPLETE, "no journal has any records yet");
}

bool load_journals(UnitResults *results, const char *const *paths, size_t path_count,
                   size_t memory_bytes, ProgressReporter *reporter, Error *error) {
    for (size_t i = 0; i < path_count; i++) {
        JournalReader reader;
        if (!open_reader(&reader, paths[i], reporter, error))
            return false;
        const bool succeeded = load_journal(results, &reader, memory_bytes, error);
        fclose(reader.stream);
        if (!succeeded)
            return false;
    }
    return results->job || set_no_records_error(error);
}
