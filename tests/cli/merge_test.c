/* The commands that read journals: status, merge and audit. */
#include "cli/run.h"
#include "journal/fixtures.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <string.h>

#define NQ "\"$NQUEENS\" "

static void create_shard_journals() {
    enter_temp_directory();
    const char *script = "for i in 0 1 2 3 4 5; do " NQ "13 --shard $i/6 --journal s$i; done";
    cr_assert_eq(run_shell(script).status, 0);
}

TestSuite(status, .init = create_shard_journals, .fini = remove_temp_directory);
TestSuite(merge, .init = create_shard_journals, .fini = remove_temp_directory);
TestSuite(audit, .init = create_shard_journals, .fini = remove_temp_directory);

Test(status, describes_complete_and_partial_jobs) {
    expect_matching_output(run_shell(NQ "status s?"), "job        n = 13, split\n"
                                                      "units      185 of 185 done\n"
                                                      "work       100.0% done\n"
                                                      "core time  * s so far\n"
                                                      "shards     6; incomplete: none\n");
    expect_matching_output(run_shell("sed -i 2d s2; " NQ "status s1 s2 s5"),
                           "*units      9? of 185 done\n"
                           "work       ??.?% done\n"
                           "core time  * s so far, about * s left\n"
                           "shards     6; incomplete: 0,2-4\n");
    expect_matching_output(
        RUN("status", "s1", "s5", "--json"),
        "{\"n\": 13, \"engine\": \"split\", \"units\": 185, \"core_seconds\": *, "
        "\"units_done\": 6?, \"fraction\": 0.*, \"core_seconds_left\": [0-9]*, "
        "\"shards\": 6, \"incomplete_shards\": \\[0, 2, 3, 4]}\n");
}

Test(status, accepts_a_journal_that_is_being_written) {
    expect_matching_output(run_shell("head -c -4 s0 >j; " NQ "status j s[1-5]"),
                           "*184 of 185 done*incomplete: 0\n");
    expect_matching_output(
        run_shell("head -n 1 s0 >j; " NQ "status j --json"),
        "*\"units_done\": 0, \"fraction\": 0.000000, \"core_seconds_left\": null*");
    expect_matching_output(run_shell(": >j; " NQ "status j"), "job        not started*");
    expect_matching_output(RUN("status", "j", "--json"), "{\"n\": null, \"units\": null, *}\n");
}

Test(status, rejects_other_jobs_and_invalid_files) {
    expect_error(RUN("status", "s0", "fixtures/complete.log"), 2, "another job (n = 8");
    expect_error(RUN("status", "/dev/zero"), 2, "not a journal");
    expect_error(RUN("status", "absent"), 1, "cannot open 'absent'");
    expect_error(RUN("status"), 2, "too few arguments");
}

Test(merge, json_describes_missing_work) {
    const ProcessResult result = RUN("merge", "s1", "s5", "--json");
    cr_expect(result.status == 4 && strstr(result.err, "run these: 0,2-4\n"), "%s", result.err);
    cr_expect_str_eq(result.out, RUN("status", "s1", "s5", "--json").out);
}

Test(merge, sums_shards) {
    expect_output(run_shell(NQ "merge s?"), "73712\n");
    expect_output(run_shell(NQ "merge s? --unique"), "9233\n");
    expect_output(run_shell("cat s? | " NQ "merge /dev/stdin"), "73712\n");
    const ProcessResult json = run_shell(NQ "merge s? --json");
    cr_expect(strstr(json.out, "{\"n\": 13, \"count\": \"73712\", \"engine\": \"split\"") &&
                  strstr(json.out, "\"units\": 185, \"core_seconds\": ") &&
                  !strstr(json.out, "isa") && !strstr(json.out, "threads"),
              "%s", json.out);
}

Test(merge, accepts_duplicates_and_mixed_shard_counts) {
    expect_output(run_shell(NQ "13 --journal whole > /dev/null; " NQ "merge s1 whole s1 s4"),
                  "73712\n");
}

