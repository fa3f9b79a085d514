/* The array solver: one column for each row, a scan for conflicts, and recursion. The fast engines
 * are tested against it, so it stays plain, and its whole search is one unit. */
#include "engines/engine.h"

#include <stdlib.h>

typedef struct {
    Job job;
    Board board;
} ReferenceJob;

typedef struct {
    const Board *board;
    Enumerator *enumerator; /* nullptr for a count */
    CancelToken *token;
    Uint128 solution_count;
} ReferenceSearch;

static bool is_square_safe(const uint8_t *columns, uint32_t row, uint32_t column) {
    for (uint32_t other_row = 0; other_row < row; other_row++) {
        const uint32_t distance = row - other_row;
        if (columns[other_row] == column || columns[other_row] + distance == column ||
            columns[other_row] == column + distance)
            return false;
    }
    return true;
}

/* `columns` holds the queens above `row`. Returns false if the token or the callback stops it. */
static bool search_row(ReferenceSearch *search, uint8_t *columns, uint32_t row) {
    const Board *board = search->board;
    if (row == board->n) {
        Enumerator *enumerator = search->enumerator;
        search->solution_count++;
        return !enumerator || !is_solution_selected(&enumerator->options, columns) ||
               emit_solution(enumerator, columns);
    }
    for (uint32_t column = 0; column < board->n; column++) {
        if (!(board->allowed[row] >> column & 1) || !is_square_safe(columns, row, column))
            continue;
        columns[row] = (uint8_t)column;
        if (!search_row(search, columns, row + 1))
            return false;
    }
    return !is_cancelled(search->token);
}

static bool count_solutions(Job *job, Worker *worker, uint64_t /*unit*/, Uint128 *value) {
    ReferenceSearch search = {.board = &((ReferenceJob *)job)->board, .token = &worker->token};
    if (!search_row(&search, (uint8_t[NQ_MAX_N]){}, 0))
        return set_cancelled_error(&worker->error);
    *value = search.solution_count;
    return true;
}

static bool enumerate_solutions(Job *job, Worker *worker, uint64_t /*unit*/, Uint128 * /*value*/) {
    Enumerator *enumerator = (Enumerator *)job;
    ReferenceSearch search = {
        .board = &enumerator->options.board, .enumerator = enumerator, .token = &worker->token};
    if (search_row(&search, (uint8_t[NQ_MAX_N]){}, 0))
        enumerator->is_finished = true;
    return enumerator->is_finished || set_cancelled_error(&worker->error);
}

static void destroy_reference_job(Job *job) { free(job); }

static Job *create_reference_job(const Board *board, const JobOptions * /*options*/, Error *error) {
    static const JobOperations operations = {.get_batch = get_single_unit_batch,
                                             .compute_batch = compute_units_serially,
                                             .compute_unit = count_solutions,
                                             .destroy = destroy_reference_job};
    ReferenceJob *self = malloc(sizeof *self);
    if (!self) {
        set_memory_error(error);
        return nullptr;
    }
    *self = (ReferenceJob){.job = {.operations = &operations, .unit_count = 1, .batch_count = 1},
                           .board = *board};
    return &self->job;
}

/* The search finds the solutions in order, so its job emits them directly. */
static Enumerator *create_reference_enumerator(const EnumerationOptions *options,
                                               const JobOptions * /*job_options*/, Error *error) {
    static const JobOperations operations = {.get_batch = get_single_unit_batch,
                                             .compute_batch = compute_units_serially,
                                             .compute_unit = enumerate_solutions,
                                             .destroy = destroy_reference_job};
    Enumerator *enumerator = malloc(sizeof *enumerator);
    if (!enumerator) {
        set_memory_error(error);
        return nullptr;
    }
    *enumerator =
        (Enumerator){.job = {.operations = &operations, .unit_count = 1, .batch_count = 1},
                     .options = *options,
                     .thread_count = 1};
    return enumerator;
}

const Engine reference_engine = {
    .name = "reference",
    .create_job = create_reference_job,
    .create_enumerator = create_reference_enumerator,
};
