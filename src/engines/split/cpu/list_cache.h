/* The lists that threads share. A cache entry holds those of one cycle of column sets. */
#ifndef NQ_SPLIT_CPU_LIST_CACHE_H
#define NQ_SPLIT_CPU_LIST_CACHE_H

#include "engines/split/cpu/context.h"

#include <pthread.h>

typedef struct CacheEntry CacheEntry;

typedef struct {
    const SplitContext *context;
    pthread_mutex_t lock;
    CacheEntry *first_entry;
} ListCache;

/* The entries that one thread references. Zeroed, it references none. */
typedef struct {
    CacheEntry *entries[SIDE_COUNT];
    int64_t allocated_bytes; /* that this thread has allocated for cached lists */
} CacheHandle;

void init_list_cache(ListCache *cache, const SplitContext *context);
void destroy_list_cache(ListCache *cache);

/* Makes `handle` reference the entries of the unit's cycles. Returns false if an allocation fails.
 */
bool acquire_cache_entries(ListCache *cache, CacheHandle *handle, const SplitUnit *unit);

void release_cache_entries(ListCache *cache, CacheHandle *handle);

/* Returns the list for `key`, whose column set is in a cycle that `handle` references, and builds
 * it if necessary. It has at least key.buckets, and is valid while the reference lasts. Returns
 * nullptr if cancelled, or if an allocation fails. */
const JoinInput *get_cached_list(CacheHandle *handle, const SplitContext *context, ListKey key,
                                 KernelScratch *scratch, CancelToken *token);

/* The number of units that use a list of the unit's cycle on `side` before it is evicted. */
uint32_t count_list_users(const SplitContext *context, const SplitUnit *unit, Side side);

#endif
