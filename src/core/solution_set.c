/* Open addressing with linear probing. A slot holds its hash, so that neither a probe nor a resize
 * reads the columns of another solution, which would be a second cache miss. */
#include "core/solution_set.h"

#include "core/random.h"

#include <inttypes.h>
#include <stdlib.h>

constexpr size_t MIN_SLOT_COUNT = 256;
constexpr size_t MAX_SLOT_COUNT = (size_t)UINT32_MAX + 1; /* the range of a hash */

static size_t get_capacity(size_t slot_count) { return slot_count / 4 * 3; }

static uint32_t hash_solution(const uint8_t *columns, uint32_t n) {
    uint64_t words[NQ_MAX_N / sizeof(uint64_t)] = {};
    memcpy(words, columns, n);
    uint64_t hash = 0;
    for (size_t i = 0; i * sizeof *words < n; i++)
        hash = get_splitmix64(hash, words[i]);
    return (uint32_t)hash;
}

static uint8_t *get_columns(const SolutionSet *set, uint32_t number) {
    return set->columns + (size_t)(number - 1) * set->n;
}

uint32_t find_solution(const SolutionSet *set, const uint8_t *columns) {
    const uint32_t hash = hash_solution(columns, set->n);
    for (size_t index = hash; set->count; index++) {
        const SolutionSlot slot = set->slots[index & (set->slot_count - 1)];
        if (!slot.number ||
            (slot.hash == hash && memcmp(get_columns(set, slot.number), columns, set->n) == 0))
            return slot.number;
    }
    return 0;
}

static void insert_slot(SolutionSlot *slots, size_t slot_count, SolutionSlot slot) {
    size_t index = slot.hash & (slot_count - 1);
    while (slots[index].number)
        index = (index + 1) & (slot_count - 1);
    slots[index] = slot;
}

static bool grow_set(SolutionSet *set) {
    const size_t slot_count = max_size(2 * set->slot_count, MIN_SLOT_COUNT);
    const size_t capacity = get_capacity(slot_count);
    const size_t peak_bytes = (slot_count + set->slot_count) * sizeof *set->slots +
                              capacity * (set->n + sizeof *set->lines);
    if (slot_count > MAX_SLOT_COUNT || peak_bytes > set->max_bytes)
        return false;
    uint8_t *columns = realloc(set->columns, capacity * set->n + 1);
    set->columns = columns ? columns : set->columns;
    uint64_t *lines = reallocarray(set->lines, capacity, sizeof *lines);
    set->lines = lines ? lines : set->lines;
    SolutionSlot *slots = columns && lines ? calloc(slot_count, sizeof *slots) : nullptr;
    if (!slots)
        return false;
    for (size_t index = 0; index < set->slot_count; index++)
        if (set->slots[index].number)
            insert_slot(slots, slot_count, set->slots[index]);
    free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    return true;
}

bool add_solution(SolutionSet *set, const uint8_t *columns, uint64_t line, Error *error) {
    if (set->count == get_capacity(set->slot_count) && !grow_set(set))
        return set_error(error, NQ_NO_MEMORY,
                         "out of memory: more than %" PRIu32 " solutions do not fit", set->count);
    set->lines[set->count++] = line;
    memcpy(get_columns(set, set->count), columns, set->n);
    insert_slot(set->slots, set->slot_count,
                (SolutionSlot){hash_solution(columns, set->n), set->count});
    return true;
}

void destroy_solution_set(SolutionSet *set) {
    free(set->slots);
    free(set->columns);
    free(set->lines);
}
