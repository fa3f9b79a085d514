#include "engines/random_board.h"

#include <criterion/criterion.h>
#include <string.h>

static uint64_t count_with_engine(const nq_board *board, nq_engine engine) {
    nq_result result;
    cr_assert_eq(nq_count(board, &(nq_options){.engine = engine}, &result), NQ_OK);
    return result.count.low;
}

Test(bitmask, random_boards_match_the_reference) {
    srandom(1);
    uint32_t solvable_count = 0;
    for (uint32_t trial = 0; trial < 300; trial++) {
        const nq_board board = trial < 5 ? widest_random_board() : small_random_board();
        const uint64_t expected = count_with_engine(&board, NQ_ENGINE_REFERENCE);
        cr_expect_eq(count_with_engine(&board, NQ_ENGINE_BITMASK), expected, "trial %u", trial);
        solvable_count += expected > 0;
    }
    cr_expect_gt(solvable_count, 50);
}

Test(bitmask, takes_no_shard) {
    const nq_options options = {.engine = NQ_ENGINE_BITMASK, .shards = 2};
    nq_result result;
    cr_expect_eq(nq_count(&(nq_board){.n = 8}, &options, &result), NQ_BAD_INPUT);
    cr_expect(strstr(result.message, "bitmask engine takes no journal or shard"));
}
