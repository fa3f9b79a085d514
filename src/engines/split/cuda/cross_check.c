#include "engines/split/cuda/cross_check.h"

#include "engines/split/cpu/tile_sum.h"
#include "engines/split/cuda/gpu_batch.h"

#include <inttypes.h>
#include <stdlib.h>

bool recount_on_cpu(const SplitContext *context, const UnitResult *result, const Gpu *gpu,
                    CancelToken token, Error *error) {
    Workspace *workspace = calloc(1, sizeof *workspace);
    if (!workspace)
        return set_memory_error(error);
    workspace->base.token = token;
    const SplitUnit unit = get_split_unit(context->plan, result->unit);
    Uint128 expected = 0;
    const bool succeeded = sum_unit(workspace, context, &unit, &expected);
    if (!succeeded)
        *error = workspace->base.error;
    destroy_workspace(workspace);
    free(workspace);
    char gpu_text[NQ_NUMBER_SIZE];
    char cpu_text[NQ_NUMBER_SIZE];
    return succeeded &&
           (result->value == expected ||
            set_error(error, NQ_CHECK_FAILED,
                      "cuda:%" PRId32 " (%s) is faulty: for unit %" PRIu64 " of n = %" PRIu32
                      " it computed %s, and the CPU %s",
                      gpu->ordinal, gpu->name, result->unit, context->plan->board.n,
                      format_uint128(result->value, gpu_text), format_uint128(expected, cpu_text)));
}

/* A board on which a line in both masks allows both colors, and any other line only one. That
 * leaves few units and buckets, even with many queens in a quadrant. */
typedef struct {
    uint32_t rows[COLOR_COUNT];
    uint32_t columns[COLOR_COUNT];
} ColoredLines;

typedef struct {
    uint32_t n;
    ColoredLines lines;
    bool is_sparse; /* whether both colors use the sparse join, or the dense one */
} TestCase;

/* Together they have solutions with 2, 3 and 4 dense tables, sparse prefixes of 0 to 3 columns,
 * shifted selections and row symmetry. */
static const TestCase test_cases[] = {
    {8, {{0xff, 0xff}, {0xff, 0xff}}, false},
    {8, {{0xff, 0xff}, {0xff, 0xff}}, true},
    {24, {{0xf6873f, 0x09ffc0}, {0x9ad979, 0x652686}}, false},
    {24, {{0xf6873f, 0x09ffc0}, {0x9ad979, 0x652686}}, true},
};

static Board make_test_board(const TestCase *test_case) {
    Board board = {.n = test_case->n};
    for (uint32_t row = 0; row < board.n; row++)
        for (Color color = COLOR_EVEN; color < COLOR_COUNT; color++)
            if (test_case->lines.rows[color] >> row & 1)
                board.allowed[row] |= test_case->lines.columns[color] & 0x55555555U
                                                                            << (row + color) % 2;
    return board;
}

typedef struct {
    SplitPlan plan;
    SplitContext cpu;
    CudaContext cuda;
    Workspace workspace;
} TestState;

static bool check_units(Pipeline *pipeline, TestState *state, Error *error) {
    for (uint64_t unit = 0; unit < state->plan.unit_count; unit++) {
        UnitResult result = {.unit = unit};
        if (!compute_gpu_batch(pipeline, &state->cuda, &state->workspace, &result, 1)) {
            *error = state->workspace.base.error;
            return false;
        }
        if (!recount_on_cpu(&state->cpu, &result, pipeline->stream.gpu, (CancelToken){}, error))
            return false;
    }
    return true;
}

static bool run_test_case(Pipeline *pipeline, const TestCase *test_case, nq_isa isa,
                          GpuLimits limits, Error *error) {
    TestState *state = calloc(1, sizeof *state);
    if (!state)
        return set_memory_error(error);
    const Board board = make_test_board(test_case);
    const JobOptions options = {.isa = isa, .thread_count = 1, .memory_bytes = SIZE_MAX};
    bool succeeded = (init_plan(&state->plan, &board, true) || set_memory_error(error)) &&
                     init_split_context(&state->cpu, &state->plan, &options, false, error) &&
                     init_cuda_context(&state->cuda, &state->plan, &options, limits, error);
    for (uint32_t i = 0; i < state->plan.partition_count; i++)
        for (ColorRole role = ROLE_MAJOR; role < ROLE_COUNT; role++) {
            state->cuda.lists.configs[i].joins[role].is_sparse = test_case->is_sparse;
            state->cuda.lists.configs[i].is_cached[SIDE_BUILD][role] = false;
        }
    succeeded = succeeded && check_units(pipeline, state, error);
    reset_pipeline(pipeline);
    destroy_workspace(&state->workspace);
    destroy_plan(&state->plan);
    free(state);
    return succeeded;
}

bool run_self_test(Pipeline *pipeline, nq_isa isa, GpuLimits limits, Error *error) {
    if (!push_gpu_context(pipeline->stream.gpu, error))
        return false;
    bool succeeded = true;
    for (size_t i = 0; succeeded && i < sizeof test_cases / sizeof *test_cases; i++)
        succeeded = run_test_case(pipeline, &test_cases[i], isa, limits, error);
    pop_gpu_context(pipeline->stream.gpu);
    return succeeded;
}
