#include "core/uint128.h"

#include <criterion/criterion.h>
#include <string.h>

Test(uint128, formats_boundary_values) {
    char text[NQ_NUMBER_SIZE];
    cr_expect_str_eq(nq_format((nq_number){0, 0}, text), "0");
    cr_expect_str_eq(nq_format((nq_number){0, UINT64_MAX}, text), "18446744073709551615");
    cr_expect_str_eq(nq_format((nq_number){1, 0}, text), "18446744073709551616");
    cr_expect_str_eq(nq_format((nq_number){UINT64_MAX, UINT64_MAX}, text),
                     "340282366920938463463374607431768211455");
}

Test(uint128, formats_around_every_power_of_ten) {
    char text[NQ_NUMBER_SIZE];
    Uint128 power = 1;
    for (size_t zero_count = 1; zero_count <= 38; zero_count++) {
        power *= 10;
        nq_format(to_public_uint128(power), text);
        cr_expect(text[0] == '1' && strspn(text + 1, "0") == zero_count && !text[zero_count + 1],
                  "%s", text);
        nq_format(to_public_uint128(power - 1), text);
        cr_expect(strspn(text, "9") == zero_count && !text[zero_count], "%s", text);
    }
}
