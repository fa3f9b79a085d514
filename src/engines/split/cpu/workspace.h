/* The memory of one thread, and the lists that it gets from there or from the cache. */
#ifndef NQ_SPLIT_CPU_WORKSPACE_H
#define NQ_SPLIT_CPU_WORKSPACE_H

#include "engines/split/cpu/fold.h"
#include "engines/split/cpu/list_cache.h"

/* Zeroed, it is empty. */
typedef struct {
    Worker base;
    const ColorPartition *partition; /* for which the arrays have grown */
    CacheHandle cache_handle;
    KernelScratch scratch;
    JoinInput private_lists[SIDE_COUNT][ROLE_COUNT];
    ListKey private_keys[SIDE_COUNT][ROLE_COUNT]; /* of those lists; zeroed for none */
    CountMatrix matrices[ROLE_COUNT];
    CountMatrix aligned_minor; /* in the layout of the major matrix */
    FoldMap fold_map;
    U16Array weights[SIDE_COUNT]; /* of the major matrix's buckets */
    int64_t private_bytes;        /* of all of these; only sample_unit keeps it current */
} Workspace;

/* Makes the workspace reference the unit's cycles in `cache`. Sets the worker's error if it fails.
 */
bool prepare_workspace(Workspace *workspace, ListCache *cache, const SplitUnit *unit);

/* Returns the list for `key`. Unless it is cached, it is valid only until the next call with the
 * same side and role. Returns nullptr if cancelled, or if an allocation fails. */
const JoinInput *get_join_input(Workspace *workspace, const SplitContext *context,
                                const ListKey *key);

/* Frees the arrays, and leaves the workspace ready for use. Does not release the cache handle. */
void destroy_workspace(Workspace *workspace);

#endif
