#include "kernels.hpp"

#include "intrinsics.hpp"

#include "engines/split/cuda/device/joins.cuh"
#include "engines/split/cuda/device/matrices.cuh"

#include <map>

namespace emulator {
namespace {

template <class Arguments> Arguments get_parameter_type(void (*)(Arguments));

template <auto KERNEL> void call_kernel(const void *parameter) {
    KERNEL(*static_cast<const decltype(get_parameter_type(KERNEL)) *>(parameter));
}

} // namespace

#define KERNEL_ENTRY(name) {#name, call_kernel<name>}

Kernel find_kernel(std::string_view name) {
    static const std::map<std::string_view, Kernel> kernels = {
        KERNEL_ENTRY(generate_probe_lists), KERNEL_ENTRY(sum_matrices),
        KERNEL_ENTRY(multiply_matrices),    KERNEL_ENTRY(join_sparse),
        KERNEL_ENTRY(join_dense_2),         KERNEL_ENTRY(join_dense_3),
        KERNEL_ENTRY(join_dense_4)};
    const auto entry = kernels.find(name);
    return entry == kernels.end() ? nullptr : entry->second;
}

} // namespace emulator
