#include "engines/split/plan/line_sets.h"

#include "core/arithmetic.h"

#include <stdlib.h>

/* Lists all sets in ascending order, and allocates room for their moments and cycles. */
static bool enumerate_all_sets(LineSetTable *table, uint32_t line_count, uint32_t set_size) {
    const size_t count = compute_binomial(line_count, set_size);
    *table = (LineSetTable){.line_count = line_count,
                            .set_size = set_size,
                            .set_count = (uint32_t)count,
                            .sets = malloc(count * sizeof *table->sets),
                            .moments = malloc(count * sizeof *table->moments),
                            .cycles = malloc(count * sizeof *table->cycles)};
    if (!table->sets || !table->moments || !table->cycles)
        return false;
    for (size_t i = 0; i < count; i++)
        table->sets[i] =
            (uint16_t)(i ? get_next_combination(table->sets[i - 1]) : make_low_mask(set_size));
    return true;
}

void destroy_line_set_table(LineSetTable *table) {
    free(table->sets);
    free(table->moments);
    free(table->cycles);
}

bool enumerate_allowed_sets(LineSetTable *table, uint32_t line_count, uint32_t set_size,
                            uint32_t required_mask, uint32_t allowed_mask) {
    if (!enumerate_all_sets(table, line_count, set_size))
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->set_count; i++) {
        const uint32_t set = table->sets[i];
        if (!(required_mask & ~set) && !(set & ~allowed_mask))
            table->sets[count++] = (uint16_t)set;
    }
    table->set_count = count;
    for (uint32_t first = 0; first < count; first += MAX_CYCLE_LENGTH)
        table->cycles[table->cycle_count++] =
            (SetCycle){.first_index = first,
                       .length = (uint32_t)min_size(count - first, MAX_CYCLE_LENGTH),
                       .orbit_end_index = count};
    return true;
}

static uint32_t rotate_right(uint32_t set, uint32_t line_count) {
    return set & 1 ? set >> 1 | 1U << (line_count - 1) : set >> 1;
}

static uint32_t find_min_rotation(uint32_t set, uint32_t line_count) {
    uint32_t min_set = set;
    for (uint32_t i = 1; i < line_count; i++) {
        set = rotate_right(set, line_count);
        min_set = set < min_set ? set : min_set;
    }
    return min_set;
}

SetCycle make_cycle(uint32_t set, uint32_t line_count, bool has_complements) {
    SetCycle cycle = {.length = 1};
    for (uint32_t next = rotate_right(set, line_count); next != set;
         next = rotate_right(next, line_count))
        cycle.length++;
    const uint32_t complement = has_complements ? set ^ make_low_mask(line_count) : set;
    const uint32_t images[IMAGE_COUNT] = {set, reverse_bits(set, line_count), complement,
                                          reverse_bits(complement, line_count)};
    for (Image image = IMAGE_IDENTITY; image < IMAGE_COUNT; image++)
        cycle.image_representatives[image] = find_min_rotation(images[image], line_count);
    return cycle;
}

uint32_t get_orbit_representative(const SetCycle *cycle) {
    uint32_t min_set = UINT32_MAX;
    for (Image image = IMAGE_IDENTITY; image < IMAGE_COUNT; image++)
        min_set = (uint32_t)min_size(min_set, cycle->image_representatives[image]);
    return min_set;
}

uint32_t count_orbit_cycles(const SetCycle *cycle) {
    uint32_t stabilizer_size = 1;
    for (Image image = IMAGE_REVERSE; image < IMAGE_COUNT; image++)
        stabilizer_size +=
            cycle->image_representatives[image] == cycle->image_representatives[IMAGE_IDENTITY];
    return IMAGE_COUNT / stabilizer_size;
}

static uint32_t count_orbit_sets(const SetCycle *cycle) {
    return cycle->length * count_orbit_cycles(cycle);
}

/* Large orbits come first. Transposition saves nothing on the row sets in the orbit of C, so the
 * last orbits, whose units are the most expensive, should be the smallest. */
static uint64_t get_sort_key(const SetCycle *cycle) {
    return (uint64_t)(IMAGE_COUNT * MAX_CYCLE_LENGTH - count_orbit_sets(cycle)) << 32 |
           get_orbit_representative(cycle) << 16 | cycle->image_representatives[IMAGE_IDENTITY];
}

static int compare_cycles(const void *a, const void *b) {
    const uint64_t first = get_sort_key(a);
    const uint64_t second = get_sort_key(b);
    return (first > second) - (first < second);
}

bool enumerate_orbits(LineSetTable *table, uint32_t line_count, uint32_t set_size,
                      bool has_complements) {
    if (!enumerate_all_sets(table, line_count, set_size))
        return false;
    for (uint32_t i = 0; i < table->set_count; i++)
        if (table->sets[i] == find_min_rotation(table->sets[i], line_count))
            table->cycles[table->cycle_count++] =
                make_cycle(table->sets[i], line_count, has_complements);
    qsort(table->cycles, table->cycle_count, sizeof *table->cycles, compare_cycles);
    uint32_t count = 0;
    uint32_t orbit_end = 0;
    for (SetCycle *cycle = table->cycles; cycle < table->cycles + table->cycle_count; cycle++) {
        if (count == orbit_end)
            orbit_end += count_orbit_sets(cycle);
        cycle->first_index = count;
        cycle->orbit_first_index = orbit_end - count_orbit_sets(cycle);
        cycle->orbit_end_index = orbit_end;
        uint32_t set = cycle->image_representatives[IMAGE_IDENTITY];
        for (uint32_t i = 0; i < cycle->length; i++, set = rotate_right(set, line_count))
            /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the cycles partition the sets */
            table->sets[count++] = (uint16_t)set;
    }
    return true;
}

void remove_reversed_sets(LineSetTable *table) {
    uint32_t count = 0;
    for (SetCycle *cycle = table->cycles, *end = cycle + table->cycle_count; cycle < end;) {
        const uint32_t orbit_first = count;
        const uint32_t previous_end = cycle->orbit_end_index;
        for (uint32_t i = cycle->first_index; i < previous_end; i++)
            if (table->sets[i] <= reverse_bits(table->sets[i], table->line_count))
                table->sets[count++] = table->sets[i];
        for (; cycle < end && cycle->first_index < previous_end; cycle++) {
            cycle->orbit_first_index = orbit_first;
            cycle->orbit_end_index = count;
        }
    }
    table->set_count = count;
}
