#include "engines/split/cpu/workspace.h"

void destroy_workspace(Workspace *workspace) {
    memset(workspace->private_keys, 0, sizeof workspace->private_keys);
    workspace->private_bytes = 0;
    destroy_kernel_scratch(&workspace->scratch);
    destroy_matrix(&workspace->aligned_minor);
    destroy_fold_map(&workspace->fold_map);
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
        destroy_matrix(&workspace->matrices[role]);
        for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
            destroy_join_input(&workspace->private_lists[side][role]);
    }
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
        free_array(&workspace->weights[side]);
}

/* Each partition fits the memory limit by itself, so the arrays of the previous one are freed. */
bool prepare_workspace(Workspace *workspace, ListCache *cache, const SplitUnit *unit) {
    if (workspace->partition != unit->partition) {
        destroy_workspace(workspace);
        workspace->partition = unit->partition;
    }
    return acquire_cache_entries(cache, &workspace->cache_handle, unit) ||
           set_memory_error(&workspace->base.error);
}

static const JoinInput *get_private_list(Workspace *workspace, const SplitContext *context,
                                         const ListKey *key) {
    JoinInput *list = &workspace->private_lists[key->side][key->role];
    ListKey *current_key = &workspace->private_keys[key->side][key->role];
    if (memcmp(current_key, key, sizeof *key) != 0) {
        *current_key = (ListKey){};
        if (!build_join_input(list, context, key, &workspace->scratch, &workspace->base.token))
            return nullptr;
        *current_key = *key;
    }
    return list;
}

const JoinInput *get_join_input(Workspace *workspace, const SplitContext *context,
                                const ListKey *key) {
    return context->configs[key->partition_index].is_cached[key->side][key->role]
               ? get_cached_list(&workspace->cache_handle, context, *key, &workspace->scratch,
                                 &workspace->base.token)
               : get_private_list(workspace, context, key);
}
