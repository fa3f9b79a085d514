/* Any bytes, read as a journal, give valid records or an error with a message. */
#include "fuzz.h"
#include "journal/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void check_note(const char *text, void * /*context*/) { assert(*text); }

static void check_records(JournalReader *reader) {
    const JournalHeader *header = &reader->header;
    assert(header->board.n <= NQ_MAX_N && header->shard_index < header->shard_count);
    Error error = {};
    JournalRecord record;
    bool has_record;
    while (read_record(reader, &record, &has_record, &error) && has_record) {
        char line[JOURNAL_LINE_SIZE];
        JournalRecord reparsed;
        format_record(line, &record, reader->checksum_seed);
        assert(parse_record(&reparsed, line, reader->checksum_seed));
        assert(record.unit < header->unit_count && reparsed.unit == record.unit);
        assert(reparsed.value == record.value && reparsed.microseconds == record.microseconds);
    }
}

static void check_journal(const uint8_t *data, size_t size) {
    const nq_options options = {.note = check_note};
    ProgressReporter reporter;
    init_progress_reporter(&reporter, &options);
    JournalReader reader = {
        .stream = input_stream(data, size), .path = "input", .reporter = &reporter};
    Error error = {};
    const bool succeeded = read_header(&reader, &error);
    assert(succeeded || (error.status == NQ_BAD_INPUT && *error.message));
    if (reader.has_header) {
        check_records(&reader);
        /* Resuming removes at most one truncated line. */
        assert(reader.valid_byte_count <= reader.byte_count && reader.byte_count <= size);
        assert(reader.valid_byte_count == reader.byte_count || !reader.has_newline ||
               isspace(data[reader.byte_count - 1]));
    }
    fclose(reader.stream);
}

/* The fuzzer rarely generates a valid checksum, so this replaces the last field of each line by
 * one. */
static void check_with_valid_checksums(const uint8_t *data, size_t size) {
    char *text = nullptr;
    size_t length = 0;
    FILE *in = input_stream(data, size);
    FILE *out = open_memstream(&text, &length);
    assert(out);
    uint32_t checksum_seed = 0;
    for (char line[2 * JOURNAL_LINE_SIZE]; fgets(line, JOURNAL_LINE_SIZE, in);) {
        char *last_space = strrchr(line, ' ');
        if (last_space) {
            last_space[1] = '\0';
            append_checksum(line, *line == *JOURNAL_MAGIC ? 0 : checksum_seed);
        }
        JournalHeader header;
        if (parse_header(&header, line))
            checksum_seed = compute_checksum_seed(&header);
        fprintf(out, "%s\n", line);
    }
    fclose(in);
    fclose(out);
    check_journal((const uint8_t *)text, length);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_journal(data, size);
    check_with_valid_checksums(data, size);
    return 0;
}
