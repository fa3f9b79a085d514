#include "core/array.h"

#include <criterion/criterion.h>

Test(array, append_preserves_items_across_reallocations) {
    U32Array array = {};
    uint32_t next_value = 0;
    while (next_value < 10000)
        cr_assert(append_item(&array, next_value++));
    cr_assert_eq(array.count, 10000);
    for (uint32_t i = 0; i < array.count; i++)
        cr_assert_eq(array.items[i], i);
    free_array(&array);
    cr_expect(!array.items && !array.count && !array.capacity_bytes);
}

Test(array, reserve_allocates_aligned_items_even_for_capacity_0) {
    const size_t capacities[] = {0, 1, 9, 1000};
    U64Array array = {};
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++) {
        cr_assert(reserve_array(&array, capacities[i]));
        cr_expect(array.items && (uintptr_t)array.items % CACHE_LINE_BYTES == 0);
        cr_expect_geq(array.capacity_bytes, capacities[i] * sizeof *array.items);
    }
    free_array(&array);
}

Test(array, a_sufficient_capacity_is_reused) {
    U16Array array = {};
    cr_assert(reserve_array(&array, 1000));
    const U16Array original = array;
    cr_assert(reserve_array(&array, 10) && grow_array(&array, 1000));
    cr_expect(array.items == original.items && array.capacity_bytes == original.capacity_bytes);
    free_array(&array);
}

Test(array, the_thread_byte_count_follows_the_capacity) {
    const int64_t initial_bytes = get_thread_array_bytes();
    U8Array array = {};
    cr_assert(append_item(&array, 7) && grow_array(&array, 5000));
    cr_expect_eq(get_thread_array_bytes() - initial_bytes, (int64_t)array.capacity_bytes);
    free_array(&array);
    cr_expect_eq(get_thread_array_bytes(), initial_bytes);
}
