#include "cli/options/values.h"
#include "cli/run.h"

#include <criterion/criterion.h>

Test(memory_option, units_are_powers_of_1024) {
    cr_expect_eq(parse_byte_count("size", "1000"), 1000);
    cr_expect_eq(parse_byte_count("size", "1000B"), 1000);
    cr_expect_eq(parse_byte_count("size", "2k"), 2048);
    cr_expect_eq(parse_byte_count("size", "3MB"), 3U << 20);
    cr_expect_eq(parse_byte_count("size", "1.5Gi"), 3U << 29);
    cr_expect_eq(parse_byte_count("size", "2TiB"), UINT64_C(2) << 40);
}

Test(memory_option, rejects_an_invalid_size) {
    const char *const sizes[] = {"",    "0",   "0G",   "-1G",   "G",   "8X",        "8GG",
                                 "8 G", "1e9", "0x10", "1.2.3", "nan", "99999999T", nullptr};
    for (const char *const *size = sizes; *size; size++)
        expect_error(RUN("8", "--memory", *size), 2, "--memory must be");
}

Test(memory_option, refuses_work_that_does_not_fit) {
    expect_output(RUN("12", "--engine", "bitboard", "--memory", "1M"), "14200\n");
    expect_error(RUN("24", "--engine", "bitboard", "--memory", "100K"), 1,
                 "on 1 thread, but the memory limit leaves");
    expect_error(RUN("list", "24", "--memory", "100K"), 1, "the memory limit leaves 100 KiB");
}
