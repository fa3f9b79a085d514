#include "cli/run.h"

#include <criterion/criterion.h>
#include <string.h>

Test(even_rows_option, accepts_any_hexadecimal_syntax) {
    expect_output(RUN("count", "16", "--even-rows", "0xbe53"), "393\n");
    expect_output(RUN("16", "--even-rows", "0XBE53"), "393\n");
    expect_output(RUN("16", "--even-rows=00be53"), "393\n");
    expect_output(RUN("8..9", "--even-rows", "79"), "8 0\n9 10\n");
}

Test(even_rows_option, is_checked_by_another_engine) {
    const ProcessResult small = RUN("13", "--even-rows", "0xc7c", "--check");
    cr_expect_str_eq(small.out, "114\n");
    cr_expect(strstr(small.err, "reference agrees with split"), "%s", small.err);
    const ProcessResult large = RUN("17", "--even-rows", "0x10b79", "--check", "--json");
    cr_expect(strstr(large.out, "\"count\": \"5148\""), "%s", large.out);
    cr_expect(strstr(large.err, "bitboard agrees with split"), "%s", large.err);
}

Test(even_rows_option, rejects_an_invalid_mask) {
    static const char *const masks[] = {
        "", "0x", "-1", " 93", "93h", "0x1ffffffff", "0x10000000000000093"};
    for (size_t i = 0; i < sizeof masks / sizeof *masks; i++)
        expect_error(RUN("8", "--even-rows", masks[i]), 2, "hexadecimal");
    expect_error(RUN("8", "--even-rows", "0x193"), 2, "row 8");
}

Test(even_rows_option, rejects_conflicting_options) {
    expect_error(RUN("8", "--even-rows", "93", "--unique"), 2, "--unique");
    expect_error(RUN("8", "--even-rows", "93", "--queen", "a1"), 2, "--queen");
    expect_error(RUN("8", "--even-rows", "93", "--block", "a1"), 2, "--block");
    expect_error(RUN_WITH_INPUT(".\n", "--even-rows", "1", "--board", "-"), 2, "--board");
    expect_error(RUN("8", "--even-rows", "93", "--shard", "0/2"), 2, "--shard");
    expect_error(RUN("8", "--even-rows", "93", "--journal", "/dev/null"), 2, "--journal");
    expect_error(RUN("8", "--even-rows", "93", "--engine", "bitboard"), 2, "split engine");
    expect_error(RUN("8", "--even-rows", "93", "--even-rows", "79"), 2, "only once");
}
