#include "journal/reader.h"

#include "core/arithmetic.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define HEADER_PREFIX JOURNAL_MAGIC JOURNAL_VERSION " "

/* Further corrupt lines are only counted, so that their notes do not hide later messages. */
constexpr size_t MAX_CORRUPT_LINE_NOTES = 10;

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool open_reader(JournalReader *reader, const char *path, ProgressReporter *reporter,
                 Error *error) {
    do {
        *reader = (JournalReader){.stream = fopen(path, "re"), .path = path, .reporter = reporter};
        if (reader->stream)
            return true;
        if (errno != EINTR)
            return set_io_error(error, "open", path);
    } while (handle_interruption(reporter, error));
    return false;
}

/* Call after a read has returned EOF. Repeats it for as long as signals interrupt it. */
[[gnu::cold]] static int retry_read(JournalReader *reader) {
    int byte = EOF;
    while (byte == EOF && ferror_unlocked(reader->stream) && errno == EINTR) {
        reader->was_cancelled =
            reader->was_cancelled || !handle_interruption(reader->reporter, &(Error){});
        if (reader->was_cancelled)
            break;
        clearerr_unlocked(reader->stream);
        byte = getc_unlocked(reader->stream);
    }
    return byte;
}

static inline int read_raw_byte(JournalReader *reader) {
    const int byte = getc_unlocked(reader->stream);
    return byte == EOF ? retry_read(reader) : byte;
}

/* Returns the next byte or EOF, with '\n' for CR and for CRLF. */
static int read_byte(JournalReader *reader) {
    const int byte = read_raw_byte(reader);
    reader->byte_count += byte != EOF;
    if (byte != '\r')
        return byte;
    const int next = read_raw_byte(reader);
    if (next == '\n')
        reader->byte_count++;
    else
        ungetc(next, reader->stream);
    return '\n';
}

/* Reads a line without its trailing blanks, and returns false at the end of the file. Bytes that
 * do not fit are dropped. Before the header they are left unread instead, since a file that is not
 * a journal may have no newline at all. */
static bool read_line(JournalReader *reader, char line[JOURNAL_LINE_SIZE]) {
    size_t trimmed_length = 0;
    size_t length = 0;
    int byte;
    while ((byte = read_byte(reader)) != EOF && byte != '\n') {
        if (length < JOURNAL_LINE_SIZE - 1)
            line[length] = (char)(byte ? byte : '?');
        else if (!reader->has_header)
            break;
        length++;
        if (byte != ' ' && byte != '\t')
            trimmed_length = min_size(length, JOURNAL_LINE_SIZE - 1);
    }
    line[trimmed_length] = '\0';
    if (byte == EOF && !length)
        return false;
    if (*line == *BYTE_ORDER_MARK && starts_with(line, BYTE_ORDER_MARK))
        memmove(line, line + strlen(BYTE_ORDER_MARK), trimmed_length + 1 - strlen(BYTE_ORDER_MARK));
    reader->line_number++;
    reader->has_newline = byte != EOF;
    return true;
}

/* Leaves `line` empty only at the end of the file. */
static bool read_nonempty_line(JournalReader *reader, char line[JOURNAL_LINE_SIZE], Error *error) {
    *line = '\0';
    do {
        if (!poll_progress(reader->reporter, error))
            return false;
    } while (read_line(reader, line) && !*line && !reader->was_cancelled);
    if (reader->was_cancelled)
        return set_cancelled_error(error);
    return !ferror_unlocked(reader->stream) || set_io_error(error, "read", reader->path);
}

bool read_header(JournalReader *reader, Error *error) {
    char line[JOURNAL_LINE_SIZE];
    if (!read_nonempty_line(reader, line, error))
        return false;
    reader->has_header = parse_header(&reader->header, line);
    if (reader->has_header) {
        reader->checksum_seed = compute_checksum_seed(&reader->header);
        reader->valid_byte_count = reader->byte_count;
        return true;
    }
    const bool is_truncated = !reader->has_newline && (starts_with(line, HEADER_PREFIX) ||
                                                       starts_with(HEADER_PREFIX, line));
    if (!*line || is_truncated)
        return true;
    if (!starts_with(line, JOURNAL_MAGIC))
        return set_error(error, NQ_BAD_INPUT, "'%s' is not a journal: it does not begin with '%s'",
                         reader->path, JOURNAL_MAGIC JOURNAL_VERSION);
    const char *version = line + strlen(JOURNAL_MAGIC);
    if (strtol(version, nullptr, 10) <= strtol(JOURNAL_VERSION, nullptr, 10))
        return set_error(error, NQ_BAD_INPUT, "%s:%" PRIu64 ": the header is corrupt", reader->path,
                         reader->line_number);
    return set_error(
        error, NQ_BAD_INPUT,
        "'%s' is in format %.*s, and this version reads only format %s; use a newer nqueens",
        reader->path, (int)strcspn(version, " "), version, JOURNAL_VERSION);
}

static void log_corrupt_line(JournalReader *reader) {
    if (++reader->corrupt_line_count <= MAX_CORRUPT_LINE_NOTES)
        log_note(reader->reporter, "%s:%" PRIu64 ": ignoring a %s line", reader->path,
                 reader->line_number, reader->has_newline ? "corrupt" : "truncated");
}

bool read_record(JournalReader *reader, JournalRecord *record, bool *has_record, Error *error) {
    for (*has_record = false; !*has_record;) {
        char line[JOURNAL_LINE_SIZE];
        if (!read_nonempty_line(reader, line, error))
            return false;
        if (!*line)
            break;
        *has_record = parse_record(record, line, reader->checksum_seed) &&
                      record->unit < reader->header.unit_count;
        /* Concatenated journals have one header each. */
        JournalHeader header;
        const bool is_header = !*has_record && parse_header(&header, line);
        if (is_header && !are_jobs_equal(&header, &reader->header))
            return set_error(error, NQ_BAD_INPUT,
                             "%s:%" PRIu64 ": another job's journal begins here", reader->path,
                             reader->line_number);
        if (!*has_record && !is_header)
            log_corrupt_line(reader);
        if (*has_record || is_header || reader->has_newline)
            reader->valid_byte_count = reader->byte_count;
    }
    if (!*has_record && reader->corrupt_line_count > MAX_CORRUPT_LINE_NOTES)
        log_note(reader->reporter, "%s: ignoring %" PRIu64 " corrupt lines in total", reader->path,
                 reader->corrupt_line_count);
    return true;
}
