/* GCC's runtime keeps a pool of idle workers for each thread that has started a team. The child of
 * a fork inherits the pool without its threads, and its next team would wait for them forever. A
 * soft pause joins only the calling thread's pool, so it never waits for another thread's count.
 * LLVM's runtime resets itself in the child, and its soft pause only makes idle workers sleep. */
#include "scheduler/fork_safety.h"

#include <omp.h>
#include <pthread.h>

static thread_local bool has_thread_pool;

static void release_thread_pool() {
    if (has_thread_pool && omp_get_level() == 0) {
        omp_pause_resource_all(omp_pause_soft);
        has_thread_pool = false;
    }
}

static void register_fork_handler() { pthread_atfork(release_thread_pool, nullptr, nullptr); }

void release_thread_pool_before_fork() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_fork_handler);
    has_thread_pool = true;
}
