#include "cli/run.h"

#include <criterion/criterion.h>

Test(recursion_command, prints_the_three_examples) {
    expect_output(RUN("recursion", "countdown", "5"), "n-->2\nn-->3\nn-->4\nn-->5\n");
    expect_output(RUN("recursion", "countdown-else", "5"), "n-->2\n");
    expect_output(RUN("recursion", "factorial", "5"), "120\n");
}

Test(recursion_command, indents_calls_and_returns) {
    expect_output(RUN("recursion", "countdown", "3", "--trace"),
                  "countdown(3)\n  countdown(2)\n    n-->2\n  return\n  n-->3\nreturn\n");
    expect_output(RUN("recursion", "factorial", "2", "--trace"),
                  "factorial(2)\n  factorial(1)\n  return 1\nreturn 2\n2\n");
}

Test(recursion_command, enforces_the_maximum_argument) {
    expect_output(RUN("recursion", "factorial", "0"), "1\n");
    expect_output(RUN("recursion", "factorial", "20"), "2432902008176640000\n");
    expect_error(RUN("recursion", "factorial", "21"), 2, "would overflow");
    expect_output(RUN("recursion", "countdown-else", "10000"), "n-->2\n");
    expect_error(RUN("recursion", "countdown", "10001"), 2, "the maximum is 10000");
    expect_error(RUN("recursion", "factorial", "-1"), 2, "'-1'");
    expect_error(RUN("recursion", "fibonacci", "5"), 2, "'fibonacci'");
}
