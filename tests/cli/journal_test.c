#include "cli/run.h"
#include "journal/fixtures.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

TestSuite(journal, .init = enter_temp_directory, .fini = remove_temp_directory, .timeout = 120);
TestSuite(slow_journal, .init = enter_temp_directory, .fini = remove_temp_directory,
          .timeout = 600);

#define NQ "\"$NQUEENS\" "

Test(journal, resumes_with_other_threads_and_kernels) {
    expect_output(RUN("13", "--journal", "whole"), "73712\n");
    require_shell_success("head -n 51 whole > j");
    expect_output_and_message(RUN("13", "--journal", "j", "-t3", "--isa", "portable"), "73712\n",
                              "resuming: 'j' has 50 of 185 units");
    cr_expect_eq(count_file_lines("j"), 186);
    expect_output(RUN("13", "--journal", "j", "--unique"), "9233\n");
    cr_expect_eq(count_file_lines("j"), 186);
}

Test(journal, the_header_selects_the_engine) {
    require_shell_success(NQ "12 --engine bitboard --journal whole && head -n 9 whole > j");
    expect_output_and_message(RUN("12", "--journal", "j", "--time"), "14200\n", "bitboard");
}

Test(journal, a_complete_journal_is_compared_with_the_known_count) {
    expect_output(RUN("12", "--journal", "j"), "14200\n");
    forge_first_record("j", "forged", 8);
    expect_error(RUN("12", "--journal", "forged"), 3, "counted 14208");
}

Test(journal, resumes_after_truncation_at_any_byte) {
    require_shell_success("size=$(wc -c < fixtures/complete.log); for i in $(seq 0 $size); do"
                          " head -c $i fixtures/complete.log > j;"
                          " [ \"$(" NQ "8 -t1 --journal j; " NQ
                          "merge j 2>&1)\" = '92\n92' ] || exit 1; done");
}

Test(journal, a_corrupt_record_is_reported_and_recomputed) {
    require_shell_success(NQ "12 --journal whole && sed '3s/ / 1/' whole > j");
    const ProcessResult merged = RUN("merge", "j");
    cr_expect(merged.status == 4 && strstr(merged.err, "1 of 31 units"), "%s", merged.err);
    expect_output_and_message(RUN("12", "--journal", "j"), "14200\n",
                              "j:3: ignoring a corrupt line");
    expect_output_and_message(RUN("merge", "j"), "14200\n", "j:3: ignoring a corrupt line");
}

Test(journal, trailing_zero_bytes_are_discarded) {
    require_shell_success("(head -n 3 fixtures/complete.log; head -c 5000 /dev/zero) > j");
    expect_output_and_message(RUN("8", "--journal", "j"), "92\n", "j:4: ignoring a truncated line");
    expect_output(RUN("merge", "j"), "92\n");
}

Test(journal, ignores_records_of_another_job) {
    require_shell_success(NQ
                          "9 --journal nine && (head -n 1 fixtures/complete.log; sed 1d nine) > j");
    expect_output_and_message(RUN("8", "--journal", "j"), "92\n",
                              "ignoring 24 corrupt lines in total");
}

Test(journal, accepts_a_byte_order_mark_and_any_line_ending) {
    require_shell_success(
        "(printf '\\357\\273\\277'; head -n 4 fixtures/complete.log; echo) | sed 's/$/\\r/' > j");
    expect_output_and_message(RUN("8", "--journal", "j"), "92\n", "has 3 of 6 units");
    expect_output(RUN("merge", "j"), "92\n");
    expect_output(run_shell("tr '\\n' '\\r' < fixtures/complete.log > j; " NQ "merge j"), "92\n");
}

static void expect_rejected_and_unmodified(const char *script, const char *const *arguments,
                                           const char *cause) {
    require_shell_success(script);
    require_shell_success("cp j before");
    expect_error(wait_for_process(start_program("", arguments)), 2, cause);
    require_shell_success("cmp j before");
}

