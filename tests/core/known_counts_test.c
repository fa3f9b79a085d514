#include "core/known_counts.h"

#include <criterion/criterion.h>
#include <string.h>

constexpr uint64_t COUNT_19 = UINT64_C(4968057848);

static Error error;

Test(known_counts, accepts_the_published_count) {
    cr_expect(has_known_count(19) && check_known_count(19, COUNT_19, &error));
    cr_expect(error.status == NQ_OK && !*error.message);
}

Test(known_counts, detects_a_32_bit_overflow) {
    cr_expect_not(check_known_count(19, (uint32_t)COUNT_19, &error));
    cr_expect_eq(error.status, NQ_CHECK_FAILED);
    cr_expect_str_eq(error.message, "n = 19: counted 673090552, but 4968057848 is published");
}

Test(known_counts, compares_the_high_64_bits) {
    cr_expect_not(check_known_count(8, ((Uint128)1 << 64) + 92, &error));
    cr_expect_eq(error.status, NQ_CHECK_FAILED);
}

Test(known_counts, reports_that_29_has_one_source) {
    const Uint128 count_29 = (Uint128)UINT64_C(2889891994382815832) * 10 + 8;
    cr_expect(check_known_count(29, count_29, &error));
    cr_expect_not(check_known_count(29, count_29 + 8, &error));
    cr_expect_eq(error.status, NQ_CHECK_FAILED);
    cr_expect(strstr(error.message, "28898919943828158336") &&
              strstr(error.message, "28898919943828158328") && strstr(error.message, "one source"));
    cr_expect_not(check_known_count(28, 0, &error));
    cr_expect_null(strstr(error.message, "one source"));
}

Test(known_counts, accepts_any_count_from_30) {
    cr_expect(check_known_count(30, 0, &error));
    cr_expect_not(has_known_count(30));
}

Test(known_counts, checks_both_rotational_counts) {
    nq_classes classes = {.half_turn.low = 80, .quarter_turn.low = 8};
    cr_expect(check_rotational_counts(12, &classes, &error));
    classes.quarter_turn.low = 12;
    cr_expect_not(check_rotational_counts(12, &classes, &error));
    cr_expect_eq(error.status, NQ_CHECK_FAILED);
    cr_expect_str_eq(error.message,
                     "n = 12: counted 12 quarter-turn symmetric solutions, but 8 is published");
    classes = (nq_classes){.half_turn.low = 88, .quarter_turn.low = 8};
    cr_expect_not(check_rotational_counts(12, &classes, &error));
}
