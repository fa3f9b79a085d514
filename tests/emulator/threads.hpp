/* Runs a CUDA grid on one CPU thread, block after block. Each CUDA thread is a fiber that runs
 * until it has to wait for its warp or block; a seeded random choice among the others then
 * continues. So threads drift as far apart as their barriers allow, and a missing barrier changes
 * the result. */
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

struct Index3 {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t z = 0;
};

extern thread_local constinit Index3 threadIdx;
extern thread_local constinit Index3 blockIdx;
extern thread_local constinit Index3 blockDim;
extern thread_local constinit Index3 gridDim;
extern thread_local constinit uint8_t *dynamic_shared_memory;

namespace emulator {

constexpr uint32_t LANE_COUNT = 32;
constexpr uint32_t MAX_BLOCK_THREADS = 1024;

/* Memory starts with this byte, so that a missing initialization changes the result. */
constexpr uint8_t POISON = 0xa5;

/* Aborts if the threads of a block deadlock. `thread_count` is a multiple of LANE_COUNT. */
void run_grid(Index3 grid, uint32_t thread_count, size_t shared_bytes, uint64_t seed,
              const std::function<void()> &kernel);

/* Waits for all lanes of the warp, and returns the `value` of each. */
const uint64_t *exchange_in_warp(uint64_t value);

void synchronize_block();

} // namespace emulator
