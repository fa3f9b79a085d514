/* The lines of a journal, as docs/journal-format.md defines them. Lines here have no newline. */
#ifndef NQ_JOURNAL_FORMAT_H
#define NQ_JOURNAL_FORMAT_H

#include "core/board.h"
#include "core/uint128.h"

#define JOURNAL_MAGIC "nqueens journal "
#define JOURNAL_VERSION "1"

/* The longest line is a header with 32 rows of 8 digits: under 400 bytes. */
constexpr size_t JOURNAL_LINE_SIZE = 512;

/* The first three members identify the job, and are the same in all of its shards. */
typedef struct {
    Board board;
    nq_engine engine; /* NQ_ENGINE_SPLIT or NQ_ENGINE_BITBOARD */
    uint32_t unit_count;
    uint32_t shard_index;
    uint32_t shard_count;
} JournalHeader;

typedef struct {
    uint64_t unit;
    Uint128 value;
    uint64_t microseconds;
} JournalRecord;

bool are_jobs_equal(const JournalHeader *first, const JournalHeader *second);

constexpr size_t JOB_DESCRIPTION_SIZE = 64;

/* Writes a description for messages, such as "n = 24, split", and returns `text`. It differs from
 * that of `other` if their boards or engines differ. */
char *describe_job(const JournalHeader *header, const JournalHeader *other,
                   char text[JOB_DESCRIPTION_SIZE]);

/* The initial CRC of the job's records, so that a record of another job fails its checksum. */
uint32_t compute_checksum_seed(const JournalHeader *header);

/* Appends the checksum of `line` to it. */
void append_checksum(char line[JOURNAL_LINE_SIZE], uint32_t checksum_seed);

/* The parsers return false unless `line` is complete and has a valid checksum. */
void format_header(char line[JOURNAL_LINE_SIZE], const JournalHeader *header);
bool parse_header(JournalHeader *header, const char *line);
void format_record(char line[JOURNAL_LINE_SIZE], const JournalRecord *record,
                   uint32_t checksum_seed);
bool parse_record(JournalRecord *record, const char *line, uint32_t checksum_seed);

#endif
