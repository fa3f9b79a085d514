/* The sets of rows or columns that the major color may fill, in the order of docs/units.md. */
#ifndef NQ_SPLIT_PLAN_LINE_SETS_H
#define NQ_SPLIT_PLAN_LINE_SETS_H

#include "core/bits.h"
#include "engines/split/plan/geometry.h"

#include <stddef.h>

constexpr uint32_t MAX_CYCLE_LENGTH = 16;

/* The symmetries that map a cycle to the other cycles of its orbit. */
typedef enum : uint32_t {
    IMAGE_IDENTITY,
    IMAGE_REVERSE,
    IMAGE_COMPLEMENT,
    IMAGE_REVERSE_COMPLEMENT,
    IMAGE_COUNT
} Image;

/* Consecutive sets of a table that a unit visits cyclically. On an empty board they are the
 * rotations of one set. An orbit is a cycle together with its images. */
typedef struct {
    uint32_t first_index;
    uint32_t length;
    uint32_t orbit_first_index; /* the sets of an orbit are consecutive too */
    uint32_t orbit_end_index;
    uint32_t image_representatives[IMAGE_COUNT]; /* the minimum set of each image */
} SetCycle;

/* Sets of `set_size` lines out of `line_count`, as bit masks. */
typedef struct {
    uint32_t line_count;
    uint32_t set_size;
    uint32_t set_count;
    uint32_t cycle_count;
    uint16_t *sets;
    int32_t *moments; /* for rows, compute_row_moment of each set */
    SetCycle *cycles;
} LineSetTable;

/* XOR with this mask turns a set of the major color into the lines that `role` fills. */
static inline uint32_t get_complement_mask(const LineSetTable *table, ColorRole role) {
    return role == ROLE_MAJOR ? 0 : make_low_mask(table->line_count);
}

/* The lines that `role` fills when the major color fills set `index`. */
static inline uint32_t get_line_set(const LineSetTable *table, ColorRole role, uint32_t index) {
    return table->sets[index] ^ get_complement_mask(table, role);
}

static inline uint32_t get_queen_count(const LineSetTable *table, ColorRole role) {
    return role == ROLE_MAJOR ? table->set_size : table->line_count - table->set_size;
}

/* The length and the images of the cycle of `set`, for line_count <= 32. Unless `has_complements`,
 * complementing is not a symmetry, and counts as the identity. */
SetCycle make_cycle(uint32_t set, uint32_t line_count, bool has_complements);

/* The minimum set in the orbit of `cycle`. */
uint32_t get_orbit_representative(const SetCycle *cycle);

uint32_t count_orbit_cycles(const SetCycle *cycle);

/* These two return false if an allocation fails. The table must be destroyed either way. */

/* Lists all sets, orbit by orbit. */
bool enumerate_orbits(LineSetTable *table, uint32_t line_count, uint32_t set_size,
                      bool has_complements);

/* Lists the sets that contain `required_mask` and lie within `allowed_mask` in ascending order, and
 * divides them into cycles of MAX_CYCLE_LENGTH. */
bool enumerate_allowed_sets(LineSetTable *table, uint32_t line_count, uint32_t set_size,
                            uint32_t required_mask, uint32_t allowed_mask);

/* Removes each set that is greater than its reverse. Of the cycles' indexes, only those of the
 * orbits stay valid. */
void remove_reversed_sets(LineSetTable *table);

void destroy_line_set_table(LineSetTable *table);

#endif
