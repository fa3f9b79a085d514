#include "cli/run.h"
#include "nqueens.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int call_real_fsync(int descriptor) __asm__("__real_fsync");
int record_fsync(int descriptor) __asm__("__wrap_fsync");

TestSuite(journal_file, .init = enter_temp_directory, .fini = remove_temp_directory);

constexpr uid_t UNPRIVILEGED_USER = 65534;

static struct stat last_synced;

int record_fsync(int descriptor) {
    fstat(descriptor, &last_synced);
    return call_real_fsync(descriptor);
}

static nq_status count_with_journal(const char *path, nq_result *result) {
    return nq_count(&(nq_board){.n = 8}, &(nq_options){.threads = 1, .journal = path}, result);
}

static void expect_synced_directory(const char *path, const char *directory) {
    struct stat expected;
    cr_assert(count_with_journal(path, &(nq_result){}) == NQ_OK && stat(directory, &expected) == 0);
    cr_expect_eq(last_synced.st_ino, expected.st_ino, "%s", path);
}

Test(journal_file, the_directory_of_a_new_journal_is_synced) {
    cr_assert_eq(mkdir("d", S_IRWXU), 0);
    expect_synced_directory("j", ".");
    expect_synced_directory("d/j", "d");
}

/* The superuser may write any file. */
static nq_status count_without_privileges(const char *path, nq_result *result) {
    const uid_t user = geteuid();
    if (user == 0 && seteuid(UNPRIVILEGED_USER) != 0)
        cr_skip_test("this user namespace has no unprivileged user");
    const nq_status status = count_with_journal(path, result);
    cr_assert_eq(seteuid(user), 0);
    return status;
}

Test(journal_file, a_read_only_journal_is_accepted_only_if_complete) {
    const char *script = "cp fixtures/complete.log complete; head -n 3 complete > partial;"
                         " : > empty; chmod 444 complete partial empty; chmod 755 .";
    require_shell_success(script);
    nq_result result;
    cr_expect_eq(count_without_privileges("complete", &result), NQ_OK, "%s", result.message);
    cr_expect_eq(result.count.low, 92);
    cr_expect_eq(count_without_privileges("partial", &result), NQ_IO_ERROR);
    cr_expect(strstr(result.message, "incomplete, and cannot be written: Permission denied"), "%s",
              result.message);
    cr_expect_eq(count_without_privileges("empty", &result), NQ_IO_ERROR);
}
