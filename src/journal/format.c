#include "journal/format.h"

#include "core/bits.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No count reaches 32!, which has 36 digits. */
constexpr size_t MAX_VALUE_DIGITS = 36;
constexpr size_t MAX_UINT64_DIGITS = 19;
constexpr size_t CHECKSUM_DIGITS = 8;

/* The CRC-32 of gzip and PNG, four bits at a time. */
#define CRC_STEP(crc) ((crc) >> 1 ^ ((crc) & 1U) * 0xedb88320U)
#define CRC_ENTRY(bits) CRC_STEP(CRC_STEP(CRC_STEP(CRC_STEP(bits))))
#define CRC_ROW(bits) \
    CRC_ENTRY(bits), CRC_ENTRY((bits) + 1), CRC_ENTRY((bits) + 2), CRC_ENTRY((bits) + 3)
static const uint32_t crc_table[16] = {CRC_ROW(0U), CRC_ROW(4U), CRC_ROW(8U), CRC_ROW(12U)};

static uint32_t update_crc(uint32_t previous, const char *text, size_t length) {
    uint32_t crc = ~previous;
    for (size_t i = 0; i < length; i++) {
        crc ^= (uint8_t)text[i];
        crc = crc >> 4 ^ crc_table[crc & 15];
        crc = crc >> 4 ^ crc_table[crc & 15];
    }
    return ~crc;
}

static void format_checksum(char text[CHECKSUM_DIGITS + 1], uint32_t crc) {
    for (size_t i = CHECKSUM_DIGITS; i-- > 0; crc >>= 4)
        text[i] = "0123456789abcdef"[crc & 15];
    text[CHECKSUM_DIGITS] = '\0';
}

void append_checksum(char line[JOURNAL_LINE_SIZE], uint32_t checksum_seed) {
    const size_t length = strlen(line);
    format_checksum(line + length, update_crc(checksum_seed, line, length));
}

bool are_jobs_equal(const JournalHeader *first, const JournalHeader *second) {
    return are_boards_equal(&first->board, &second->board) && first->engine == second->engine &&
           first->unit_count == second->unit_count;
}

char *describe_job(const JournalHeader *header, const JournalHeader *other,
                   char text[JOB_DESCRIPTION_SIZE]) {
    const Board *board = &header->board;
    char difference[sizeof " with af32 excluded"] = "";
    for (uint32_t row = 0; board->n == other->board.n && row < board->n; row++) {
        const uint32_t columns = board->allowed[row] ^ other->board.allowed[row];
        if (!columns)
            continue;
        const uint32_t column = count_trailing_zeros(columns);
        char square[NQ_SQUARE_SIZE];
        snprintf(difference, sizeof difference, " with %s %s",
                 nq_square_name(board->n, row, column, square),
                 board->allowed[row] >> column & 1 ? "allowed" : "excluded");
    }
    const bool is_empty = is_board_empty(board);
    snprintf(text, JOB_DESCRIPTION_SIZE, "n = %" PRIu32 "%s%s, %s", board->n,
             is_empty ? "" : ", constrained", is_empty ? "" : difference,
             nq_engine_name(header->engine));
    return text;
}

/* Writes the part of a header that identifies the job, and returns its length. */
static size_t format_job(char line[JOURNAL_LINE_SIZE], const JournalHeader *header) {
    const Board *board = &header->board;
    char rows[NQ_MAX_N * sizeof ",ffffffff"] = ",empty";
    if (!is_board_empty(board))
        for (size_t row = 0, length = 0; row < board->n; row++)
            length += (size_t)snprintf(rows + length, sizeof rows - length, ",%" PRIx32,
                                       board->allowed[row]);
    return (size_t)snprintf(line, JOURNAL_LINE_SIZE,
                            JOURNAL_MAGIC JOURNAL_VERSION " n=%" PRIu32
                                                          " board=%s engine=%s units=%" PRIu32 " ",
                            board->n, rows + 1, nq_engine_name(header->engine), header->unit_count);
}

uint32_t compute_checksum_seed(const JournalHeader *header) {
    char line[JOURNAL_LINE_SIZE];
    return update_crc(0, line, format_job(line, header));
}

void format_header(char line[JOURNAL_LINE_SIZE], const JournalHeader *header) {
    const size_t length = format_job(line, header);
    snprintf(line + length, JOURNAL_LINE_SIZE - length, "shard=%" PRIu32 "/%" PRIu32 " ",
             header->shard_index, header->shard_count);
    append_checksum(line, 0);
}

/* Returns the text after `key`, or "" if `line` does not contain it. */
static const char *find_field(const char *line, const char *key) {
    const char *match = strstr(line, key);
    return match ? match + strlen(key) : "";
}

static uint32_t parse_header_number(const char *line, const char *key) {
    return (uint32_t)strtoul(find_field(line, key), nullptr, 10);
}

/* Parses leniently, and then requires that formatting the result reproduces `line`. */
bool parse_header(JournalHeader *header, const char *line) {
    *header = (JournalHeader){
        .board.n = parse_header_number(line, " n="),
        .engine = strstr(line, " engine=split ") ? NQ_ENGINE_SPLIT : NQ_ENGINE_BITBOARD,
        .unit_count = parse_header_number(line, " units="),
        .shard_index = parse_header_number(line, " shard="),
        .shard_count = parse_header_number(line, "/"),
    };
    if (header->board.n > NQ_MAX_N || header->shard_index >= header->shard_count ||
        header->shard_count > NQ_MAX_SHARDS)
        return false;
    const bool is_empty = strstr(line, " board=empty ") != nullptr;
    const char *rows = find_field(line, " board=");
    for (uint32_t row = 0; row < header->board.n; row++) {
        char *end;
        const uint32_t allowed = (uint32_t)strtoul(rows, &end, 16);
        header->board.allowed[row] =
            (is_empty ? UINT32_MAX : allowed) & make_low_mask(header->board.n);
        rows = end + (*end == ',');
    }
    char expected[JOURNAL_LINE_SIZE];
    format_header(expected, header);
    return strcmp(expected, line) == 0;
}

void format_record(char line[JOURNAL_LINE_SIZE], const JournalRecord *record,
                   uint32_t checksum_seed) {
    char value[NQ_NUMBER_SIZE];
    snprintf(line, JOURNAL_LINE_SIZE, "%" PRIu64 " %s %" PRIu64 " ", record->unit,
             format_uint128(record->value, value), record->microseconds);
    append_checksum(line, checksum_seed);
}

/* Advances `*text` over a decimal number and the space after it. */
static bool parse_record_field(const char **text, size_t max_digits, Uint128 *value) {
    size_t digit_count = 0;
    for (*value = 0; digit_count < max_digits && **text >= '0' && **text <= '9'; digit_count++)
        *value = *value * 10 + (uint32_t)(*(*text)++ - '0');
    return digit_count && *(*text)++ == ' ';
}

bool parse_record(JournalRecord *record, const char *line, uint32_t checksum_seed) {
    const char *cursor = line;
    Uint128 unit;
    Uint128 microseconds;
    if (!parse_record_field(&cursor, MAX_UINT64_DIGITS, &unit) ||
        !parse_record_field(&cursor, MAX_VALUE_DIGITS, &record->value) ||
        !parse_record_field(&cursor, MAX_UINT64_DIGITS, &microseconds))
        return false;
    record->unit = (uint64_t)unit;
    record->microseconds = (uint64_t)microseconds;
    char expected[CHECKSUM_DIGITS + 1];
    format_checksum(expected, update_crc(checksum_seed, line, (size_t)(cursor - line)));
    return strcmp(cursor, expected) == 0;
}
