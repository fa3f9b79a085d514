#include "cli/run.h"

#include <criterion/criterion.h>
#include <fnmatch.h>
#include <string.h>

static void expect_match(const char *text, const char *pattern) {
    cr_expect_eq(fnmatch(pattern, text, 0), 0, "expected %s, got %s", pattern, text);
}

Test(count_command, one_size) {
    expect_output(RUN("8"), "92\n");
    expect_output(RUN("count", "0"), "1\n");
    expect_output(RUN("count", "3"), "0\n");
    expect_output(RUN("-q", "-t", "3", "count", "--engine=Split", "--", "010"), "724\n");
}

Test(count_command, range) {
    expect_output(RUN("count", "0..6"), "0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n6 4\n");
    expect_output(RUN("8..8"), "8 92\n");
}

Test(count_command, json) {
    const ProcessResult result =
        RUN("8..9", "--json", "--engine", "split", "--isa", "portable", "-t3");
    cr_expect_eq(result.status, 0);
    expect_match(result.out,
                 "{\"n\": 8, \"count\": \"92\", \"engine\": \"split\", \"isa\": \"portable\", "
                 "\"threads\": 3, \"seconds\": [0-9]*.*[0-9], \"checks\": *}\n{\"n\": 9, "
                 "\"count\": \"352\", *}\n");
}

static void expect_json_suffix(ProcessResult result, const char *suffix) {
    const char *members = strstr(result.out, "\"checks\": ");
    cr_assert_not_null(members, "%s", result.out);
    cr_expect_str_eq(members + strlen("\"checks\": "), suffix);
}

Test(count_command, json_has_the_checks_and_the_constraints) {
    expect_json_suffix(RUN("8", "--json"),
                       "[\"published\", \"modulo_8\"], \"queens\": [], \"blocked\": []}\n");
    expect_json_suffix(
        RUN("8", "--json", "--check", "--queen", "d5", "--queen", "B4", "--block", "h8"),
        "[\"second_engine\"], \"queens\": [\"b4\", \"d5\"], \"blocked\": [\"h8\"]}\n");
    expect_json_suffix(RUN("8", "--json", "--check", "--queen", "a1", "--block", "a1"),
                       "[], \"queens\": [\"a1\"], \"blocked\": [\"a1\"]}\n");
    expect_json_suffix(
        RUN("8", "--json", "--check", "--even-rows", "093"),
        "[\"second_engine\"], \"queens\": [], \"blocked\": [], \"even_rows\": \"0x93\"}\n");
    expect_json_suffix(RUN("8", "--json", "--shard", "1/2"),
                       "[], \"queens\": [], \"blocked\": [], \"shard\": \"1/2\"}\n");
}

Test(count_command, the_last_value_of_a_repeated_setting_applies) {
    expect_match(
        RUN("8", "-t1", "--engine=bitboard", "-t3", "--engine=split", "--json", "--json").out,
        "*\"engine\": \"split\"*\"threads\": 3,*");
}

Test(count_command, time_goes_to_stderr) {
    const ProcessResult result =
        RUN("8", "--time", "--engine", "bitboard", "--isa", "portable", "-t1");
    cr_expect_str_eq(result.out, "92\n");
    expect_match(result.err, "nqueens: n = 8: [0-9]*.* s, bitboard, portable, 1 thread\n");
}

Test(count_command, reports_the_actual_thread_count) {
    expect_match(run_shell("OMP_THREAD_LIMIT=2 \"$NQUEENS\" 10 --threads 7 --json").out,
                 "*\"count\": \"724\"*\"threads\": 2,*");
    expect_match(run_shell("OMP_NUM_THREADS=3 \"$NQUEENS\" 10 --json").out, "*\"threads\": 3,*");
}

Test(count_command, check_uses_an_independent_engine) {
    const struct {
        const char *n, *engine, *out, *err;
    } cases[] = {
        {"8", "split", "92\n", "*: reference agrees with split\n"},
        {"8", "bitboard", "92\n", "*: reference agrees with bitboard\n"},
        {"8", "reference", "92\n", "*: bitboard agrees with reference\n"},
        {"14", "split", "365596\n", "*: bitboard agrees with split\n"},
        {"14", "bitboard", "365596\n", "*: split agrees with bitboard\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const ProcessResult result = RUN(cases[i].n, "--check", "--engine", cases[i].engine);
        cr_expect_eq(result.status, 0);
        cr_expect_str_eq(result.out, cases[i].out);
        expect_match(result.err, cases[i].err);
    }
}

Test(count_command, check_reports_no_agreement_if_no_engine_ran) {
    const ProcessResult result = RUN("8", "--queen", "a1", "--queen", "b2", "--check");
    cr_expect_str_eq(result.out, "0\n");
    cr_expect(strstr(result.err, "nothing to check") && !strstr(result.err, "agrees"));
}
