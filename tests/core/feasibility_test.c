#include "nqueens.h"

#include <criterion/criterion.h>

Test(feasibility, an_infeasible_board_counts_zero_with_the_reason) {
    const struct {
        nq_board board;
        const char *reason;
    } cases[] = {
        {{.n = 32, .queens = {1 | 1U << 31}}, "the queens on a32 and af32 attack each other"},
        {{.n = 32, .queens = {4, [31] = 4}}, "the queens on c32 and c1 attack each other"},
        {{.n = 30, .queens = {8, 0, 2}}, "the queens on d30 and b28 attack each other"},
        {{.n = 30, .queens = {2}, .blocked = {2}}, "the queen on b30 stands on a blocked square"},
        {{.n = 32, .blocked = {[31] = UINT32_MAX}},
         "every square of the row from a1 to af1 is blocked"},
        {{.n = 4, .blocked = {4, 4, 4, 4}}, "every square of the column from c1 to c4 is blocked"},
        {{.n = 4, .queens = {1, 4}},
         "every square of the row from a2 to d2 is blocked or attacked"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        nq_result result;
        cr_assert_eq(nq_count(&cases[i].board, nullptr, &result), NQ_OK);
        cr_expect_eq(result.count.high | result.count.low, 0);
        cr_expect_str_eq(result.message, cases[i].reason);
        cr_expect(result.engine != NQ_ENGINE_AUTO && result.isa != NQ_ISA_AUTO);
        cr_expect_eq(result.threads, 1);
    }
}

Test(feasibility, a_complete_solution_is_feasible) {
    nq_result result;
    cr_assert_eq(nq_count(&(nq_board){.n = 4, .queens = {2, 8, 1, 4}}, nullptr, &result), NQ_OK);
    cr_expect_eq(result.count.low, 1);
    cr_expect_str_empty(result.message);
}
