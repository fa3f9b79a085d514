/* Backtracking over orbits. The orbit of a square is the square and its images under the rotation.
 * Each step places queens on a whole orbit, so the search is half or a quarter as deep as a count.
 * Every node is invariant, so if it does not attack a square, it attacks none of its orbit. */
#include "engines/rotational.h"

#include "core/arithmetic.h"
#include "engines/bitboard/search_node.h"

#include <stdlib.h>

/* A unit fixes the first `prefix_depth` orbits: a thousand units or more from n = 16. */
constexpr uint32_t MAX_PREFIX_DEPTH = 3;
constexpr uint32_t ROWS_PER_PREFIX_ORBIT = 8;

/* The subtree of a row with a lower index takes microseconds, and skips the cancellation check. */
constexpr uint32_t MIN_POLLED_ROW = 6;

typedef struct {
    Job job;
    Board board; /* allows the squares of the upper half whose orbits have no conflict */
    SearchNode orbits[NQ_MAX_N][NQ_MAX_N]; /* by row and column, for the allowed squares */
    SearchNode root; /* for odd n, the middle row's queen must be on the center square */
    uint32_t prefix_depth;
} RotationalJob;

/* The queens of `orbit` must not attack those of `node`. */
static SearchNode add_orbit(SearchNode node, const SearchNode *orbit) {
    return (SearchNode){node.free_rows & orbit->free_rows, node.free_columns & orbit->free_columns,
                        node.anti_diagonals | orbit->anti_diagonals,
                        node.main_diagonals | orbit->main_diagonals};
}

/* Returns false if the queens of the orbit attack each other. */
static bool build_orbit(SearchNode *orbit, const Board *empty_board, Rotation rotation,
                        uint32_t row, uint32_t column) {
    *orbit = make_root_node(empty_board);
    const uint32_t first_row = row;
    const uint32_t first_column = column;
    do {
        if (!(orbit->free_rows >> row & get_candidates(empty_board, orbit, row) >> column & 1))
            return false;
        *orbit = add_queen(*orbit, row, column);
        for (uint32_t quarter = 0; quarter < rotation; quarter++) {
            const uint32_t rotated_column = empty_board->n - 1 - row;
            row = column;
            column = rotated_column;
        }
    } while (row != first_row || column != first_column);
    return true;
}

/* Rows are filled from the middle up, since central queens attack the most squares. */
static uint32_t select_next_row(const RotationalJob *self, const SearchNode *node) {
    return find_highest_bit(node->free_rows & make_low_mask(self->board.n / 2));
}

/* At most 32 * 30 * ... * 2 < 2^61 placements of orbits exist, so `*count` cannot overflow. */
static bool count_completions(const RotationalJob *self, const SearchNode *node, uint64_t *count,
                              CancelToken *token) {
    if (!node->free_rows) {
        ++*count;
        return true;
    }
    const uint32_t row = select_next_row(self, node);
    for (uint32_t columns = get_candidates(&self->board, node, row); columns;
         columns &= columns - 1) {
        const SearchNode child =
            add_orbit(*node, &self->orbits[row][count_trailing_zeros(columns)]);
        if (!count_completions(self, &child, count, token))
            return false;
    }
    return row < MIN_POLLED_ROW || !is_cancelled(token);
}

/* The mixed-radix digits of `unit` are the columns of the first orbits. The first column is left of
 * the middle, so each solution also represents its mirror image, which is invariant too. */
static bool compute_rotational_unit(Job *job, Worker *worker, uint64_t unit, Uint128 *value) {
    const RotationalJob *self = (const RotationalJob *)job;
    SearchNode node = self->root;
    uint32_t radix = self->board.n / 2;
    for (uint32_t depth = 0; depth < self->prefix_depth; depth++) {
        const uint32_t row = select_next_row(self, &node);
        const uint32_t column = (uint32_t)(unit % radix);
        if (!(get_candidates(&self->board, &node, row) >> column & 1))
            return true;
        node = add_orbit(node, &self->orbits[row][column]);
        unit /= radix;
        radix = self->board.n;
    }
    uint64_t count = 0;
    if (!count_completions(self, &node, &count, &worker->token))
        return set_cancelled_error(&worker->error);
    *value = (Uint128)count * 2;
    return true;
}

static void destroy_rotational_job(Job *job) { free(job); }

static const JobOperations rotational_job_operations = {
    .get_batch = get_single_unit_batch,
    .compute_batch = compute_units_serially,
    .compute_unit = compute_rotational_unit,
    .destroy = destroy_rotational_job,
};

Job *create_rotational_job(uint32_t n, Rotation rotation, Error *error) {
    RotationalJob *self = calloc(1, sizeof *self);
    if (!self) {
        set_memory_error(error);
        return nullptr;
    }
    const Board empty_board = make_empty_board(n);
    self->board.n = n;
    for (uint32_t row = 0; row < n / 2; row++)
        for (uint32_t column = 0; column < n; column++)
            if (build_orbit(&self->orbits[row][column], &empty_board, rotation, row, column))
                self->board.allowed[row] |= 1U << column;
    self->root = make_root_node(&empty_board);
    if (n % 2)
        self->root = add_queen(self->root, n / 2, n / 2);

    /* At most max(n / 4, 1), so that each orbit finds a free row even under QUARTER_TURN. */
    self->prefix_depth = (uint32_t)min_size(n / ROWS_PER_PREFIX_ORBIT + 1, MAX_PREFIX_DEPTH);
    uint64_t unit_count = n / 2;
    for (uint32_t depth = 1; depth < self->prefix_depth; depth++)
        unit_count *= n;
    self->job = (Job){.operations = &rotational_job_operations,
                      .unit_count = unit_count,
                      .batch_count = unit_count};
    return &self->job;
}
