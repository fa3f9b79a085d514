#include "core/array.h"

#include <stdlib.h>

static thread_local int64_t thread_array_bytes;

int64_t get_thread_array_bytes() { return thread_array_bytes; }

static void replace_items(void *array, void *items, size_t capacity_bytes, size_t preserved_bytes) {
    UntypedArray untyped;
    memcpy(&untyped, array, sizeof untyped);
    if (preserved_bytes)
        memcpy(items, untyped.items, preserved_bytes);
    free(untyped.items);
    thread_array_bytes += (int64_t)capacity_bytes - (int64_t)untyped.capacity_bytes;
    untyped = (UntypedArray){items, preserved_bytes ? untyped.count : 0, capacity_bytes};
    memcpy(array, &untyped, sizeof untyped);
}

void free_array(void *array) { replace_items(array, nullptr, 0, 0); }

bool reallocate_array(void *array, size_t byte_count, size_t preserved_bytes) {
    /* Freeing first lowers the peak. A buffer grows less than an array that is being filled. */
    if (!preserved_bytes)
        free_array(array);
    const size_t spare_bytes = byte_count / (preserved_bytes ? 2 : 4) + 1;
    const size_t capacity_bytes = round_up(byte_count + spare_bytes, CACHE_LINE_BYTES);
    void *items = aligned_alloc(CACHE_LINE_BYTES, capacity_bytes);
    if (items)
        replace_items(array, items, capacity_bytes, preserved_bytes);
    return items != nullptr;
}
