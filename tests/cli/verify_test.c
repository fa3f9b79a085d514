#include "cli/run.h"
#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

Test(verify_command, table) {
    expect_output(RUN("verify", "4..5", "--isa", "portable"),
                  "   reference   bitmask  bitboard     split\n"
                  " n  portable  portable  portable  portable\n"
                  " 4    passed    passed    passed    passed\n"
                  " 5    passed    passed    passed    passed\n"
                  "8 passed, 0 failed, 0 skipped\n");
}

Test(verify_command, skips_the_reference_on_a_large_board) {
    expect_output(RUN("verify", "14", "--isa", "portable", "--engine", "split"),
                  "   reference     split\n"
                  " n  portable  portable\n"
                  "14   skipped    passed\n"
                  "1 passed, 0 failed, 1 skipped\n");
}

Test(verify_command, has_a_column_for_each_instruction_set_of_this_cpu) {
    const ProcessResult result = RUN("verify", "0..9");
    cr_expect_eq(result.status, 0);
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
        cr_expect_eq(strstr(result.out, nq_isa_name(isa)) != nullptr, nq_isa_available(isa));
}

Test(slow_verify_command, with_no_range) {
    const ProcessResult result = RUN("verify");
    cr_expect_eq(result.status, 0);
    cr_expect(strstr(result.out, "\n13    passed") && strstr(result.out, "\n18   skipped") &&
                  strstr(result.out, " 0 failed"),
              "%s", result.out);
}
