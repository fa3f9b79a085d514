#include "cli/run.h"
#include "nqueens.h"

#include <criterion/criterion.h>

static void expect_usage_error(ProcessResult result, const char *cause) {
    expect_error(result, 2, cause);
}

Test(bad_input, sizes) {
    const char *const sizes[] = {"-1",
                                 "-12",
                                 "33",
                                 "8x",
                                 "8.0",
                                 "+8",
                                 " 8",
                                 "",
                                 "0x8",
                                 "4294967304",
                                 "18446744073709551624",
                                 "123456789012345678901234567890"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        expect_usage_error(RUN(sizes[i]), "n must be an integer from 0 to 32");
        expect_usage_error(RUN("count", sizes[i]), sizes[i]);
    }
    expect_usage_error(RUN("abc"), "'abc' is neither a command nor a board size");
    expect_usage_error(RUN("count", "abc"), "not 'abc'");
}

Test(bad_input, ranges) {
    expect_usage_error(RUN("9..4"), "try 4..9");
    const char *const ranges[] = {"4..",   "..4",     "..",    "4...8",
                                  "4..33", "4..6..8", "-1..4", "4x..8"};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        expect_usage_error(RUN("count", ranges[i]), "a range must be A..B");
    expect_usage_error(RUN("verify", "4..30"), "from 0 to 29");
}

Test(bad_input, option_values) {
    expect_usage_error(RUN("8", "--threads", "0"), "--threads must be an integer from 1 to 4096");
    expect_usage_error(RUN("8", "-t", "-2"), "not '-2'");
    expect_usage_error(RUN("8", "-t4097"), "not '4097'");
    expect_usage_error(RUN("8", "--engine", "quick"),
                       "auto, split, bitboard, reference, scalar or bitmask, not 'quick'");
    expect_usage_error(RUN("8", "--isa=sse"), "not 'sse'");
}

Test(bad_input, unsupported_instruction_set) {
    const char *isa = nq_isa_available(NQ_ISA_NEON) ? "avx2" : "neon";
    expect_usage_error(RUN("8", "--isa", isa), "this CPU does not support");
    expect_usage_error(RUN("verify", "--isa", isa), "this CPU does not support");
}

Test(bad_input, usage) {
    expect_usage_error(RUN(nullptr), "nqueens --help");
    expect_usage_error(RUN("count"), "N");
    expect_usage_error(RUN("8", "9"), "unexpected argument '9'");
    expect_usage_error(RUN("8", "--fast"), "fast");
    expect_usage_error(RUN("8", "-z"), "z");
    expect_usage_error(RUN("8", "--threads"), "threads");
    expect_usage_error(RUN("8", "--json=yes"), "json");
    expect_usage_error(RUN("verify", "--check"), "verify does not accept --check");
}

Test(bad_input, control_characters_are_replaced_in_messages) {
    expect_usage_error(RUN("8\n\033[2J"), "'8??[2J'");
}
