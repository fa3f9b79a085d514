/* The work of a unit, as a sequence of steps. For each column selection, each color has a matrix of
 * counts over the row sets, and the step sums their products. That would be two matrices a step.
 * But on an empty board, translating all columns of a color does not change its matrix, and the
 * next selection only moves the first column to the end, or for odd n the first two: a color that
 * does not fill them keeps its matrix. */
#ifndef NQ_SPLIT_PLAN_STEPS_H
#define NQ_SPLIT_PLAN_STEPS_H

#include "engines/split/plan/tiles.h"

typedef struct {
    ColumnSelection selection;
    bool needs_matrix[ROLE_COUNT]; /* false if the previous step's matrix is still valid */
} UnitStep;

typedef struct {
    uint32_t count;
    UnitStep items[MAX_SELECTIONS];
} UnitSteps;

/* The selections of `unit` that have a weight, and meet the moment bound somewhere in `tile`. An
 * empty tile has none. */
UnitSteps list_unit_steps(const SplitPlan *plan, const SplitUnit *unit, const Tile *tile);

uint32_t count_needed_matrices(const UnitSteps *steps, ColorRole role);

/* One step on one tile of a unit, for an estimate. */
typedef struct {
    uint32_t tile_count;
    Tile tile;
    UnitSteps steps;           /* all those of the tile; there may be none */
    ColumnSelection selection; /* of one of them */
} StepSample;

/* All tiles are equally likely, and all steps of a tile. */
StepSample draw_step(const SplitPlan *plan, const SplitUnit *unit,
                     const uint32_t max_range_sizes[PARITY_COUNT], uint64_t random_bits);

#endif
