#include "engines/random_board.h"
#include "engines/registry.h"
#include "journal/fixtures.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <omp.h>
#include <string.h>
#include <unistd.h>

TestSuite(resumable_count, .init = enter_temp_directory, .fini = remove_temp_directory,
          .timeout = 120);
TestSuite(slow_resumable_count, .init = enter_temp_directory, .fini = remove_temp_directory,
          .timeout = 600);

static const char *const paths[] = {"0", "1", "2", "3", "4"};

/* The shards, their merged journals and an audit of every unit all give the plain count. */
static void expect_agreement(const nq_board *board, nq_engine engine, uint32_t shard_count) {
    nq_result expected;
    nq_result result;
    cr_assert_eq(nq_count(board, nullptr, &expected), NQ_OK);
    nq_options options = {.engine = engine, .threads = 1, .shards = shard_count};
    uint64_t sum = 0;
    for (; options.shard < shard_count; options.shard++) {
        options.journal = paths[options.shard];
        unlink(options.journal);
        cr_assert_eq(nq_count(board, &options, &result), NQ_OK, "%s", result.message);
        sum += result.count.low;
    }
    cr_expect_eq(sum, expected.count.low);
    nq_merged merged;
    cr_expect_eq(nq_merge(paths, shard_count, nullptr, &merged, &result), NQ_OK, "%s",
                 result.message);
    cr_expect_eq(result.count.low, expected.count.low);
    nq_audited audited;
    cr_expect_eq(nq_audit(paths, shard_count, UINT64_MAX, 0, nullptr, &audited, &result), NQ_OK);
    cr_expect(audited.checked == merged.units && result.count.low == expected.count.low);
}

Test(resumable_count, empty_boards) {
    for (uint32_t n = 0; n <= 13; n++)
        for (nq_engine engine = NQ_ENGINE_SPLIT; engine <= NQ_ENGINE_BITBOARD; engine++)
            expect_agreement(&(nq_board){.n = n}, engine, 1 + n % 3);
}

Test(slow_resumable_count, larger_empty_boards) {
    for (uint32_t n = 14; n <= 18; n++)
        expect_agreement(&(nq_board){.n = n}, NQ_ENGINE_SPLIT, 5);
}

Test(resumable_count, constrained_boards) {
    srandom(4);
    for (uint32_t i = 0; i < 60; i++) {
        const nq_board board = small_random_board();
        expect_agreement(&board, (nq_engine)(i % 3), 1 + random_below(3));
    }
    const nq_board widest = widest_random_board();
    expect_agreement(&widest, NQ_ENGINE_AUTO, 2);
}

Test(resumable_count, rejects_an_invalid_shard) {
    const nq_board board = {.n = 8};
    nq_result result;
    cr_expect_eq(nq_count(&board, &(nq_options){.shard = 1}, &result), NQ_BAD_INPUT);
    cr_expect_eq(nq_count(&board, &(nq_options){.shard = 3, .shards = 3}, &result), NQ_BAD_INPUT);
    cr_expect_eq(nq_count(&board, &(nq_options){.shards = NQ_MAX_SHARDS + 1}, &result),
                 NQ_BAD_INPUT);
}

Test(resumable_count, a_new_journal_takes_the_engine_of_a_plain_count) {
    srandom(5);
    const nq_board boards[] = {randomly_blocked(15, 2), randomly_blocked(15, 40)};
    const nq_engine engines[] = {NQ_ENGINE_SPLIT, NQ_ENGINE_BITBOARD};
    for (size_t i = 0; i < 2; i++) {
        nq_result plain;
        cr_assert_eq(nq_count(&boards[i], &(nq_options){.isa = NQ_ISA_PORTABLE}, &plain), NQ_OK);
        cr_assert_eq(nq_count(&boards[i], &(nq_options){.journal = paths[i]}, &(nq_result){}),
                     NQ_OK);
        cr_expect(plain.engine == engines[i] && read_file_header(paths[i]).engine == engines[i]);
    }
}

/* A journal of an empty board, whose first `record_count` units all have the same value. */
static JournalHeader forge_journal(uint32_t n, nq_engine engine, uint32_t record_count,
                                   Uint128 value) {
    JournalHeader header = {.board = make_empty_board(n), .engine = engine, .shard_count = 1};
    Error error;
    Job *job = get_engine(engine)->create_job(&header.board, &SCALAR_JOB_OPTIONS, &error);
    cr_assert_not_null(job, "%s", error.message);
    header.unit_count = (uint32_t)job->unit_count;
    destroy_job(job);
    FILE *stream = fopen(paths[0], "w");
    cr_assert(stream);
    write_header(stream, &header);
    for (uint32_t unit = 0; unit < record_count && unit < header.unit_count; unit++)
        write_record(stream, &header, (JournalRecord){unit, value, 1000000});
    fclose(stream);
    return header;
}

Test(resumable_count, merge_keeps_128_bits_and_checks_modulo_8) {
    const Uint128 value = (Uint128)1 << 64;
    const JournalHeader header = forge_journal(30, NQ_ENGINE_BITBOARD, UINT32_MAX, value);
    nq_merged merged;
    nq_result result;
    cr_expect_eq(nq_merge(paths, 1, nullptr, &merged, &result), NQ_OK, "%s", result.message);
    cr_expect(from_public_uint128(result.count) == value * header.unit_count && !result.published);
    cr_expect_float_eq(merged.core_seconds, header.unit_count, 0.5);
    cr_expect(result.checked_modulo_8 && strstr(result.message, "checked only modulo 8"));
    forge_first_record(paths[0], paths[1], 4);
    cr_expect_eq(nq_merge(paths + 1, 1, nullptr, &merged, &result), NQ_CHECK_FAILED);
    forge_first_record(paths[0], paths[1], value);
    cr_expect_eq(nq_merge(paths, 2, nullptr, &merged, &result), NQ_CHECK_FAILED);
}

