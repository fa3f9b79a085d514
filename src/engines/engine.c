#include "engines/engine.h"

#include "core/arithmetic.h"

#include <inttypes.h>

constexpr size_t KIB = 1 << 10;
constexpr size_t MIB = 1 << 20;

bool check_memory_limit(const JobOptions *options, size_t required_bytes, Error *error) {
    if (required_bytes <= options->memory_bytes)
        return true;
    const size_t unit = required_bytes < 10 * MIB ? KIB : MIB;
    const char *unit_name = unit == KIB ? "KiB" : "MiB";
    const bool is_parallel = options->thread_count > 1;
    return set_error(error, NQ_NO_MEMORY,
                     "out of memory: this needs %zu %s on %" PRIu32
                     " thread%s, but the memory limit leaves %zu %s%s",
                     divide_ceil(required_bytes, unit), unit_name, options->thread_count,
                     is_parallel ? "s" : "", options->memory_bytes / unit, unit_name,
                     is_parallel ? "; fewer threads need less" : "");
}
