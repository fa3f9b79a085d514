#include "journal/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr mode_t CREATION_MODE = 0666;

/* A killed process keeps its lock until its memory is freed, which can be after its restart. */
constexpr uint32_t LOCK_ATTEMPT_COUNT = 50;
constexpr uint32_t LOCK_RETRY_MICROSECONDS = 20000;

/* An flock is released however the process ends, and also excludes other threads of this one. */
static bool lock_file(const JournalFile *file, int descriptor, Error *error) {
    for (uint32_t attempt = 1; flock(descriptor, LOCK_EX | LOCK_NB) != 0; attempt++) {
        if (errno != EWOULDBLOCK)
            return set_io_error(error, "lock", file->path);
        if (attempt == LOCK_ATTEMPT_COUNT)
            return set_error(error, NQ_BAD_INPUT, "another process is writing '%s'", file->path);
        usleep(LOCK_RETRY_MICROSECONDS);
    }
    return true;
}

/* O_NONBLOCK keeps a FIFO from blocking, and has no effect on a regular file. */
static int open_descriptor(JournalFile *file, int flags) {
    const int common_flags = O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
    int descriptor = openat(file->base_descriptor, file->path,
                            common_flags | O_RDWR | O_APPEND | flags, CREATION_MODE);
    file->read_only_errno = 0;
    if (descriptor < 0 && flags == O_CREAT &&
        (errno == EACCES || errno == EPERM || errno == EROFS)) {
        file->read_only_errno = errno;
        descriptor = openat(file->base_descriptor, file->path, common_flags | O_RDONLY);
        errno = file->read_only_errno;
    }
    return descriptor;
}

static bool init_stream(JournalFile *file, int descriptor, Error *error) {
    struct stat metadata;
    if (fstat(descriptor, &metadata) != 0)
        return set_io_error(error, "open", file->path);
    if (!S_ISREG(metadata.st_mode))
        return set_error(error, NQ_BAD_INPUT, "journal '%s' is not a regular file", file->path);
    if (!file->read_only_errno && !lock_file(file, descriptor, error))
        return false;
    file->stream = fdopen(descriptor, "r");
    return file->stream || set_io_error(error, "open", file->path);
}

bool open_journal_file(JournalFile *file, int flags, Error *error) {
    file->write_errno = 0;
    file->buffered_bytes = 0;
    file->has_unsynced_lines = file->is_directory_synced = false;
    const int descriptor = open_descriptor(file, flags);
    if (descriptor < 0)
        return set_io_error(error, "open", file->path);
    if (init_stream(file, descriptor, error))
        return true;
    close(descriptor);
    return false;
}

bool check_writable(const JournalFile *file, Error *error) {
    return !file->read_only_errno ||
           set_error(error, NQ_IO_ERROR, "journal '%s' is incomplete, and cannot be written: %s",
                     file->path, strerror(file->read_only_errno));
}

/* The 8 bytes before file->byte_count, or 0 if there are none. */
static uint64_t read_last_bytes(const JournalFile *file) {
    uint64_t bytes;
    const off_t offset = (off_t)file->byte_count - (off_t)sizeof bytes;
    return pread(fileno(file->stream), &bytes, sizeof bytes, offset) == sizeof bytes ? bytes : 0;
}

bool is_file_intact(const JournalFile *file) {
    struct stat opened;
    struct stat named;
    /* Any other error may be temporary, and says nothing about the file. */
    if (fstat(fileno(file->stream), &opened) != 0 ||
        fstatat(file->base_descriptor, file->path, &named, 0) != 0)
        return errno != ENOENT && errno != ENOTDIR && errno != ESTALE;
    return opened.st_dev == named.st_dev && opened.st_ino == named.st_ino &&
           (uint64_t)opened.st_size == file->byte_count &&
           read_last_bytes(file) == file->last_bytes;
}

static void record_write_status(JournalFile *file, bool succeeded) {
    if (!succeeded && !file->write_errno)
        file->write_errno = errno;
}

void write_buffered_lines(JournalFile *file) {
    for (size_t offset = 0; offset < file->buffered_bytes && !file->write_errno;) {
        const ssize_t written_bytes =
            write(fileno(file->stream), file->buffer + offset, file->buffered_bytes - offset);
        record_write_status(file, written_bytes >= 0 || errno == EINTR);
        if (written_bytes > 0) {
            offset += (size_t)written_bytes;
            file->byte_count += (size_t)written_bytes;
            file->last_bytes = read_last_bytes(file);
            file->has_unsynced_lines = true;
        }
    }
    file->buffered_bytes = 0;
}

static void buffer_line(JournalFile *file, const char *line) {
    if (file->buffered_bytes + JOURNAL_LINE_SIZE > sizeof file->buffer)
        write_buffered_lines(file);
    *stpcpy(file->buffer + file->buffered_bytes, line) = '\n';
    file->buffered_bytes += strlen(line) + 1;
}

void buffer_record(JournalFile *file, const JournalRecord *record, uint32_t checksum_seed) {
    char line[JOURNAL_LINE_SIZE];
    format_record(line, record, checksum_seed);
    buffer_line(file, line);
}

void prepare_for_records(JournalFile *file, const JournalReader *reader,
                         const JournalHeader *header) {
    file->byte_count = reader->valid_byte_count;
    const bool is_truncated = reader->valid_byte_count < reader->byte_count;
    if (is_truncated)
        record_write_status(file, ftruncate(fileno(file->stream), (off_t)file->byte_count) == 0);
    file->last_bytes = read_last_bytes(file);
    char line[JOURNAL_LINE_SIZE] = "";
    if (!reader->has_header)
        format_header(line, header);
    if (!reader->has_header || (!is_truncated && !reader->has_newline))
        buffer_line(file, line);
}

/* A directory may be writable but not readable, and some file systems cannot sync one. */
static void sync_directory(JournalFile *file) {
    const char *slash = strrchr(file->path, '/');
    char directory[PATH_MAX + 1];
    snprintf(directory, sizeof directory, "%.*s.", slash ? (int)(slash + 1 - file->path) : 0,
             file->path);
    const int descriptor =
        openat(file->base_descriptor, directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    record_write_status(file, fsync(descriptor) == 0 || (errno != EIO && errno != ENOSPC));
    close(descriptor);
}

void sync_journal_file(JournalFile *file) {
    if (!file->has_unsynced_lines)
        return;
    record_write_status(file, fdatasync(fileno(file->stream)) == 0);
    /* Also for an existing file: the process that created it may have been killed before this. */
    if (!file->is_directory_synced)
        sync_directory(file);
    file->has_unsynced_lines = false;
    file->is_directory_synced = true;
}

void close_journal_file(JournalFile *file) {
    if (!file->stream)
        return;
    /* The child of a fork shares the descriptor, and would keep the lock after the close. */
    flock(fileno(file->stream), LOCK_UN);
    record_write_status(file, fclose(file->stream) == 0);
    file->stream = nullptr;
}

bool check_writes(const JournalFile *file, Error *error) {
    return !file->write_errno ||
           set_error(error, NQ_IO_ERROR,
                     "cannot write journal '%s': %s; existing records are valid; fix the error and "
                     "%s",
                     file->path, strerror(file->write_errno),
                     file->is_substitute ? "name that file as the journal to resume"
                                         : "rerun to resume");
}
