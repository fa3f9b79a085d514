/* Multiplies the matrices of the two colors when they hold only canonical row sets.
 *
 * Each pair of row sets then maps to one entry of the major matrix and one of the minor matrix, by
 * unrelated permutations. So the minor matrix is folded into the layout of the major one: each
 * entry becomes the sum of all minor entries that its major entry is multiplied with. That costs a
 * scalar gather for each new minor matrix, and leaves the products to vectors. */
#ifndef NQ_SPLIT_CPU_FOLD_H
#define NQ_SPLIT_CPU_FOLD_H

#include "engines/split/cpu/count_matrix.h"
#include "engines/split/plan/tiles.h"

typedef struct {
    uint32_t major_index;
    uint32_t minor_index;
} FoldTerm;

/* Indexes are those of get_matrix_index. Zeroed, the map is empty. */
typedef struct {
    const ColorPartition *partition;
    Tile tile;
    uint32_t bucket_counts[SIDE_COUNT]; /* of the major matrix, without its padding */
    U32Array first_terms;               /* by major index: the minor index of its first term */
    ARRAY(FoldTerm) other_terms;
} FoldMap;

/* These return false if an allocation fails. */

/* Does nothing if `map` is already that of `tile`. */
bool update_fold_map(FoldMap *map, const ColorPartition *partition, const Tile *tile);

/* `target` has been resized to the major matrix of the map's tile. */
bool fold_matrix(CountMatrix *target, const CountMatrix *minor, const FoldMap *map);

void destroy_fold_map(FoldMap *map);

#endif
