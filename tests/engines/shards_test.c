/* JobOperations.assign_shards, of each engine that has it. */
#include "engines/engine.h"

#include <criterion/criterion.h>

constexpr uint32_t SHARD_COUNT = 4096;

typedef struct {
    uint32_t shard_sizes[SHARD_COUNT];
    uint64_t next_unit;
    uint64_t hash;
} Assignment;

static void record_unit(uint64_t unit, uint32_t shard_index, void *context) {
    Assignment *assignment = context;
    assignment->next_unit += unit == assignment->next_unit;
    assignment->shard_sizes[shard_index]++;
    assignment->hash = assignment->hash * 1000003 + shard_index;
}

static void expect_assignment(const Engine *engine, uint32_t n, uint64_t unit_count,
                              uint64_t hash) {
    const Board board = make_empty_board(n);
    Error error;
    Job *job = engine->create_job(&board, &SCALAR_JOB_OPTIONS, &error);
    cr_assert_not_null(job, "%s", error.message);
    Assignment actual = {};
    job->operations->assign_shards(job, SHARD_COUNT, record_unit, &actual);
    cr_expect(job->unit_count == unit_count && actual.next_unit == unit_count &&
                  actual.hash == hash,
              "n = %u: %ju, %#jx", n, (uintmax_t)job->unit_count, (uintmax_t)actual.hash);
    /* Each range of a shard is rounded to whole units. */
    const double mean = (double)unit_count / SHARD_COUNT;
    for (size_t i = 0; i < SHARD_COUNT; i++)
        cr_assert(actual.shard_sizes[i] >= 0.85 * mean && actual.shard_sizes[i] <= 1.15 * mean);
    destroy_job(job);
}

/* These are part of journal format 1, on boards too large for a fixture. */
Test(shards, large_boards_keep_their_units_and_shards) {
    expect_assignment(&split_engine, 28, 361078, 0xca3c33892459bb7);
    expect_assignment(&split_engine, 29, 2616154, 0x53f814a3bd9fe186);
    expect_assignment(&bitboard_engine, 32, 285182, 0xd3fbb696acf6928f);
}
