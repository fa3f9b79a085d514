/* OpenMP reads its variables at start-up, so these tests run the program. */
#include "cli/run.h"

#include <criterion/criterion.h>
#include <sched.h>
#include <signal.h>

TestSuite(affinity, .timeout = 60);

constexpr size_t SCRIPT_SIZE = 128;

/* The mask of the initial thread, once the program has been counting for a while. */
static cpu_set_t get_program_affinity(const char *variable, const char *arguments) {
    char script[SCRIPT_SIZE];
    snprintf(script, sizeof script, "%s exec \"$NQUEENS\" %s > /dev/null", variable, arguments);
    const Process process = start_shell(script);
    wait_for_cpu_time(process.pid, 0.3);
    cpu_set_t mask;
    cr_assert_eq(sched_getaffinity(process.pid, sizeof mask, &mask), 0);
    kill(process.pid, SIGKILL);
    wait_for_process(process);
    return mask;
}

Test(affinity, only_a_count_on_several_threads_is_bound) {
    cpu_set_t own_mask;
    cr_assert_eq(sched_getaffinity(0, sizeof own_mask, &own_mask), 0);
    if (CPU_COUNT(&own_mask) < 2)
        cr_skip_test("binding needs two CPUs to be visible");
    cpu_set_t mask = get_program_affinity("OMP_PROC_BIND=true", "24 -t1");
    cr_expect(CPU_EQUAL(&mask, &own_mask));
    mask = get_program_affinity("OMP_PLACES=threads", "list 20 -t1");
    cr_expect(CPU_EQUAL(&mask, &own_mask));
    mask = get_program_affinity("OMP_PLACES=threads", "24 -t2");
    cr_expect_eq(CPU_COUNT(&mask), 1);
}
