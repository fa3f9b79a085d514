/* The counts in tests/data/row_sets.csv come from a separate scalar program. */
#include "nqueens.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

constexpr size_t LINE_SIZE = 80;

static uint64_t count_row_set(uint32_t n, uint32_t row_mask, nq_options options) {
    nq_result result;
    cr_assert_eq(nq_count_even_rows(n, row_mask, &options, &result), NQ_OK, "%s", result.message);
    cr_assert_eq(result.engine, NQ_ENGINE_SPLIT);
    return result.count.low;
}

/* Returns the number of table entries with min_n <= n <= max_n. */
static size_t expect_table_counts(uint32_t min_n, uint32_t max_n, nq_options options) {
    FILE *table = fopen("tests/data/row_sets.csv", "r");
    cr_assert_not_null(table, "run the tests from the top of the source tree");
    char line[LINE_SIZE];
    cr_assert_not_null(fgets(line, sizeof line, table));
    size_t line_count = 0;
    while (fgets(line, sizeof line, table)) {
        char *cursor;
        const uint32_t n = (uint32_t)strtoul(line, &cursor, 10);
        const uint32_t row_mask = (uint32_t)strtoul(cursor + 1, &cursor, 16);
        if (n < min_n || n > max_n)
            continue;
        cr_expect_eq(count_row_set(n, row_mask, options), strtoull(cursor + 1, nullptr, 10),
                     "%s: %s", nq_isa_name(options.isa), line);
        line_count++;
    }
    fclose(table);
    return line_count;
}

Test(even_rows, match_the_table) {
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
        if (nq_isa_available(isa))
            cr_expect_eq(expect_table_counts(0, 22, (nq_options){.isa = isa, .threads = 1}), 27);
}

Test(even_rows, do_not_depend_on_the_tiles) {
    static const uint32_t thread_counts[] = {2, 3, 7, 64};
    for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++)
        cr_expect_eq(expect_table_counts(0, 21, (nq_options){.threads = thread_counts[i]}), 24);
}

Test(even_rows, add_up_to_the_total) {
    static const uint64_t totals[] = {1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680};
    for (uint32_t n = 0; n < sizeof totals / sizeof *totals; n++) {
        uint64_t sum = 0;
        for (uint32_t row_mask = 0; row_mask < 1U << n; row_mask++)
            sum += count_row_set(n, row_mask, (nq_options){.threads = 1});
        cr_expect_eq(sum, totals[n], "n = %u", n);
    }
}

Test(even_rows, of_the_widest_board_may_be_infeasible) {
    cr_expect_eq(count_row_set(NQ_MAX_N, UINT32_MAX, (nq_options){}), 0);
    cr_expect_eq(count_row_set(NQ_MAX_N, 0x80000000, (nq_options){}), 0);
}

Test(even_rows, reject_invalid_input) {
    nq_result result;
    cr_expect_eq(nq_count_even_rows(8, 0x100, nullptr, &result), NQ_BAD_INPUT);
    cr_expect_eq(nq_count_even_rows(8, 0x93, &(nq_options){.shards = 2}, &result), NQ_BAD_INPUT);
    cr_expect_eq(nq_count_even_rows(NQ_MAX_N + 1, 0, nullptr, &result), NQ_BAD_INPUT);
    cr_expect_eq(nq_count_even_rows(8, 0x93, &(nq_options){.engine = NQ_ENGINE_BITBOARD}, &result),
                 NQ_BAD_INPUT);
}

Test(slow_even_rows, match_the_table_on_every_instruction_set) {
    for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
        if (nq_isa_available(isa))
            cr_expect_eq(expect_table_counts(23, 25, (nq_options){.isa = isa}), 9);
}

Test(slow_even_rows, match_the_table_on_the_largest_boards) {
    cr_expect_eq(expect_table_counts(26, NQ_MAX_N, (nq_options){}), 6);
}
