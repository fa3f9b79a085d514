#include "nqueens.h"

#include <criterion/criterion.h>

/* From n = 0: OEIS A000170, A002562, A032522 and A033148. */
static const struct {
    uint64_t total, unique, half_turn, quarter_turn;
} known_counts[] = {
    {1, 1, 1, 1},
    {1, 1, 1, 1},
    {0, 0, 0, 0},
    {0, 0, 0, 0},
    {2, 1, 2, 2},
    {10, 2, 2, 2},
    {4, 1, 4, 0},
    {40, 6, 8, 0},
    {92, 12, 4, 0},
    {352, 46, 16, 0},
    {724, 92, 12, 0},
    {2680, 341, 48, 0},
    {14200, 1787, 80, 8},
    {73712, 9233, 136, 8},
    {365596, 45752, 420, 0},
    {2279184, 285053, 1240, 0},
    {14772512, 1846955, 3000, 64},
    {95815104, 11977939, 8152, 128},
    {666090624, 83263591, 18104, 0},
    {4968057848, 621012754, 44184, 0},
    {39029188884, 4878666808, 144620, 480},
    {314666222712, 39333324973, 375664, 704},
    {2691008701644, 336376244042, 1250692, 0},
    {24233937684440, 3029242658210, 3581240, 0},
    {227514171973736, 28439272956934, 11675080, 3328},
    {2207893435808352, 275986683743434, 34132592, 3264},
};

static void expect_known_counts(uint32_t min_n, uint32_t max_n, uint32_t thread_count) {
    for (uint32_t n = min_n; n <= max_n; n++) {
        const nq_number total = {.low = known_counts[n].total};
        nq_classes classes;
        nq_result result;
        cr_assert_eq(
            nq_count_classes(n, total, &(nq_options){.threads = thread_count}, &classes, &result),
            NQ_OK);
        cr_expect(classes.unique.low == known_counts[n].unique &&
                      result.count.low == known_counts[n].unique,
                  "n = %u", n);
        cr_expect_eq(classes.half_turn.low, known_counts[n].half_turn, "n = %u", n);
        cr_expect_eq(classes.quarter_turn.low, known_counts[n].quarter_turn, "n = %u", n);
    }
}

Test(api_unique_count, matches_the_known_counts) {
    expect_known_counts(0, 21, 1);
    expect_known_counts(0, 18, 7);
}

Test(slow_api_unique_count, matches_the_known_counts) { expect_known_counts(22, 25, 0); }

Test(api_unique_count, keeps_all_128_bits) {
    nq_classes classes;
    nq_result result;
    cr_assert_eq(nq_count_classes(8, (nq_number){8, 92}, nullptr, &classes, &result), NQ_OK);
    cr_expect(classes.unique.high == 1 && classes.unique.low == 12);
}

Test(api_unique_count, rejects_an_impossible_total_or_size) {
    nq_classes classes;
    nq_result result;
    cr_expect_eq(nq_count_classes(8, (nq_number){0, 94}, nullptr, &classes, &result),
                 NQ_CHECK_FAILED);
    cr_expect(classes.unique.low == 0 && result.count.low == 0 && *result.message);
    cr_expect_eq(nq_count_classes(9, (nq_number){0, 8}, nullptr, &classes, &result),
                 NQ_CHECK_FAILED);
    cr_expect_eq(nq_count_classes(33, (nq_number){}, nullptr, &classes, &result), NQ_BAD_INPUT);
}

static bool request_cancellation(const nq_progress * /*progress*/, void * /*context*/) {
    return false;
}

Test(api_unique_count, can_be_cancelled, .timeout = 60) {
    const nq_options options = {.progress = request_cancellation};
    nq_classes classes;
    nq_result result;
    cr_expect_eq(nq_count_classes(31, (nq_number){}, &options, &classes, &result), NQ_CANCELLED);
}
