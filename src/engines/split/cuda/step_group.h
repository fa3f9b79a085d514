/* Computes consecutive steps with one launch of each kernel. A step of a small board would leave
 * most of a GPU idle, and a whole batch of a large board would not fit its memory. */
#ifndef NQ_SPLIT_CUDA_STEP_GROUP_H
#define NQ_SPLIT_CUDA_STEP_GROUP_H

#include "engines/split/cuda/pipeline.h"

typedef struct {
    UnitStep step;
    uint32_t unit_offset; /* the index of its unit among those of the task */
} GpuStep;

/* The matrices of one color. Its buffer has two halves, and each group that computes any writes to
 * the other half, which keeps the last matrix of the previous group. */
typedef struct {
    MatrixFormat format;
    size_t word_count; /* of one matrix */
    bool is_second_half;
    const uint32_t *current; /* the last one that was computed */
} MatrixState;

/* What the groups of one task share. */
typedef struct {
    Pipeline *pipeline;
    const GpuTask *task;
    uint32_t max_step_count; /* of a group, and so the matrices in one half */
    MatrixState matrices[ROLE_COUNT];
    ProductArguments product;
    bool has_overflowed; /* whether a count did, which makes the values invalid */
} GroupState;

/* No two of `steps` need different lists in one slot. Adds each step's value to
 * values[unit_offset]. Sets the worker's error if it fails. */
bool compute_step_group(GroupState *state, const GpuStep *steps, uint32_t step_count,
                        Uint128 *values);

#endif
