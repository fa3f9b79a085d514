/* An enumerator emits the solutions of a board in lexicographic order, in rounds. Until
 * `is_finished` is set, its user calls prepare_round, runs `job`, and then calls emit_subtree until
 * that returns false. destroy_job on `job` destroys the whole enumerator. */
#ifndef NQ_ENGINES_ENUMERATOR_H
#define NQ_ENGINES_ENUMERATOR_H

#include "core/board.h"
#include "engines/job.h"

typedef struct {
    Board board;
    bool is_unique;                /* selects only the first solution of each symmetry class */
    size_t max_buffered_solutions; /* per subtree, at least 1; a larger subtree is split */
    nq_solution_fn callback;
    void *context; /* of `callback` */
} EnumerationOptions;

typedef struct Enumerator Enumerator;

/* The first member of each engine's own enumerator type. */
struct Enumerator {
    Job job; /* the current round */
    EnumerationOptions options;
    uint32_t thread_count;   /* on which to run `job` */
    uint64_t solution_count; /* emitted so far */
    double emitted_fraction; /* of the search tree, from 0 to 1; never decreases */
    bool is_finished;        /* no solution is left, or `callback` has returned false */

    /* Both are nullptr if thread_count is 1 and `job` itself emits all solutions. */

    /* Sets the units of `job` to the next subtrees of the search. */
    bool (*prepare_round)(Enumerator *enumerator, Error *error);

    /* Emits the solutions of the round's next subtree. Returns false if the round is over. */
    bool (*emit_subtree)(Enumerator *enumerator);
};

/* False if options->is_unique is set and a rotation or reflection of `columns` precedes it. */
bool is_solution_selected(const EnumerationOptions *options, const uint8_t *columns);

/* Passes `columns` to the callback, and returns whether to continue. Only the thread that called
 * the library may call this. */
static inline bool emit_solution(Enumerator *enumerator, const uint8_t *columns) {
    const EnumerationOptions *options = &enumerator->options;
    enumerator->solution_count++;
    enumerator->is_finished = !options->callback(columns, options->board.n, options->context);
    return !enumerator->is_finished;
}

#endif
