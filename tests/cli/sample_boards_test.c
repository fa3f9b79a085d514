/* The boards under tests/data/boards, whose counts come from a separate scalar program. */
#include "cli/run.h"
#include "nqueens.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <string.h>

#define BOARD_DIRECTORY "tests/data/boards/"

Test(sample_boards, count_and_list_match_the_expected_counts, .timeout = 120) {
    FILE *table = fopen(BOARD_DIRECTORY "counts.csv", "r");
    cr_assert_not_null(table, "run the tests from the top of the source tree");
    char line[NAME_MAX];
    cr_assert_not_null(fgets(line, sizeof line, table));
    size_t board_count = 0;
    for (; fgets(line, sizeof line, table); board_count++) {
        const int name_length = (int)strcspn(line, ",");
        const char *count = line + name_length + 1;
        char path[sizeof BOARD_DIRECTORY + NAME_MAX];
        snprintf(path, sizeof path, BOARD_DIRECTORY "%.*s", name_length, line);
        expect_output(RUN("--board", path), count);
        for (nq_isa isa = NQ_ISA_AVX512; nq_isa_name(isa); isa++)
            if (nq_isa_available(isa))
                expect_output(
                    RUN("--board", path, "--engine", "bitboard", "--isa", nq_isa_name(isa)), count);
        char script[2 * sizeof path];
        snprintf(script, sizeof script, "\"$NQUEENS\" list --json --board %s | wc -l", path);
        if (strcmp(count, "0\n") == 0)
            expect_output_and_message(run_shell(script), count, "there is no solution");
        else
            expect_output(run_shell(script), count);
        cr_expect_eq(RUN("solve", "--board", path).status, strcmp(count, "0\n") == 0, "%s", path);
    }
    cr_expect_eq(board_count, 13);
    fclose(table);
}
