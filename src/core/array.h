/* Typed growable arrays, aligned for any vector. A zeroed array is empty and owns no memory.
 * The macros evaluate `array` more than once, and their other arguments once. */
#ifndef NQ_CORE_ARRAY_H
#define NQ_CORE_ARRAY_H

#include "core/arithmetic.h"

#include <stdint.h>
#include <string.h>

constexpr size_t CACHE_LINE_BYTES = 64;

/* `count` is the number of items that grow_array preserves. An array that serves as a buffer of a
 * known size leaves it at 0. */
#define ARRAY(Type) \
    struct { \
        Type *items; \
        size_t count; \
        size_t capacity_bytes; \
    }

typedef ARRAY(uint8_t) U8Array;
typedef ARRAY(uint16_t) U16Array;
typedef ARRAY(uint32_t) U32Array;
typedef ARRAY(uint64_t) U64Array;

/* These three return false if the allocation fails. The array can then still be freed. */

/* Ensures room for `capacity` items, whose values are then indeterminate. */
#define reserve_array(array, capacity) \
    ensure_array_bytes(array, (capacity) * sizeof(typeof(*(array)->items)), 0)

/* Ensures room for `capacity` items, and preserves the first array->count. */
#define grow_array(array, capacity) \
    ensure_array_bytes(array, (capacity) * sizeof(typeof(*(array)->items)), \
                       (array)->count * sizeof(typeof(*(array)->items)))

#define append_item(array, ...) \
    append_bytes(array, (typeof (*(array)->items)[]){__VA_ARGS__}, sizeof(typeof(*(array)->items)))

/* Frees any ARRAY, and zeroes it. */
void free_array(void *array);

/* An upper bound on the capacity of an array that has never needed more than `byte_count`. */
static inline size_t get_max_array_bytes(size_t byte_count) {
    return byte_count + byte_count / 2 + CACHE_LINE_BYTES;
}

/* Bytes of arrays that the calling thread has allocated, minus those that it has freed. */
int64_t get_thread_array_bytes();

/* The implementation of the macros. Every ARRAY has the layout of UntypedArray. */
typedef ARRAY(void) UntypedArray;

bool reallocate_array(void *array, size_t byte_count, size_t preserved_bytes);

static inline bool ensure_array_bytes(void *array, size_t byte_count, size_t preserved_bytes) {
    UntypedArray untyped;
    memcpy(&untyped, array, sizeof untyped);
    return (untyped.items && byte_count <= untyped.capacity_bytes) ||
           reallocate_array(array, byte_count, preserved_bytes);
}

static inline bool append_bytes(void *array, const void *item, size_t item_size) {
    UntypedArray untyped;
    memcpy(&untyped, array, sizeof untyped);
    const size_t used_bytes = untyped.count * item_size;
    if (!ensure_array_bytes(array, used_bytes + item_size, used_bytes))
        return false;
    memcpy(&untyped, array, sizeof untyped);
    memcpy((char *)untyped.items + used_bytes, item, item_size);
    untyped.count++;
    memcpy(array, &untyped, sizeof untyped);
    return true;
}

#endif
