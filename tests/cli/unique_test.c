#include "cli/run.h"

#include <criterion/criterion.h>
#include <string.h>

Test(unique, counts_classes) {
    expect_output(RUN("count", "8", "--unique"), "12\n");
    expect_output(RUN("0..5", "--unique"), "0 1\n1 1\n2 0\n3 0\n4 1\n5 2\n");
}

Test(unique, json_has_all_four_numbers) {
    const ProcessResult result = RUN("12", "--unique", "--json", "--check");
    cr_expect_eq(result.status, 0);
    cr_expect(strstr(result.out,
                     "{\"n\": 12, \"count\": \"1787\", \"total\": \"14200\", \"unique\": \"1787\", "
                     "\"half_turn\": \"80\", \"quarter_turn\": \"8\", \"engine\": "));
}

Test(unique, rejects_a_constrained_board_before_counting, .timeout = 60) {
    expect_error(RUN("30", "--unique", "--block", "a1"), 2, "empty board");
    expect_error(RUN("8", "--unique", "--queen", "a1"), 2, "empty board");
}
