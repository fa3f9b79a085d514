/* --device, through the program. */
#include "cli/run.h"

#include <criterion/criterion.h>

#define IN_TEMPORARY_DIRECTORY "set -e; cd \"$(mktemp -d)\"; trap 'rm -r \"$PWD\"' EXIT; "

Test(device_option, counts_on_the_selected_gpus) {
    expect_matching_output(
        run_shell("EMULATOR_GPUS=3 \"$NQUEENS\" 8 --device cuda:0,2 -t 2 --json"),
        "*\"count\":*\"92\"*\"split\"*\"gpus\":*2,*\"gpu_name\"*");
    expect_matching_output(run_shell("EMULATOR_GPUS=2 \"$NQUEENS\" --version"),
                           "*\ncuda:0: *\ncuda:1: *");
}

Test(device_option, combines_with_the_other_options_of_count) {
    expect_output_and_message(RUN("7", "--device", "CUDA", "--unique", "--check"), "6\n",
                              "reference agrees with split");
    expect_output(RUN("8", "--device", "cuda", "--queen", "b4", "--queen", "d5"), "2\n");
    expect_output(RUN("4", "--device", "cuda", "--by-column"), "0 0\n1 1\n2 1\n3 0\n");
    expect_output(RUN("9", "--device", "cuda", "--even-rows", "0x1b1"),
                  RUN("9", "--even-rows", "0x1b1").out);
}

Test(device_option, a_journal_resumes_on_the_other_device) {
    expect_output(run_shell(IN_TEMPORARY_DIRECTORY
                            "\"$NQUEENS\" 9 --journal gpu --device cuda; "
                            "\"$NQUEENS\" 9 --journal cpu; "
                            "truncate -s -100 gpu cpu; "
                            "\"$NQUEENS\" 9 --journal gpu 2>/dev/null; "
                            "\"$NQUEENS\" 9 --journal cpu --device cuda 2>/dev/null"),
                  "352\n352\n352\n352\n");
}

Test(device_option, never_falls_back_to_the_cpu) {
    expect_error(run_shell("EMULATOR_GPUS=0 \"$NQUEENS\" 8 --device cuda"), 1, "");
    expect_error(RUN("8", "--device", "cuda", "--engine", "bitboard"), 2, "only split runs");
    expect_error(RUN("8", "--device", "cuda:0,"), 2, "GPU indexes from 0 to 63");
    expect_error(RUN("8", "--device", "cuda:64"), 2, "GPU indexes from 0 to 63");
}
