/* The CPUs and the memory that this process may use. */
#ifndef NQ_CORE_RESOURCE_LIMITS_H
#define NQ_CORE_RESOURCE_LIMITS_H

#include <stddef.h>
#include <stdint.h>

/* SIZE_MAX means no limit. */
typedef struct {
    size_t cpu_count; /* the CPU quota, rounded up */
    size_t memory_bytes;
} ResourceLimits;

/* The minimum limits of the machine, of the process's cgroups (v1 and v2) and of their ancestors.
 * `process_directory` is "/proc/self" outside tests. A file that cannot be read sets no limit.
 * The affinity mask is not included, since OpenMP's default thread count follows it. */
ResourceLimits read_resource_limits(const char *process_directory);

#endif
