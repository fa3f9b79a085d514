/* Computes the steps of a unit on one tile: joins the lists of each color into a matrix, and sums
 * the products of the two matrices. */
#ifndef NQ_SPLIT_CPU_TILE_SUM_H
#define NQ_SPLIT_CPU_TILE_SUM_H

#include "engines/split/cpu/workspace.h"

/* Counters that sum_tile_steps adds to. */
typedef struct {
    /* Of each list that was used, whenever it was built. */
    double list_seconds[SIDE_COUNT][ROLE_COUNT];
    size_t max_list_bytes[SIDE_COUNT][ROLE_COUNT];
    double matrix_seconds[ROLE_COUNT]; /* without the lists */
    double product_seconds;
} WorkProfile;

typedef struct {
    const SplitContext *context;
    const SplitUnit *unit;
    Tile tile;
    double batch_fraction; /* that this task is of the worker's batch */
    WorkProfile *profile;  /* may be nullptr */
} TileTask;

/* Adds the values of `steps`, the first of which needs both matrices, to `*value`. If the partition
 * caches any list, the tile is the whole unit, and workspace->cache_handle references its cycles.
 * Sets the worker's error if it fails. */
bool sum_tile_steps(Workspace *workspace, const TileTask *task, const UnitSteps *steps,
                    Uint128 *value);

/* The same for all steps of the unit. */
bool sum_tile(Workspace *workspace, const TileTask *task, Uint128 *value);

/* The same for all its tiles, as the worker's whole batch. */
bool sum_unit(Workspace *workspace, const SplitContext *context, const SplitUnit *unit,
              Uint128 *value);

#endif
