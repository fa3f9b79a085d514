/* A job, and a map from its unit numbers to the values that journals record. */
#ifndef NQ_JOURNAL_UNIT_RESULTS_H
#define NQ_JOURNAL_UNIT_RESULTS_H

#include "engines/engine.h"
#include "journal/reader.h"

/* It may be destroyed when zeroed, and must be destroyed after a failure too. */
typedef struct {
    JournalHeader header; /* its shard_count is the largest among the journals */
    Job *job;
    /* By unit: the words of its value + 1, or 0 if it has no record. The high words are separate
     * because pages that are never written take no memory. */
    uint64_t *low_words;
    uint64_t *high_words;
    uint64_t *microseconds; /* by unit; nullptr unless keep_unit_times has been called */
    size_t byte_count;      /* of the job and the values; set only by load_journals */
    uint64_t record_count;  /* of distinct units */
    Uint128 total;
    double core_seconds;
} UnitResults;

/* Takes ownership of `job`, the job of `header`, and sets results->header.unit_count from it. */
bool init_unit_results(UnitResults *results, const JournalHeader *header, Job *job, Error *error);

/* Makes `results`, which has no records yet, store their times too. */
bool keep_unit_times(UnitResults *results, Error *error);

/* For a unit that has no result. Leaves `total`, `record_count` and `core_seconds` unchanged. */
void store_record(UnitResults *results, const JournalRecord *record);

/* Inserts the remaining records of a journal that has the board and engine of `results`. Fails as
 * the reader does, or with NQ_CHECK_FAILED if a unit has two different values. */
bool load_records(UnitResults *results, JournalReader *reader, Error *error);

/* Initializes zeroed `results` from journals of one job. Fails as the functions above do, with
 * NQ_NO_MEMORY if they need more than `memory_bytes`, or with NQ_INCOMPLETE if none has a header.
 */
bool load_journals(UnitResults *results, const char *const *paths, size_t path_count,
                   size_t memory_bytes, ProgressReporter *reporter, Error *error);

bool set_no_records_error(Error *error);

void destroy_unit_results(UnitResults *results);

static inline bool has_unit_result(const UnitResults *results, uint64_t unit) {
    return results->low_words[unit] || results->high_words[unit];
}

/* For a unit that has a result. */
static inline Uint128 get_unit_value(const UnitResults *results, uint64_t unit) {
    return from_public_uint128((nq_number){results->high_words[unit], results->low_words[unit]}) -
           1;
}

#endif
