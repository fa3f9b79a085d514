#include "nqueens.h"

#include <criterion/criterion.h>

Test(square, has_a_chess_name_only_on_the_board) {
    char name[NQ_SQUARE_SIZE];
    cr_expect_str_eq(nq_square_name(8, 7, 0, name), "a1");
    cr_expect_str_eq(nq_square_name(32, 0, 25, name), "z32");
    cr_expect_str_eq(nq_square_name(32, 0, 26, name), "aa32");
    cr_expect_null(nq_square_name(8, 8, 0, name));
    cr_expect_null(nq_square_name(8, 0, 8, name));
    cr_expect_null(nq_square_name(33, 0, 0, name));
}
