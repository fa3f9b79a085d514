/* Inspects and forges journals. */
#ifndef NQ_TESTS_JOURNAL_FIXTURES_H
#define NQ_TESTS_JOURNAL_FIXTURES_H

#include "journal/format.h"

#include <stdio.h>

JournalHeader read_file_header(const char *path);

/* Returns 0 if there is no such file. */
uint32_t count_file_lines(const char *path);

/* Copies a journal, with `increment` added to its first value and a valid checksum. Returns the
 * unit of that value. */
uint64_t forge_first_record(const char *source_path, const char *target_path, Uint128 increment);

void write_header(FILE *stream, const JournalHeader *header);
void write_record(FILE *stream, const JournalHeader *header, JournalRecord record);

#endif
