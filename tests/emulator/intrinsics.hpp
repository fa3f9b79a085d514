/* The keywords and intrinsics of CUDA that the kernels use, as the CUDA C++ Programming Guide and
 * the CUDA Math API define them. A fiber is never preempted, so plain operations are atomic. */
#pragma once

#include "threads.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <type_traits>
#include <utility>

#define __device__
#define __global__
#define __shared__ static thread_local
#define __launch_bounds__(...)

/* UBSan checks the alignment that a GPU requires of a vector load. */
struct alignas(16) uint4 {
    uint32_t x, y, z, w;
};

using std::min;

inline uint8_t *get_dynamic_shared_memory() { return dynamic_shared_memory; }

inline void assume_global_memory(const void * /*address*/) {}

inline void __syncthreads() { emulator::synchronize_block(); }

inline void __syncwarp() { emulator::exchange_in_warp(0); }

inline uint32_t __ballot_sync(uint32_t mask, bool predicate) {
    assert(mask == UINT32_MAX);
    const uint64_t *predicates = emulator::exchange_in_warp(predicate);
    uint32_t votes = 0;
    for (uint32_t lane = 0; lane < emulator::LANE_COUNT; lane++)
        votes |= static_cast<uint32_t>(predicates[lane]) << lane;
    return votes;
}

template <class Value> Value __shfl_sync(uint32_t mask, Value value, int32_t source_lane) {
    assert(mask == UINT32_MAX);
    return static_cast<Value>(emulator::exchange_in_warp(
        value)[static_cast<uint32_t>(source_lane) % emulator::LANE_COUNT]);
}

template <class Value> Value __shfl_xor_sync(uint32_t mask, Value value, int32_t lane_mask) {
    return __shfl_sync(mask, value, static_cast<int32_t>(threadIdx.x) ^ lane_mask);
}

template <class Value> Value atomicAdd(Value *address, std::type_identity_t<Value> value) {
    return std::exchange(*address, *address + value);
}

inline uint32_t atomicMax(uint32_t *address, uint32_t value) {
    return std::exchange(*address, std::max(*address, value));
}

template <class Value> Value __ldg(const Value *address) { return *address; }

inline int32_t __popc(uint32_t word) { return std::popcount(word); }

inline int32_t __clz(int32_t word) { return std::countl_zero(static_cast<uint32_t>(word)); }

inline uint32_t __brev(uint32_t word) {
    uint32_t reversed = 0;
    for (uint32_t bit = 0; bit < 32; bit++)
        reversed |= (word >> bit & 1) << (31 - bit);
    return reversed;
}

/* Nibble i of `selector` selects byte i of the result from the eight bytes of y:x. */
inline uint32_t __byte_perm(uint32_t x, uint32_t y, uint32_t selector) {
    const uint64_t bytes = static_cast<uint64_t>(y) << 32 | x;
    uint32_t result = 0;
    for (uint32_t i = 0; i < 4; i++)
        result |= static_cast<uint32_t>(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

inline uint32_t __dp4a(uint32_t a, uint32_t b, uint32_t sum) {
    for (uint32_t shift = 0; shift < 32; shift += 8)
        sum += (a >> shift & 0xff) * (b >> shift & 0xff);
    return sum;
}