Test(journal, rejects_a_mismatched_or_invalid_header) {
    const char *const truncate_script = "head -c 100 fixtures/complete.log > j";
    const char *const *const matching_arguments = ARGUMENTS("8", "--journal", "j");
    expect_rejected_and_unmodified(truncate_script, ARGUMENTS("9", "--journal", "j"),
                                   "another job's journal (n = 8, split");
    expect_rejected_and_unmodified(
        truncate_script, ARGUMENTS("8", "--journal", "j", "--block", "a1"), "another job");
    expect_rejected_and_unmodified(
        truncate_script, ARGUMENTS("8", "--journal", "j", "--engine", "bitboard"), "another job");
    expect_rejected_and_unmodified(truncate_script,
                                   ARGUMENTS("8", "--journal", "j", "--shard", "1/2"), "shard 0/1");
    expect_rejected_and_unmodified("sed 's/journal 1/journal 2/' fixtures/complete.log > j",
                                   matching_arguments, "format 2");
    expect_rejected_and_unmodified("sed 's/n=8/n=9/' fixtures/complete.log > j", matching_arguments,
                                   "j:1: the header is");
    expect_rejected_and_unmodified("echo 'nqueens journal 1' > j", matching_arguments,
                                   "j:1: the header is corrupt");
    expect_rejected_and_unmodified("rm j; " NQ "8 --block a1 --engine split --journal j",
                                   ARGUMENTS("8", "--journal", "j", "--block", "b1"),
                                   "constrained with a1 excluded");
    expect_rejected_and_unmodified("printf 'my thesis' > j", matching_arguments, "not a journal");
    expect_rejected_and_unmodified("head -c 9999 /dev/zero > j", matching_arguments,
                                   "not a journal");
}

Test(journal, rejects_a_locked_journal) {
    FILE *locked_file = fopen("j", "we");
    cr_assert(locked_file && flock(fileno(locked_file), LOCK_EX) == 0);
    expect_rejected_and_unmodified("true", ARGUMENTS("8", "--journal", "j"),
                                   "another process is writing 'j'");
    fclose(locked_file);
}

Test(journal, waits_briefly_for_the_lock) {
    const char *script = "exec 9>j; flock 9; sleep 0.2 & exec 9>&-; " NQ "8 --journal j";
    expect_output(run_shell(script), "92\n");
}

Test(journal, invalid_arguments_create_no_file) {
    expect_error(RUN("4..8", "--journal", "j"), 2, "not a range");
    expect_error(RUN("8", "--journal", "j", "--engine", "reference"), 2, "reference");
    expect_error(RUN("8", "--journal", "j", "--shard", "0/2", "--unique"), 2, "merge");
    expect_error(RUN("8", "--journal", "j", "--shard", "0/2", "--check"), 2, "audit");
    const char *const shards[] = {"2/2", "1", "1/0", "-1/2", "0/65537", "1/2x", "/2", "", nullptr};
    for (const char *const *shard = shards; *shard; shard++)
        expect_error(RUN("8", "--journal", "j", "--shard", *shard), 2, "--shard must be I/M");
    cr_expect_neq(access("j", F_OK), 0);
    expect_error(RUN("8", "--journal", "-"), 2, "must be a file name");
    expect_error(RUN("8", "--journal", ""), 2, "must be a file name");
    expect_error(RUN("8", "--journal", "no/such/j"), 1, "cannot open 'no/such/j'");
    expect_error(RUN("8", "--journal", "/dev/null"), 2, "not a regular file");
}

/* The file size limit allows the 1 KiB file that clang's OpenMP runtime creates. */
Test(journal, a_write_error_stops_the_count_and_preserves_records) {
    expect_error(run_shell("ulimit -f 3; " NQ "23 --journal long"), 1,
                 "cannot write journal 'long'");
    expect_error(run_shell("ulimit -f 3; " NQ "13 --journal j"), 1, "cannot write journal 'j'");
    expect_output_and_message(RUN("13", "--journal", "j"), "73712\n", "resuming");
    expect_output(RUN("merge", "j"), "73712\n");
}

Test(journal, receives_no_output_if_a_standard_descriptor_is_closed) {
    const char *const redirections[] = {"2>&-", ">&-", ">&- 2>&-", "<&- >&- 2>&-"};
    for (size_t i = 0; i < sizeof redirections / sizeof *redirections; i++) {
        char script[128];
        snprintf(script, sizeof script,
                 "head -n 3 fixtures/complete.log > j; " NQ "8 --journal j %s", redirections[i]);
        const bool is_stdout_closed = i > 0;
        cr_expect_eq(run_shell(script).status, is_stdout_closed, "%s", script);
        expect_output(RUN("merge", "j"), "92\n");
    }
}

Test(journal, rejects_a_repeated_journal_or_shard) {
    expect_error(RUN("8", "--journal", "j", "--journal", "k"), 2,
                 "--journal may be specified only once");
    expect_error(RUN("8", "--journal", "j", "--shard", "0/2", "--shard=1/2"), 2,
                 "--shard may be specified only once");
    cr_expect(access("j", F_OK) != 0 && access("k", F_OK) != 0);
}

Test(journal, is_written_for_an_infeasible_board) {
    expect_output_and_message(RUN("32", "--queen", "a1", "--queen", "b2", "--journal", "j"), "0\n",
                              "attack");
    expect_output_and_message(RUN("merge", "j"), "0\n", "no published total");
}

