#include "threads.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>
#include <ucontext.h>
#include <vector>

thread_local constinit Index3 threadIdx;
thread_local constinit Index3 blockIdx;
thread_local constinit Index3 blockDim;
thread_local constinit Index3 gridDim;
thread_local constinit uint8_t *dynamic_shared_memory;

namespace emulator {
namespace {

constexpr size_t STACK_BYTES = 32 << 10;

/* swapcontext makes a system call, so it only starts a fiber; the builtins switch afterwards. */
using JumpBuffer = std::array<void *, 5>;

struct Fiber {
    JumpBuffer registers{};
    std::unique_ptr<uint8_t[]> stack;
};

/* A lane may enter the next exchange while others still read this one, so there are two. */
struct Warp {
    std::array<std::array<uint64_t, LANE_COUNT>, 2> values{};
    uint32_t generation = 0;
    uint32_t waiting_count = 0;
};

struct Block {
    std::array<Fiber, MAX_BLOCK_THREADS> fibers;
    std::array<Warp, MAX_BLOCK_THREADS / LANE_COUNT> warps;
    std::array<uint32_t, MAX_BLOCK_THREADS> ready_threads{};
    uint32_t ready_count = 0;
    uint32_t waiting_count = 0; /* at synchronize_block */
    uint32_t finished_count = 0;
    JumpBuffer host_registers{};
    std::minstd_rand generator;
    const std::function<void()> *kernel = nullptr;
};

thread_local constinit Block *block;

[[gnu::noinline]] void jump_to(JumpBuffer &target) { __builtin_longjmp(target.data(), 1); }

[[gnu::noinline]] void switch_context(JumpBuffer &own, JumpBuffer &target) {
    if (__builtin_setjmp(own.data()) == 0)
        jump_to(target);
}

/* Continues with a random ready thread, or with the host if there is none. */
void schedule_next(JumpBuffer &own) {
    if (block->ready_count == 0) {
        switch_context(own, block->host_registers);
        return;
    }
    uint32_t &selected = block->ready_threads[block->generator() % block->ready_count];
    threadIdx.x = selected;
    selected = block->ready_threads[--block->ready_count];
    switch_context(own, block->fibers[threadIdx.x].registers);
}

void yield_thread() { schedule_next(block->fibers[threadIdx.x].registers); }

void wake_threads(uint32_t first, uint32_t count) {
    for (uint32_t thread = first; thread < first + count; thread++)
        block->ready_threads[block->ready_count++] = thread;
}

/* A fiber serves the same thread index of every block. */
void run_fiber() {
    switch_context(block->fibers[threadIdx.x].registers, block->host_registers);
    for (;;) {
        (*block->kernel)();
        block->finished_count++;
        yield_thread();
    }
}

[[gnu::noinline]] void create_fiber(uint32_t thread) {
    Fiber &fiber = block->fibers[thread];
    fiber.stack = std::make_unique_for_overwrite<uint8_t[]>(STACK_BYTES);
    ucontext_t context{};
    getcontext(&context);
    context.uc_stack = {.ss_sp = fiber.stack.get(), .ss_flags = 0, .ss_size = STACK_BYTES};
    makecontext(&context, run_fiber, 0);
    threadIdx.x = thread;
    if (__builtin_setjmp(block->host_registers.data()) == 0)
        setcontext(&context);
}

void run_block(size_t shared_bytes) {
    std::vector<uint8_t> shared_memory(shared_bytes, POISON);
    dynamic_shared_memory = shared_memory.data();
    block->finished_count = 0;
    wake_threads(0, blockDim.x);
    schedule_next(block->host_registers);
    if (block->finished_count < blockDim.x) {
        std::fprintf(stderr, "emulator: only %u of %u threads finished; the others wait for them\n",
                     block->finished_count, blockDim.x);
        std::abort();
    }
}

} // namespace

void run_grid(Index3 grid, uint32_t thread_count, size_t shared_bytes, uint64_t seed,
              const std::function<void()> &kernel) {
    static thread_local const std::unique_ptr<Block> own_block = std::make_unique<Block>();
    block = own_block.get();
    block->kernel = &kernel;
    block->generator.seed(seed);
    for (uint32_t thread = 0; thread < thread_count; thread++)
        if (!block->fibers[thread].stack)
            create_fiber(thread);
    gridDim = grid;
    blockDim = {.x = thread_count, .y = 1, .z = 1};
    for (blockIdx.z = 0; blockIdx.z < grid.z; blockIdx.z++)
        for (blockIdx.y = 0; blockIdx.y < grid.y; blockIdx.y++)
            for (blockIdx.x = 0; blockIdx.x < grid.x; blockIdx.x++)
                run_block(shared_bytes);
}

const uint64_t *exchange_in_warp(uint64_t value) {
    Warp &warp = block->warps[threadIdx.x / LANE_COUNT];
    uint64_t *values = warp.values[warp.generation % 2].data();
    values[threadIdx.x % LANE_COUNT] = value;
    if (++warp.waiting_count == LANE_COUNT) {
        warp.waiting_count = 0;
        warp.generation++;
        wake_threads(threadIdx.x - threadIdx.x % LANE_COUNT, LANE_COUNT);
    }
    yield_thread();
    return values;
}

void synchronize_block() {
    if (++block->waiting_count == blockDim.x) {
        block->waiting_count = 0;
        wake_threads(0, blockDim.x);
    }
    yield_thread();
}

} // namespace emulator
