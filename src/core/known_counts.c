#include "core/known_counts.h"

#include <inttypes.h>
#include <string.h>

static const char *const totals[] = {
#include "core/known_totals.inc"
};

constexpr uint32_t MAX_CONFIRMED_N = 28;

/* OEIS A032522, extended by the one solution of n = 0. */
static const uint64_t half_turn_counts[NQ_MAX_N + 1] = {
    1,          1,          0,           0,           2,           2,         4,
    8,          4,          16,          12,          48,          80,        136,
    420,        1240,       3000,        8152,        18104,       44184,     144620,
    375664,     1250692,    3581240,     11675080,    34132592,    115718268, 320403024,
    1250901440, 3600075088, 14589438024, 43266334696, 181254386312};

/* OEIS A033148, extended likewise. Only n = 4k and n = 4k + 1 have such solutions. */
static const uint64_t quarter_turn_counts[NQ_MAX_N + 1] = {
    [0] = 1,     [1] = 1,     [4] = 2,      [5] = 2,      [12] = 8,
    [13] = 8,    [16] = 64,   [17] = 128,   [20] = 480,   [21] = 704,
    [24] = 3328, [25] = 3264, [28] = 32896, [29] = 43776, [32] = 406784};

bool has_known_count(uint32_t n) { return n < sizeof totals / sizeof *totals; }

static bool compare_counts(uint32_t n, Uint128 count, const char *expected, Error *error) {
    char text[NQ_NUMBER_SIZE];
    if (strcmp(format_uint128(count, text), expected) == 0)
        return true;
    return set_error(error, NQ_CHECK_FAILED, "n = %" PRIu32 ": counted %s, but %s is published%s",
                     n, text, expected,
                     n > MAX_CONFIRMED_N ? " (by one source only, so either may be wrong)" : "");
}

bool check_known_count(uint32_t n, Uint128 count, Error *error) {
    return !has_known_count(n) || compare_counts(n, count, totals[n], error);
}

/* By Burnside's lemma. For n < 2, every symmetry fixes the one solution. */
static Uint128 get_known_class_count(uint32_t n) {
    Uint128 total = 0;
    for (const char *digit = totals[n]; *digit; digit++)
        total = 10 * total + (uint32_t)(*digit - '0');
    return n < 2 ? total : (total + half_turn_counts[n] + 2 * (Uint128)quarter_turn_counts[n]) / 8;
}

bool check_known_class_count(uint32_t n, Uint128 count, Error *error) {
    char expected[NQ_NUMBER_SIZE];
    return !has_known_count(n) ||
           compare_counts(n, count, format_uint128(get_known_class_count(n), expected), error);
}

static bool check_rotational_count(uint32_t n, const char *rotation, nq_number count,
                                   uint64_t expected, Error *error) {
    if (from_public_uint128(count) == expected)
        return true;
    char text[NQ_NUMBER_SIZE];
    return set_error(error, NQ_CHECK_FAILED,
                     "n = %" PRIu32 ": counted %s %s-turn symmetric solutions, but %" PRIu64
                     " is published",
                     n, nq_format(count, text), rotation, expected);
}

bool check_rotational_counts(uint32_t n, const nq_classes *classes, Error *error) {
    return check_rotational_count(n, "half", classes->half_turn, half_turn_counts[n], error) &&
           check_rotational_count(n, "quarter", classes->quarter_turn, quarter_turn_counts[n],
                                  error);
}

bool check_count_modulo_8(uint32_t n, Uint128 count, Error *error) {
    if ((count - half_turn_counts[n]) % 8 == 0)
        return true;
    char text[NQ_NUMBER_SIZE];
    return set_error(error, NQ_CHECK_FAILED,
                     "n = %" PRIu32 ": counted %s, but modulo 8 that differs from the %" PRIu64
                     " half-turn symmetric solutions",
                     n, format_uint128(count, text), half_turn_counts[n]);
}