Test(resumable_count, a_count_is_checked_modulo_8) {
    forge_journal(30, NQ_ENGINE_BITBOARD, UINT32_MAX, 8);
    forge_first_record(paths[0], paths[1], 4);
    const nq_board board = {.n = 30};
    nq_result result;
    cr_expect_eq(nq_count(&board, &(nq_options){.journal = paths[0]}, &result), NQ_OK);
    cr_expect(result.checked_modulo_8 && !result.published);
    cr_expect_eq(nq_count(&board, &(nq_options){.journal = paths[1]}, &result), NQ_CHECK_FAILED);
    cr_expect(strstr(result.message, "modulo 8"), "%s", result.message);
}

static void expect_memory_refusal(nq_status status, const nq_result *result) {
    cr_expect(status == NQ_NO_MEMORY && strstr(result->message, "this needs"), "status %d: %s",
              status, result->message);
}

Test(resumable_count, the_per_unit_tables_count_against_the_memory_limit) {
    /* The 285,182 units take about 10 MiB in the job, and 2 or 8 MiB in the tables. */
    forge_journal(32, NQ_ENGINE_BITBOARD, UINT32_MAX, 0);
    const nq_board board = {.n = 32};
    nq_options options = {.memory_bytes = 8 << 20};
    nq_merged merged;
    nq_result result;
    expect_memory_refusal(nq_merge(paths, 1, &options, &merged, &result), &result);
    options.memory_bytes = 16 << 20;
    cr_expect_eq(nq_merge(paths, 1, &options, &merged, &result), NQ_OK, "%s", result.message);
    options.journal = paths[0];
    expect_memory_refusal(nq_count(&board, &options, &result), &result);
    options.memory_bytes = 24 << 20;
    cr_expect_eq(nq_count(&board, &options, &result), NQ_OK, "%s", result.message);
}

Test(resumable_count, an_audit_fits_its_threads_in_the_memory_limit) {
    const char *const path = "fixtures/split-even.log";
    nq_options options = {.threads = 4, .memory_bytes = 1 << 20};
    nq_audited audited;
    nq_result result;
    expect_memory_refusal(nq_audit(&path, 1, 0, 0, &options, &audited, &result), &result);
    setenv("OMP_NUM_THREADS", "4", true);
    omp_set_num_threads(4);
    options.threads = 0;
    cr_expect_eq(nq_audit(&path, 1, 0, 0, &options, &audited, &result), NQ_OK);
    cr_expect_eq(result.threads, 1);
}

/* Saves the first report whose seconds_left is known, and cancels. */
static bool save_report(const nq_progress *progress, void *saved_report) {
    *(nq_progress *)saved_report = *progress;
    return progress->seconds_left < 0;
}

static nq_progress get_first_report(uint32_t n, nq_options options) {
    nq_progress progress = {};
    options.threads = 1;
    options.progress = save_report;
    options.context = &progress;
    nq_result result;
    cr_assert_eq(nq_count(&(nq_board){.n = n}, &options, &result), NQ_CANCELLED);
    return progress;
}

Test(resumable_count, resumed_units_count_as_progress_but_not_as_speed) {
    const uint32_t unit_count = forge_journal(20, NQ_ENGINE_BITBOARD, 0, 0).unit_count;
    forge_journal(20, NQ_ENGINE_BITBOARD, unit_count / 2, 0);
    const nq_progress progress = get_first_report(20, (nq_options){.journal = paths[0]});
    const uint32_t record_count = count_file_lines(paths[0]) - 1;
    cr_expect_float_eq(progress.fraction, (double)record_count / unit_count, 1.5 / unit_count);
    cr_expect_gt(progress.seconds_left, progress.seconds);
}

Test(resumable_count, progress_is_that_of_the_shard) {
    const nq_progress progress = get_first_report(
        21, (nq_options){.engine = NQ_ENGINE_BITBOARD, .journal = paths[0], .shards = 16});
    const double unit_count = read_file_header(paths[0]).unit_count / 16.0;
    cr_expect_float_eq(progress.fraction, (count_file_lines(paths[0]) - 1) / unit_count,
                       1.5 / unit_count);
}

static bool request_cancellation(const nq_progress * /*progress*/, void * /*context*/) {
    return false;
}

Test(resumable_count, an_audit_that_would_take_hours_can_be_cancelled) {
    for (nq_engine engine = NQ_ENGINE_SPLIT; engine <= NQ_ENGINE_BITBOARD; engine++) {
        forge_journal(27, engine, 1, 0);
        nq_audited audited;
        nq_result result;
        cr_expect_eq(nq_audit(paths, 1, 0, 0, &(nq_options){.progress = request_cancellation},
                              &audited, &result),
                     NQ_CANCELLED);
    }
}

Test(resumable_count, the_seed_selects_the_sample) {
    nq_result result;
    cr_assert_eq(nq_count(&(nq_board){.n = 12}, &(nq_options){.journal = paths[0]}, &result),
                 NQ_OK);
    forge_first_record(paths[0], paths[1], 1);
    uint32_t detection_count = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        nq_audited audited;
        const nq_options options = {.threads = 1};
        const nq_status status = nq_audit(paths + 1, 1, 8, seed, &options, &audited, &result);
        cr_expect_eq(nq_audit(paths + 1, 1, 8, seed, &options, &audited, &result), status);
        detection_count += status == NQ_CHECK_FAILED;
    }
    cr_expect(detection_count >= 12 && detection_count <= 40,
              "8 of 31 units included the wrong one %u times", detection_count);
}
