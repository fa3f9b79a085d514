#include "journal/fixtures.h"

#include "journal/reader.h"

#include <criterion/criterion.h>

static JournalReader open_at_first_record(const char *path, ProgressReporter *reporter) {
    static const nq_options options;
    init_progress_reporter(reporter, &options);
    JournalReader reader;
    Error error;
    cr_assert(open_reader(&reader, path, reporter, &error) && read_header(&reader, &error) &&
                  reader.has_header,
              "%s", path);
    return reader;
}

JournalHeader read_file_header(const char *path) {
    ProgressReporter reporter;
    const JournalReader reader = open_at_first_record(path, &reporter);
    fclose(reader.stream);
    return reader.header;
}

uint32_t count_file_lines(const char *path) {
    FILE *stream = fopen(path, "r");
    uint32_t line_count = 0;
    for (int byte; stream && (byte = getc(stream)) != EOF;)
        line_count += byte == '\n';
    if (stream)
        fclose(stream);
    return line_count;
}

void write_header(FILE *stream, const JournalHeader *header) {
    char line[JOURNAL_LINE_SIZE];
    format_header(line, header);
    fprintf(stream, "%s\n", line);
}

void write_record(FILE *stream, const JournalHeader *header, JournalRecord record) {
    char line[JOURNAL_LINE_SIZE];
    format_record(line, &record, compute_checksum_seed(header));
    fprintf(stream, "%s\n", line);
}

uint64_t forge_first_record(const char *source_path, const char *target_path, Uint128 increment) {
    ProgressReporter reporter;
    JournalReader reader = open_at_first_record(source_path, &reporter);
    FILE *target = fopen(target_path, "w");
    cr_assert(target);
    write_header(target, &reader.header);
    uint64_t unit = 0;
    Error error;
    JournalRecord record;
    for (bool has_record; read_record(&reader, &record, &has_record, &error) && has_record;
         increment = 0) {
        unit = increment ? record.unit : unit;
        record.value += increment;
        write_record(target, &reader.header, record);
    }
    fclose(target);
    fclose(reader.stream);
    return unit;
}
