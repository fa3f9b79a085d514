/* Operations that all 32 lanes of a warp call together. */
#pragma once

#include "engines/split/cuda/kernel_arguments.h"

constexpr uint32_t ALL_LANES = UINT32_MAX;

__device__ inline uint32_t get_lane() { return threadIdx.x % WARP_SIZE; }

__device__ inline uint32_t get_warp() { return threadIdx.x / WARP_SIZE; }

__device__ inline uint32_t count_set_bits(uint32_t word) {
    return static_cast<uint32_t>(__popc(word));
}

/* The index of the highest set bit, for word != 0. */
__device__ inline uint32_t find_top_bit(uint32_t word) {
    return 31 - static_cast<uint32_t>(__clz(static_cast<int32_t>(word)));
}

/* Stores the `item` of each lane that has `is_kept` at items[count] and after, in the order of the
 * lanes. Returns the new count. `items` may be nullptr, to count only. */
template <class Item>
__device__ inline uint32_t append_if(bool is_kept, Item *items, uint32_t count, Item item) {
    const uint32_t kept_lanes = __ballot_sync(ALL_LANES, is_kept);
    if (is_kept && items)
        items[count + count_set_bits(kept_lanes & ((1U << get_lane()) - 1))] = item;
    return count + count_set_bits(kept_lanes);
}

/* Adds `amount` to `*counter` once for the warp, and returns its previous value to every lane. */
__device__ inline uint32_t reserve_range(uint32_t *counter, uint32_t amount) {
    return __shfl_sync(ALL_LANES, get_lane() == 0 ? atomicAdd(counter, amount) : 0, 0);
}

__device__ inline uint64_t sum_over_lanes(uint64_t value) {
    for (int32_t distance = WARP_SIZE / 2; distance; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

/* Returns the previous value. */
__device__ inline uint64_t add_atomically(uint64_t *sum, uint64_t value) {
    return atomicAdd(reinterpret_cast<unsigned long long *>(sum), value);
}

/* Adds the `value` of every lane to `*sum`. */
__device__ inline void accumulate_lanes(uint64_t *sum, uint64_t value) {
    value = sum_over_lanes(value);
    if (get_lane() == 0 && value)
        add_atomically(sum, value);
}
