#include "cli/run.h"

#include <criterion/criterion.h>
#include <sched.h>

Test(estimate_command, counts_a_small_board) {
    expect_matching_output(RUN("estimate", "12", "-t1", "--isa", "portable"),
                           "count   14200, exact\n"
                           "time    * s, measured, on 1 thread with portable\n"
                           "memory  about 1 MiB\n");
    expect_matching_output(RUN("estimate", "8", "--json"),
                           "{\"n\": 8, \"exact\": true, \"rough\": false, \"count\": \"92\", "
                           "\"count_error\": \"0\", *}\n");
}

Test(estimate_command, projects_a_large_board) {
    expect_matching_output(RUN("estimate", "22", "--seconds", "0.3", "-t2"),
                           "count   ?.???e+1? +/- *%\n"
                           "time    * +/- *%, on 2 threads* with *\n"
                           "memory  about * MiB\n"
                           "work    * core hours\n"
                           "shards  [1-9]* of about *, on [12] core* each\n");
    expect_matching_output(
        RUN("estimate", "22", "--seconds", "0.3", "--json"),
        "{\"n\": 22, \"exact\": false, \"rough\": *, \"count\": \"[1-9]*\", "
        "\"count_error\": \"[1-9]*\", \"projected_seconds\": [1-9]*, "
        "\"projected_seconds_error\": *, \"bytes\": [1-9]*, \"samples\": [1-9]*, "
        "\"engine\": \"split\", \"isa\": \"*\", \"threads\": *, \"seconds\": *, "
        "\"cores\": [1-9]*, \"core_hours\": *.*, \"core_hours_error\": *, \"shards\": [1-9]*}\n");
}

Test(estimate_command, names_the_cores_that_the_threads_share) {
    cpu_set_t mask = {};
    CPU_SET((size_t)sched_getcpu(), &mask);
    cr_assert_eq(sched_setaffinity(0, sizeof mask, &mask), 0);
    expect_matching_output(RUN("estimate", "22", "--seconds", "0.3", "-t64"),
                           "*on 64 threads sharing 1 core with *on 1 core each\n");
    expect_matching_output(RUN("estimate", "12", "-t64"), "*on 64 threads sharing 1 core with *");
}

Test(estimate_command, rejects_invalid_input) {
    static const char *const durations[] = {"", "0", "-1", "5s", "nan", "inf", "86401"};
    for (size_t i = 0; i < sizeof durations / sizeof *durations; i++)
        expect_error(RUN("estimate", "20", "--seconds", durations[i]), 2, "--seconds");
    expect_error(RUN("estimate"), 2, "too few");
    expect_error(RUN("estimate", "33"), 2, "0 to 32");
    expect_error(RUN("estimate", "20", "--queen", "a1"), 2, "--queen");
}
