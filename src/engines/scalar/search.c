#include "engines/scalar/search.h"

#include "core/arithmetic.h"
#include "core/bits.h"

/* Most nodes have fewer children than this, and skip the cancellation check. */
constexpr uint32_t MIN_POLLED_CHILD_COUNT = 2;

typedef struct {
    uint32_t free_lines[AXIS_COUNT];
    uint32_t candidates[AXIS_COUNT][NQ_MAX_N]; /* of each free line: a mask of crossing lines */
} CoverState;

typedef struct {
    Axis axis;
    uint32_t index;
    uint32_t candidate_count;
} Line;

/* Sets `child` to `parent` with a queen where the lines in `square` cross. Returns false, leaving
 * `child` incomplete, if a free line has no candidate. */
static bool place_queen(CoverState *child, const CoverState *parent,
                        const uint32_t square[AXIS_COUNT]) {
    for (Axis axis = AXIS_ROWS; axis < AXIS_COUNT; axis++) {
        const uint32_t queen = 1U << square[AXIS_COLUMNS - axis];
        child->free_lines[axis] = parent->free_lines[axis] ^ 1U << square[axis];
        for (uint32_t lines = child->free_lines[axis]; lines; lines &= lines - 1) {
            const uint32_t line = count_trailing_zeros(lines);
            child->candidates[axis][line] =
                parent->candidates[axis][line] & ~get_attacked_columns(queen, square[axis], line);
            if (!child->candidates[axis][line])
                return false;
        }
    }
    return true;
}

static Line select_line(const CoverState *state) {
    Line best = {.candidate_count = UINT32_MAX};
    for (Axis axis = AXIS_ROWS; axis < AXIS_COUNT; axis++)
        for (uint32_t lines = state->free_lines[axis]; lines && best.candidate_count > 1;
             lines &= lines - 1) {
            const uint32_t line = count_trailing_zeros(lines);
            const uint32_t candidate_count = popcount(state->candidates[axis][line]);
            if (candidate_count < best.candidate_count)
                best = (Line){axis, line, candidate_count};
        }
    return best;
}

/* The children of a node, and the parts that share it, are both dealt round robin into groups.
 * A group has one child or one part, and its parts share its children. */
static bool search_part(const CoverState *state, TreePart part, Uint128 *count,
                        CancelToken *token) {
    if (!state->free_lines[AXIS_ROWS]) {
        *count += part.index == 0;
        return true;
    }
    const Line line = select_line(state);
    const uint32_t group_count = (uint32_t)min_size(line.candidate_count, part.count);
    uint32_t candidates = state->candidates[line.axis][line.index];
    for (uint32_t i = 0; i < line.candidate_count; i++, candidates &= candidates - 1) {
        TreePart child_part = part;
        if (group_count > 1) {
            const uint32_t group = i % group_count;
            if (group != part.index % group_count)
                continue;
            child_part = (TreePart){part.index / group_count,
                                    (uint32_t)divide_ceil(part.count - group, group_count)};
        }
        uint32_t square[AXIS_COUNT];
        square[line.axis] = line.index;
        square[AXIS_COLUMNS - line.axis] = count_trailing_zeros(candidates);
        CoverState child;
        if (place_queen(&child, state, square) && !search_part(&child, child_part, count, token))
            return false;
    }
    return line.candidate_count < MIN_POLLED_CHILD_COUNT || !is_cancelled(token);
}

bool run_scalar_search(const Board *board, uint32_t free_rows, uint32_t free_columns, TreePart part,
                       Uint128 *count, CancelToken *token) {
    const Board transposed = transpose_board(board);
    CoverState root = {.free_lines = {[AXIS_ROWS] = free_rows, [AXIS_COLUMNS] = free_columns}};
    for (uint32_t line = 0; line < board->n; line++) {
        root.candidates[AXIS_ROWS][line] = board->allowed[line];
        root.candidates[AXIS_COLUMNS][line] = transposed.allowed[line];
    }
    return search_part(&root, part, count, token);
}
