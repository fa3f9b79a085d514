/* Up to about n = 24, building a list costs as much as joining it, so each list must serve many
 * joins, and from n = 21 they do not all fit in memory. Units are ordered by cycle. Each cache
 * entry has a reference count; an entry with `reference_count == 0` is reassigned to the next cycle
 * and keeps its allocations. The cycles of D recur for every cycle of C, so as many of them as fit
 * are pinned until their partition ends. No thread waits for another thread's unit. */
#include "engines/split/cpu/list_cache.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef enum { SLOT_EMPTY, SLOT_CLAIMED, SLOT_READY } SlotState;

typedef struct {
    _Atomic SlotState state;
    JoinInput list;
} CacheSlot;

struct CacheEntry {
    CacheEntry *next;
    const SetCycle *cycle;
    uint32_t partition_index;
    Side side;
    uint32_t reference_count;
    bool is_pinned;
    CacheSlot slots[ROLE_COUNT][MAX_CYCLE_LENGTH];
};

void init_list_cache(ListCache *cache, const SplitContext *context) {
    *cache = (ListCache){.context = context, .lock = PTHREAD_MUTEX_INITIALIZER};
}

static void destroy_entries(CacheEntry *entry) {
    for (CacheEntry *next; entry; entry = next) {
        next = entry->next;
        for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
            for (size_t i = 0; i < MAX_CYCLE_LENGTH; i++)
                destroy_join_input(&entry->slots[role][i].list);
        free(entry);
    }
}

void destroy_list_cache(ListCache *cache) {
    destroy_entries(cache->first_entry);
    pthread_mutex_destroy(&cache->lock);
}

static bool is_cycle_pinned(const SplitContext *context, const SplitUnit *unit, Side side) {
    return side == SIDE_PROBE && unit->cycles[side]->first_index <
                                     context->configs[unit->partition_index].pinned_set_count;
}

/* Returns the entry of the unit's cycle, or else an evictable or a new one. Moves the unreferenced
 * entries of other partitions to the list `stale`. */
static CacheEntry *find_entry(ListCache *cache, const SplitUnit *unit, Side side,
                              CacheEntry **stale) {
    CacheEntry *victim = nullptr;
    for (CacheEntry **link = &cache->first_entry; *link;) {
        CacheEntry *entry = *link;
        if (entry->cycle == unit->cycles[side])
            return entry;
        if (!entry->reference_count && entry->partition_index != unit->partition_index) {
            *link = entry->next;
            entry->next = *stale;
            *stale = entry;
            continue;
        }
        if (!entry->reference_count && !entry->is_pinned && entry->side == side)
            victim = entry;
        link = &entry->next;
    }
    if (victim)
        return victim;
    CacheEntry *entry = calloc(1, sizeof *entry);
    if (entry) {
        entry->next = cache->first_entry;
        cache->first_entry = entry;
    }
    return entry;
}

static void reassign_entry(CacheEntry *entry, const SplitContext *context, const SplitUnit *unit,
                           Side side) {
    entry->cycle = unit->cycles[side];
    entry->partition_index = unit->partition_index;
    entry->side = side;
    entry->is_pinned = is_cycle_pinned(context, unit, side);
    for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++)
        for (size_t i = 0; i < MAX_CYCLE_LENGTH; i++)
            entry->slots[role][i].state = SLOT_EMPTY;
}

bool acquire_cache_entries(ListCache *cache, CacheHandle *handle, const SplitUnit *unit) {
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
        CacheEntry *entry = handle->entries[side];
        if (entry && entry->cycle == unit->cycles[side])
            continue;
        CacheEntry *stale = nullptr;
        pthread_mutex_lock(&cache->lock);
        if (entry)
            entry->reference_count--;
        entry = handle->entries[side] = find_entry(cache, unit, side, &stale);
        if (entry && entry->cycle != unit->cycles[side])
            reassign_entry(entry, cache->context, unit, side);
        if (entry)
            entry->reference_count++;
        pthread_mutex_unlock(&cache->lock);
        destroy_entries(stale);
        if (!entry)
            return false;
    }
    return true;
}

void release_cache_entries(ListCache *cache, CacheHandle *handle) {
    pthread_mutex_lock(&cache->lock);
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
        if (handle->entries[side])
            handle->entries[side]->reference_count--;
    pthread_mutex_unlock(&cache->lock);
    *handle = (CacheHandle){};
}

/* Builds the list of `slot`, unless another thread has claimed it. */
static bool try_build_slot(CacheSlot *slot, CacheHandle *handle, const SplitContext *context,
                           const ListKey *key, KernelScratch *scratch, CancelToken *token) {
    SlotState expected = SLOT_EMPTY;
    if (!atomic_compare_exchange_strong(&slot->state, &expected, SLOT_CLAIMED))
        return true;
    handle->allocated_bytes -= (int64_t)get_join_input_bytes(&slot->list);
    const bool succeeded = build_join_input(&slot->list, context, key, scratch, token);
    handle->allocated_bytes += (int64_t)get_join_input_bytes(&slot->list);
    slot->state = succeeded ? SLOT_READY : SLOT_EMPTY;
    return succeeded;
}

const JoinInput *get_cached_list(CacheHandle *handle, const SplitContext *context, ListKey key,
                                 KernelScratch *scratch, CancelToken *token) {
    CacheSlot *slots = handle->entries[key.side]->slots[key.role];
    const SetCycle *cycle = handle->entries[key.side]->cycle;
    const uint32_t requested = key.set_index - cycle->first_index;
    /* A probe list also serves other cycles of C, whose units have more row sets. */
    if (key.side == SIDE_PROBE)
        key.buckets.count = get_quadrant_buckets(&context->plan->partitions[key.partition_index],
                                                 key.role, key.side)
                                ->count;
    /* While another thread builds the requested list, this one builds the next ones. */
    for (uint32_t distance = 0; slots[requested].state != SLOT_READY; distance++) {
        const uint32_t next = (requested + distance) % cycle->length;
        key.set_index = cycle->first_index + next;
        if (is_cancelled(token) ||
            !try_build_slot(&slots[next], handle, context, &key, scratch, token))
            return nullptr;
        if (distance >= cycle->length)
            sched_yield();
    }
    return &slots[requested].list;
}

uint32_t count_list_users(const SplitContext *context, const SplitUnit *unit, Side side) {
    const CyclePair *pairs = context->plan->cycle_pairs.items;
    const bool is_pinned = is_cycle_pinned(context, unit, side);
    uint32_t user_count = 0;
    for (const CyclePair *pair = pairs; pair < pairs + context->plan->cycle_pairs.count; pair++) {
        if (pair->partition_index != unit->partition_index)
            continue;
        bool has_cycle[SIDE_COUNT];
        for (Side other = SIDE_BUILD; other < SIDE_COUNT; other++)
            has_cycle[other] =
                &unit->partition->columns[other].cycles[pair->cycle_indexes[other]] ==
                unit->cycles[other];
        if (has_cycle[side] && (has_cycle[SIDE_BUILD] || is_pinned))
            user_count += popcount(pair->start_mask);
    }
    return user_count;
}
