/* With OMP_PROC_BIND or OMP_PLACES set, OpenMP binds the initial thread of every process to the
 * first place. Concurrent processes that run one thread each would then all share one CPU. */
#ifndef NQ_SCHEDULER_AFFINITY_H
#define NQ_SCHEDULER_AFFINITY_H

#include <sched.h>
#include <stdint.h>

/* Zeroed, it holds no mask. */
typedef struct {
    bool has_mask;
    cpu_set_t mask;
} SavedAffinity;

/* If OpenMP binds threads, lets the calling thread run on all of OpenMP's places, and saves its
 * mask. Does nothing inside a parallel region, or if `saved` already holds a mask. */
void unbind_thread(SavedAffinity *saved);

void restore_affinity(const SavedAffinity *saved);

/* The CPUs in the process's affinity mask, or its cgroup's quota if that is lower. */
uint32_t count_usable_cpus();

#endif
