/* The classic solver. It fills the rows from the top, and keeps the squares of the current row that
 * earlier queens attack in three bitmasks, in which bit c is column c. docs/engines.md compares it
 * with the other engines. */
#include "engines/engine.h"

#include <stdlib.h>
#include <string.h>

/* Under a millisecond of search. */
constexpr uint32_t NODES_PER_POLL = 1 << 16;

/* The stack holds the children of at most one node in each row r, which has at most n - r. */
constexpr size_t MAX_STACK_SIZE = NQ_MAX_N * (NQ_MAX_N + 1) / 2;

typedef struct {
    Job job;
    Board board;
    bool is_symmetric; /* from left to right, as an empty board is */
} BitmaskJob;

/* The state of the search when every row above `row` has a queen. */
typedef struct {
    uint32_t row;
    uint32_t candidates; /* the safe squares of that row */
    uint32_t columns;    /* these three are the squares of that row that the queens attack */
    uint32_t main_diagonals;
    uint32_t anti_diagonals;
} Node;

/* In the next row, a diagonal is one column further to the right or to the left. */
static Node place_queen(Node node, uint32_t queen, const uint32_t *allowed) {
    Node child = {.row = node.row + 1,
                  .columns = node.columns | queen,
                  .main_diagonals = (node.main_diagonals | queen) << 1,
                  .anti_diagonals = (node.anti_diagonals | queen) >> 1};
    child.candidates =
        allowed[child.row] & ~(child.columns | child.main_diagonals | child.anti_diagonals);
    return child;
}

/* A depth-first search with an explicit stack. allowed[n] is 0, so the last row has no children.
 * Returns false if the token stops the search. */
static bool count_solutions(const uint32_t *allowed, uint32_t n, CancelToken *token,
                            Uint128 *solution_count) {
    Node stack[MAX_STACK_SIZE];
    stack[0] = (Node){.candidates = allowed[0]};
    Node *stack_end = stack + (allowed[0] != 0);
    for (uint32_t node_count = 1; stack_end != stack; node_count++) {
        Node node = *--stack_end;
        if (node.row + 1 == n)
            ++*solution_count; /* only one column is left */
        do {
            const uint32_t queen = node.candidates & -node.candidates; /* the lowest set bit */
            const Node child = place_queen(node, queen, allowed);
            /* A CPU cannot predict a dead end, so one is overwritten instead of skipped. */
            *stack_end = child;
            stack_end += child.candidates != 0;
            node.candidates &= node.candidates - 1;
        } while (node.candidates);
        if (node_count % NODES_PER_POLL == 0 && is_cancelled(token))
            return false;
    }
    return true;
}

/* Unit n * a + b has the first two queens in columns a and b. The first row alone would give work
 * to only n / 2 threads. */
static bool compute_bitmask_unit(Job *job, Worker *worker, uint64_t unit, Uint128 *value) {
    const BitmaskJob *self = (const BitmaskJob *)job;
    const uint32_t n = self->board.n;
    if (n == 0) {
        *value = 1; /* the placement of no queens */
        return true;
    }
    const uint32_t first_column = (uint32_t)unit / n;
    uint32_t allowed[NQ_MAX_N + 1] = {};
    memcpy(allowed, self->board.allowed, sizeof self->board.allowed);
    allowed[0] &= 1U << first_column;
    allowed[1] &= 1U << unit % n;
    if (!count_solutions(allowed, n, &worker->token, value))
        return set_cancelled_error(&worker->error);
    if (self->is_symmetric && 2 * first_column + 1 != n)
        *value *= 2; /* for the mirror images */
    return true;
}

static void destroy_bitmask_job(Job *job) { free(job); }

static const JobOperations bitmask_job_operations = {.get_batch = get_single_unit_batch,
                                                     .compute_batch = compute_units_serially,
                                                     .compute_unit = compute_bitmask_unit,
                                                     .destroy = destroy_bitmask_job};

/* On a symmetric board, the solutions that start in the right half mirror those in the left. */
static Job *create_bitmask_job(const Board *board, const JobOptions * /*options*/, Error *error) {
    BitmaskJob *self = malloc(sizeof *self);
    if (!self) {
        set_memory_error(error);
        return nullptr;
    }
    const Board mirrored = mirror_board(board);
    const bool is_symmetric = are_boards_equal(board, &mirrored);
    const uint32_t first_column_count = is_symmetric ? (board->n + 1) / 2 : board->n;
    const uint32_t unit_count = board->n ? first_column_count * board->n : 1;
    *self = (BitmaskJob){
        .job = {&bitmask_job_operations, .unit_count = unit_count, .batch_count = unit_count},
        .board = *board,
        .is_symmetric = is_symmetric};
    return &self->job;
}

/* An empty board takes about 6^n picoseconds. This only decides whether to start threads. */
static Cost estimate_bitmask_cost(const Board *board, const JobOptions * /*options*/) {
    Cost cost = 1;
    for (uint32_t row = 0; row < board->n; row++)
        cost *= 6;
    return cost;
}

const Engine bitmask_engine = {
    .name = "bitmask", .create_job = create_bitmask_job, .estimate_cost = estimate_bitmask_cost};
