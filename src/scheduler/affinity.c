#include "scheduler/affinity.h"

#include "core/arithmetic.h"
#include "core/resource_limits.h"

#include <omp.h>

static void add_place(cpu_set_t *mask, int place) {
    int cpus[CPU_SETSIZE];
    const int cpu_count = omp_get_place_num_procs(place);
    if (cpu_count > CPU_SETSIZE)
        return;
    omp_get_place_proc_ids(place, cpus);
    for (int i = 0; i < cpu_count; i++)
        CPU_SET((size_t)cpus[i], mask);
}

void unbind_thread(SavedAffinity *saved) {
    /* LLVM's runtime binds the thread in the first call that needs the places. */
    const int place_count = omp_get_num_places();
    if (saved->has_mask || omp_get_proc_bind() == omp_proc_bind_false || omp_get_level() > 0)
        return;
    cpu_set_t mask = {};
    for (int place = 0; place < place_count; place++)
        add_place(&mask, place);
    saved->has_mask = sched_getaffinity(0, sizeof saved->mask, &saved->mask) == 0 &&
                      sched_setaffinity(0, sizeof mask, &mask) == 0;
}

void restore_affinity(const SavedAffinity *saved) {
    if (saved->has_mask)
        sched_setaffinity(0, sizeof saved->mask, &saved->mask);
}

uint32_t count_usable_cpus() {
    return (uint32_t)min_size((size_t)omp_get_num_procs(),
                              read_resource_limits("/proc/self").cpu_count);
}
