/* Each count resumes from 5 of 31 units, and a script changes its journal at the "resuming" note.
 */
#include "cli/run.h"
#include "journal/fixtures.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TestSuite(journal_recovery, .init = enter_temp_directory, .fini = remove_temp_directory,
          .timeout = 120);

#define WHOLE "fixtures/version-1.0.0/even.log"

constexpr uint32_t LINE_COUNT = 32;

static const char *pending_script;
static char last_note[NQ_MESSAGE_SIZE];

static void run_pending_script(const char *text, void * /*context*/) {
    if (pending_script)
        require_shell_success(pending_script);
    pending_script = nullptr;
    snprintf(last_note, sizeof last_note, "%s", text);
}

static nq_status count_with_script(const char *script, nq_result *result) {
    require_shell_success("rm -rf d; mkdir d; head -n 6 " WHOLE " > d/j");
    pending_script = script;
    const nq_options options = {.threads = 2, .note = run_pending_script, .journal = "d/j"};
    return nq_count(&(nq_board){.n = 12}, &options, result);
}

static void expect_saved_in(const char *script, const char *path) {
    nq_result result;
    cr_assert_eq(count_with_script(script, &result), NQ_OK, "%s: %s", script, result.message);
    cr_expect_eq(result.count.low, 14200);
    cr_expect(strstr(last_note, "deleted or replaced") && strstr(last_note, path), "%s", last_note);
    expect_output(RUN("merge", path), "14200\n");
    cr_expect_eq(count_file_lines(path), LINE_COUNT, "%s", script);
}

Test(journal_recovery, a_deleted_or_renamed_journal_is_created_again) {
    expect_saved_in("rm d/j", "d/j");
    expect_saved_in("mv d/j d/old", "d/j");
    cr_expect_eq(count_file_lines("d/old"), 6);
    /* The resumed records keep their times. */
    require_shell_success("head -n 6 d/j | cmp - d/old");
}

Test(journal_recovery, a_copy_of_the_journal_gets_its_missing_units) {
    expect_saved_in("head -n 3 d/j > copy; mv copy d/j", "d/j");
    expect_saved_in("truncate -s -30 d/j", "d/j");
}

Test(journal_recovery, any_other_file_is_not_modified) {
    const char *const scripts[] = {
        "echo 'my thesis' > other; cp other new; mv new d/j",
        "echo 'my thesis' > other; cp other d/j",
        "tr 0-9 a-j < d/j > other; cp other d/j",
        ": > other; cp other d/j",
        "cp fixtures/complete.log other; cp other d/j",
        "rm other; \"$NQUEENS\" 12 --shard 0/2 --journal other; cp other d/j",
        "cp forged other; cp other d/j",
    };
    forge_first_record(WHOLE, "forged", 8);
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        expect_saved_in(scripts[i], "d/j.recovered-1");
        require_shell_success("cmp other d/j");
    }
    expect_saved_in("rm d/j; mkdir d/j; echo x > d/j.recovered-1", "d/j.recovered-2");
    require_shell_success("echo x | cmp - d/j.recovered-1");
}

Test(journal_recovery, a_deleted_directory_is_replaced_by_the_temporary_one) {
    require_shell_success("mkdir temp");
    setenv("TMPDIR", "temp", true);
    expect_saved_in("rm -r d", "temp/j.recovered-1");
    nq_result result;
    cr_expect_eq(count_with_script("rm -r d temp", &result), NQ_IO_ERROR);
    cr_expect(strstr(result.message, "cannot be saved again"), "%s", result.message);
}

static void change_directory(const char * /*text*/, void * /*context*/) {
    cr_assert_eq(chdir("d"), 0);
}

Test(journal_recovery, a_change_of_the_working_directory_is_not_a_deletion) {
    require_shell_success("mkdir d; head -n 6 " WHOLE " > j");
    const nq_options options = {.note = change_directory, .journal = "j"};
    cr_assert_eq(nq_count(&(nq_board){.n = 12}, &options, &(nq_result){}), NQ_OK);
    cr_expect(count_file_lines("../j") == LINE_COUNT && access("j", F_OK) != 0);
}