Test(merge, lists_the_incomplete_shards) {
    expect_error(run_shell("sed -i 2d s2; " NQ "merge s1 s2 s5"), 4,
                 "of 6 shards, run these: 0,2-4\n");
    expect_error(run_shell("head -n 3 fixtures/complete.log > j; " NQ "merge j"), 4,
                 "4 of 6 units; resume");
    const ProcessResult empty = run_shell(": > s3; " NQ "merge s?");
    cr_expect(empty.status == 4 && strstr(empty.err, "run these: 2-3\n"), "%s", empty.err);
    cr_expect_eq(RUN("merge", "s3").status, 4);
}

Test(merge, rejects_other_jobs_and_invalid_files) {
    expect_error(RUN("merge", "s0", "fixtures/complete.log"), 2, "another job (n = 8");
    expect_error(RUN("merge", "fixtures/split-odd.log", "fixtures/bitboard.log"), 2, "another job");
    expect_error(run_shell("cat s0 fixtures/complete.log > j; " NQ "merge j"), 2, "another job");
    expect_error(RUN("merge", "/dev/zero"), 2, "not a journal");
    expect_error(RUN("merge", "absent"), 1, "cannot open 'absent'");
    expect_error(RUN("merge", "."), 1, "cannot read '.'");
    expect_error(RUN("merge"), 2, "too few arguments");
}

Test(merge, names_a_square_in_which_two_boards_differ) {
    require_shell_success(NQ "8 --block a1 --journal a && " NQ "8 --block b1 --journal b");
    expect_error(RUN("merge", "a", "b"), 2,
                 "(n = 8, constrained with a1 allowed, bitboard) than the journals before it "
                 "(n = 8, constrained with a1 excluded, bitboard)");
}

Test(merge, json_has_the_checks_and_the_excluded_squares) {
    cr_expect(strstr(run_shell(NQ "merge s? --json").out,
                     "\"checks\": [\"published\", \"modulo_8\"], \"queens\": [], \"blocked\": []"));
    cr_expect(strstr(run_shell(NQ "8 --block a1 --journal j; " NQ "merge j --json").out,
                     "\"checks\": [], \"queens\": [], \"blocked\": [\"a1\"]"));
}

Test(merge, a_conflict_or_a_wrong_total_is_a_failed_check) {
    forge_first_record("s0", "forged", 1);
    expect_error(run_shell(NQ "merge s? forged"), 3, "forged:2: conflict");
    expect_error(run_shell(NQ "merge s[1-5] forged"), 3, "counted 73713, but 73712 is published");
}

Test(merge, a_constrained_board_has_no_unique_count) {
    cr_assert_eq(RUN("8", "--queen", "b4", "--queen", "d5", "--journal", "j").status, 0);
    expect_output_and_message(RUN("merge", "j"), "2\n", "no published total to compare with");
    expect_error(RUN("merge", "j", "--unique"), 2, "--unique requires an empty board");
}

Test(audit, checks_a_sample_or_all) {
    expect_output(run_shell(NQ "audit s? --sample 7 --seed 5"),
                  "n = 13: checked 7 of 185 units (seed 5), and all agree\n");
    const ProcessResult json = run_shell(NQ "audit s? --sample 999 --json");
    cr_expect(strstr(json.out, "\"checked\": 185, \"units\": 185"), "%s", json.out);
    expect_error(RUN("audit", "s0", "--sample", "0"), 2, "--sample must be");
}

Test(audit, fails_on_a_journal_without_records) {
    expect_error(run_shell("head -n 1 s0 >bare && " NQ "audit bare"), 4,
                 "no journal has any records");
}

Test(audit, finds_a_wrong_value_with_a_valid_checksum) {
    char cause[64];
    snprintf(cause, sizeof cause, "unit %" PRIu64 " is", forge_first_record("s2", "forged", 8));
    const ProcessResult result = RUN("audit", "s1", "forged", "--sample", "999", "--seed", "1");
    cr_expect(result.status == 3 && !*result.out && strstr(result.err, cause) &&
                  strstr(result.err, "differs in 1 of"),
              "%s", result.err);
}
