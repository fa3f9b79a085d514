#include "api/resumable_count.h"

#include "api/device.h"
#include "api/engine_selection.h"
#include "api/options.h"
#include "core/arithmetic.h"
#include "core/feasibility.h"
#include "journal/resume.h"

#include <inttypes.h>

/* Tables below this fraction of the memory limit are within the error of a job's own estimate. */
constexpr size_t NEGLIGIBLE_MEMORY_DIVISOR = 64;

/* What the header of an existing journal may be. */
typedef struct {
    JournalHeader header; /* of a new journal */
    Board board;          /* as the caller gave it, which header.board need not be */
    bool accepts_any_engine;
} ExpectedJob;

static bool build_expected_job(Call *call, const nq_board *input, ExpectedJob *expected) {
    JournalHeader *header = &expected->header;
    const nq_options *options = &call->options;
    *header = (JournalHeader){.shard_index = options->shard,
                              .shard_count = (uint32_t)max_size(options->shards, 1)};
    if (header->shard_index >= header->shard_count || header->shard_count > NQ_MAX_SHARDS)
        return set_error(&call->error, NQ_BAD_INPUT,
                         "invalid shard %" PRIu32 "/%" PRIu32 ": expected shard < shards <= %d",
                         options->shard, options->shards, NQ_MAX_SHARDS);
    if (options->engine >= NQ_ENGINE_REFERENCE && nq_engine_name(options->engine))
        return set_error(&call->error, NQ_BAD_INPUT, "the %s engine takes no journal or shard",
                         nq_engine_name(options->engine));
    if (!init_board(&expected->board, input, &call->error))
        return false;
    /* With no allowed square the count is still 0 at once, and leaves a journal to merge. */
    if (!check_feasibility(input, &expected->board, call->result->message))
        expected->board = (Board){.n = input->n};
    else
        check_matching(&expected->board, call->result->message);
    expected->accepts_any_engine = options->engine == NQ_ENGINE_AUTO;
    const EngineSelection selection =
        expected->accepts_any_engine
            ? select_journal_engine(&expected->board)
            : (EngineSelection){.engine = options->engine, expected->board};
    header->engine = selection.engine;
    header->board = selection.board;
    return true;
}

static bool check_header(const JournalReader *reader, const ExpectedJob *job, Error *error) {
    const JournalHeader *expected = &job->header;
    const JournalHeader *header = &reader->header;
    char description[JOB_DESCRIPTION_SIZE];
    const bool is_same_board = are_boards_equal(&header->board, &job->board) ||
                               are_boards_equal(&header->board, &expected->board);
    if (!is_same_board || (!job->accepts_any_engine && header->engine != expected->engine))
        return set_error(error, NQ_BAD_INPUT,
                         "'%s' is another job's journal (%s); name another file", reader->path,
                         describe_job(header, expected, description));
    if (header->shard_index != expected->shard_index ||
        header->shard_count != expected->shard_count)
        return set_error(error, NQ_BAD_INPUT,
                         "'%s' is the journal of shard %" PRIu32 "/%" PRIu32 ", not of %" PRIu32
                         "/%" PRIu32 "; name another file",
                         reader->path, header->shard_index, header->shard_count,
                         expected->shard_index, expected->shard_count);
    return true;
}

/* Creates the job of `header` in the memory that the per-unit tables leave. Their size follows from
 * the job, so it is created a second time if they matter. */
static bool init_results(Call *call, const JournalHeader *header, UnitResults *results) {
    nq_options *options = &call->options;
    options->engine = header->engine;
    if (!resolve_device(call))
        return false;
    Job *job = create_journal_job(call, &header->board);
    const size_t table_bytes = job ? job->unit_count * RESUME_BYTES_PER_UNIT : 0;
    if (table_bytes > options->memory_bytes / NEGLIGIBLE_MEMORY_DIVISOR) {
        destroy_job(job);
        options->memory_bytes -= min_size(table_bytes, options->memory_bytes);
        job = create_journal_job(call, &header->board);
    }
    return job && init_unit_results(results, header, job, &call->error);
}

/* Initializes `results` with the records of the call's journal. The file is not changed until all
 * of it has been accepted. */
static bool load_own_journal(Call *call, const ExpectedJob *expected, JournalWriter *writer,
                             UnitResults *results) {
    Error *error = &call->error;
    JournalReader reader = {
        .stream = writer->file.stream, .path = writer->file.path, .reporter = &call->reporter};
    if (!read_header(&reader, error) ||
        (reader.has_header && !check_header(&reader, expected, error)))
        return false;
    return init_results(call, reader.has_header ? &reader.header : &expected->header, results) &&
           keep_unit_times(results, error) &&
           (!reader.has_header || load_records(results, &reader, error)) &&
           begin_appending(writer, &reader, results, error);
}

static bool compute_shard(Call *call, const UnitResults *results, JournalWriter *writer) {
    JobTotals totals;
    const bool succeeded = resume_shard(results, writer, call->options.threads, &call->reporter,
                                        &totals, &call->error);
    call->result->engine = results->header.engine;
    call->result->count = to_public_uint128(totals.sum);
    call->result->threads = totals.thread_count;
    report_gpus(call, results->job);
    return succeeded;
}

bool count_resumable(Call *call, const nq_board *input) {
    ExpectedJob expected;
    if (!build_expected_job(call, input, &expected))
        return false;
    const JournalHeader *header = &expected.header;
    call->options.engine = header->engine;
    /* With NQ_ENGINE_AUTO, an existing journal may have another engine. */
    if ((!expected.accepts_any_engine && !resolve_device(call)) ||
        !resolve_options(call, &header->board))
        return false;
    UnitResults results = {};
    bool succeeded;
    if (call->options.journal) {
        JournalWriter *writer = open_journal(call->options.journal, &call->reporter, &call->error);
        succeeded = writer && load_own_journal(call, &expected, writer, &results) &&
                    compute_shard(call, &results, writer);
        succeeded &= !writer || close_journal(writer, &call->error);
    } else {
        succeeded = init_results(call, header, &results) && compute_shard(call, &results, nullptr);
    }
    destroy_unit_results(&results);
    return succeeded && (header->shard_count > 1 || check_total(call, &header->board));
}
