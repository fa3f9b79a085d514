/* The program's GPU kernels, compiled for the CPU. */
#pragma once

#include <string_view>

namespace emulator {

/* Runs one thread. `parameter` points to the kernel's only parameter. */
using Kernel = void (*)(const void *parameter);

/* Returns nullptr for an unknown name. */
Kernel find_kernel(std::string_view name);

} // namespace emulator
