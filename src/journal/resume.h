/* Computes the units of one shard that have no record yet. */
#ifndef NQ_JOURNAL_RESUME_H
#define NQ_JOURNAL_RESUME_H

#include "journal/unit_results.h"
#include "journal/writer.h"
#include "scheduler/scheduler.h"

/* About the most that resume_shard, its writer and their UnitResults hold for each unit. */
constexpr size_t RESUME_BYTES_PER_UNIT = 28;

/* Runs the shard of results->header, and appends each new unit to `writer` unless that is nullptr.
 * totals->sum includes the shard's recorded units. Fails as run_job and the writer do. */
bool resume_shard(const UnitResults *results, JournalWriter *writer, uint32_t thread_count,
                  ProgressReporter *reporter, JobTotals *totals, Error *error);

#endif