/* Starts the program, and sends `signal_number` once the journal "j" has two more lines. */
static ProcessResult signal_after_new_records(int signal_number, const char *const *arguments) {
    const uint32_t line_count = count_file_lines("j");
    const Process process = start_program("", arguments);
    while (count_file_lines("j") < line_count + 2)
        usleep(1000);
    kill(process.pid, signal_number);
    return wait_for_process(process);
}

Test(journal, a_signal_flushes_records_and_prints_a_resume_hint) {
    const char *const *const arguments = ARGUMENTS("24", "--journal", "j");
    expect_error(signal_after_new_records(SIGINT, arguments), -SIGINT,
                 "run the same command to resume");
    const ProcessResult second = signal_after_new_records(SIGTERM, arguments);
    char expected[64];
    snprintf(expected, sizeof expected, "interrupted; 'j' has %u of", count_file_lines("j") - 1);
    cr_expect(second.status == -SIGTERM && strstr(second.err, expected), "%s", second.err);
}

static ProcessResult interrupt_after_script(const char *script, const char *saved_path) {
    const Process process = start_program("", ARGUMENTS("22", "--journal", "j"));
    while (count_file_lines("j") < 3)
        usleep(1000);
    const uint32_t line_count = count_file_lines("j");
    require_shell_success(script);
    while (count_file_lines(saved_path) <= line_count)
        usleep(1000);
    kill(process.pid, SIGINT);
    const ProcessResult result = wait_for_process(process);
    char expected[64];
    snprintf(expected, sizeof expected, "interrupted; '%s' has %u of", saved_path,
             count_file_lines(saved_path) - 1);
    cr_expect(strstr(result.err, "deleted or replaced") && strstr(result.err, expected), "%s",
              result.err);
    return result;
}

Test(journal, the_resume_hint_is_true_after_a_deletion_or_replacement) {
    cr_expect(strstr(interrupt_after_script("rm j", "j").err, "run the same command"));
    unlink("j");
    cr_expect(strstr(interrupt_after_script("echo text > k; mv k j", "j.recovered-1").err,
                     "name that file as the journal"));
}

Test(slow_journal, resumes_after_sigkill) {
    const char *const *const arguments = ARGUMENTS("20", "--journal", "j", "-t1");
    for (int kill_count = 0; kill_count < 4; kill_count++)
        cr_expect_eq(signal_after_new_records(SIGKILL, arguments).status, -SIGKILL);
    expect_output_and_message(RUN("20", "--journal", "j"), "39029188884\n", "resuming");
}

Test(journal, a_shard_count_is_reported_as_partial) {
    const ProcessResult result = RUN("8", "--shard", "1/2", "--json");
    cr_expect(strstr(result.out, "\"shard\": \"1/2\"}") && strstr(result.err, "partial"));
    expect_output(RUN("8", "--shard", "0/1"), "92\n");
}

/* A failure means that existing journals can no longer be resumed. Never regenerate the fixtures.
 */
Test(journal, version_1_still_has_the_same_units_values_and_shards) {
    require_shell_success(
        "check_fixture() { name=fixtures/$1.log; shift; rm -f j; " NQ "\"$@\" --journal j &&"
        " [ \"$(head -n 1 j)\" = \"$(head -n 1 $name)\" ] &&"
        " [ \"$(cut -d' ' -f1,2 j | sort)\" = \"$(cut -d' ' -f1,2 $name | sort)\" ] &&"
        " " NQ "audit $name; };"
        "check_fixture split-even 14 --shard 1/3 && check_fixture split-odd 11 --shard 2/3 &&"
        "check_fixture split-queen 10 --queen c4 --engine split --shard 0/2 &&"
        "check_fixture bitboard 11 --engine bitboard --shard 1/2");
}

static void expect_compatible_journal(const char *name, const char *arguments, const char *count) {
    char script[512];
    snprintf(script, sizeof script,
             "set -e; old=fixtures/version-1.0.0/%s.log; " NQ "merge $old 2> notes;"
             " " NQ "audit $old --sample 999 > /dev/null; head -n 6 $old > j;"
             " " NQ "%s --journal j 2> notes; grep -q resuming notes; " NQ "merge j $old 2> notes",
             name, arguments);
    char expected[64];
    snprintf(expected, sizeof expected, "%s\n%s\n%s\n", count, count, count);
    expect_output(run_shell(script), expected);
}

Test(journal, journals_of_version_1_0_0_merge_audit_and_resume) {
    expect_compatible_journal("even", "12", "14200");
    expect_compatible_journal("odd", "9", "352");
    expect_compatible_journal("constrained", "10 --queen c4 --block a1", "52");
    expect_compatible_journal("bitboard", "10 --engine bitboard", "724");
}
