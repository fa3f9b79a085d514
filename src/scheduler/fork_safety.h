/* Keeps OpenMP usable in the child of a fork.
 *
 * For the same reason the library locks only pthread mutexes that belong to one call: another
 * thread may hold a global critical section during the fork, and LLVM's runtime invalidates its
 * locks in the child. */
#ifndef NQ_SCHEDULER_FORK_SAFETY_H
#define NQ_SCHEDULER_FORK_SAFETY_H

/* Call before the calling thread starts a team of several threads. */
void release_thread_pool_before_fork();

#endif
