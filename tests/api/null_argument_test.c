#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

static const nq_board board = {.n = 8};
static const char *const paths[] = {"tests/data/journals/complete.log", nullptr};
static nq_result result;
static nq_merged merged;

static bool accept_solution(const uint8_t * /*columns*/, uint32_t /*n*/, void * /*context*/) {
    return true;
}

static void expect_null_error(nq_status status, const char *name) {
    cr_expect(status == NQ_BAD_INPUT && strstr(result.message, name) == result.message &&
                  strstr(result.message, " is nullptr"),
              "%s: status %d: %s", name, status, result.message);
}

Test(null_argument, is_named_in_the_message) {
    expect_null_error(nq_count(nullptr, nullptr, &result), "board");
    expect_null_error(nq_count(nullptr, &(nq_options){.shards = 2}, &result), "board");
    expect_null_error(nq_estimate(8, 1, nullptr, nullptr, &result), "projection");
    expect_null_error(nq_list(nullptr, false, accept_solution, nullptr, &result), "board");
    expect_null_error(nq_list(&board, false, nullptr, nullptr, &result), "solution");
    expect_null_error(nq_count_classes(8, (nq_number){0, 92}, nullptr, nullptr, &result),
                      "classes");
    expect_null_error(nq_count_by_column(&board, nullptr, nullptr, &result), "counts");
    expect_null_error(nq_solve(nullptr, nullptr, (uint32_t[8]){}, &result), "board");
    expect_null_error(nq_solve(&board, nullptr, nullptr, &result), "columns");
    expect_null_error(nq_check_solution(nullptr, 8, &result), "columns");
    expect_null_error(nq_check_solutions(nullptr, NQ_COVERAGE_ANY, nullptr, &result), "next");
    expect_null_error(nq_bench(nullptr, 1, nullptr, &(nq_timing){}, 1, &result), "board");
    expect_null_error(nq_bench(&board, 1, nullptr, nullptr, 1, &result), "timings");
    expect_null_error(nq_merge(nullptr, 1, nullptr, &merged, &result), "paths");
    expect_null_error(nq_merge(paths, 2, nullptr, &merged, &result), "paths[1]");
    expect_null_error(nq_merge(paths, 1, nullptr, nullptr, &result), "merged");
    expect_null_error(nq_summarize(nullptr, 1, nullptr, &merged, &result), "paths");
    expect_null_error(nq_summarize(paths, 1, nullptr, nullptr, &result), "merged");
    expect_null_error(nq_audit(nullptr, 1, 0, 0, nullptr, &(nq_audited){}, &result), "paths");
    expect_null_error(nq_audit(paths, 2, 0, 0, nullptr, &(nq_audited){}, &result), "paths[1]");
    expect_null_error(nq_audit(paths, 1, 0, 0, nullptr, nullptr, &result), "audited");
}

Test(null_argument, a_null_result_is_bad_input) {
    cr_expect_eq(nq_count(&board, nullptr, nullptr), NQ_BAD_INPUT);
    cr_expect_eq(nq_count_even_rows(8, 0x93, nullptr, nullptr), NQ_BAD_INPUT);
    cr_expect_eq(nq_estimate(8, 1, nullptr, &(nq_projection){}, nullptr), NQ_BAD_INPUT);
    cr_expect_eq(nq_list(&board, false, accept_solution, nullptr, nullptr), NQ_BAD_INPUT);
    cr_expect_eq(nq_count_classes(8, (nq_number){0, 92}, nullptr, &(nq_classes){}, nullptr),
                 NQ_BAD_INPUT);
    cr_expect_eq(nq_merge(paths, 1, nullptr, &merged, nullptr), NQ_BAD_INPUT);
    cr_expect_eq(nq_audit(paths, 1, 0, 0, nullptr, &(nq_audited){}, nullptr), NQ_BAD_INPUT);
}

Test(null_argument, a_null_text_is_returned) {
    cr_expect_null(nq_format((nq_number){}, nullptr));
    cr_expect_null(nq_square_name(8, 0, 0, nullptr));
}
