/* Each round takes the next few small subtrees in lexicographic order, or one large subtree in
 * several parts. Its job sorts the solutions of each part, and emit_subtree emits them. No worker
 * runs during the caller's callback, so a slow consumer costs neither memory nor a spinning core.
 */
#include "engines/bitboard/enumerate.h"

#include "core/matching.h"
#include "engines/bitboard/sorted_solutions.h"

#include <stdlib.h>

/* Emitting is serial, so more threads would gain nothing. Eight buffers each balance the load. */
constexpr uint32_t MAX_ENUMERATION_THREADS = 16;
constexpr uint32_t BUFFERS_PER_THREAD = MAX_BUFFER_COUNT / MAX_ENUMERATION_THREADS;

/* Evens out the sizes of the parts of a large subtree. */
constexpr size_t TASKS_PER_PART = 8;

/* Of each thread. Rounds then double in cost, so that a short list does not wait for a full one. */
constexpr uint64_t FIRST_ROUND_COST = 2 * MILLISECOND;

/* A subtree that overflows was underestimated, by an unknown factor. */
constexpr uint32_t OVERFLOW_RANGE_COUNT = 4;

/* With smaller buffers, most subtrees would overflow and be searched several times. */
constexpr size_t MIN_BUFFERED_SOLUTIONS = 2048;

typedef struct {
    Enumerator enumerator; /* unit i of its job fills sorted[i] */
    const SearchKernel *kernel;
    SubtreeStack pending;
    Subtree round[MAX_BUFFER_COUNT];
    size_t subtree_count;       /* in `round` */
    size_t emitted_count;       /* of those */
    size_t part_count;          /* of each: 1, unless the round is one large subtree */
    PartialSolutionArray tasks; /* of a large subtree */
    SortedSolutions sorted[MAX_BUFFER_COUNT];
} BitboardEnumerator;

/* If a subtree of the previous round overflowed, pushes its ranges, and the subtrees after it. */
static bool requeue_subtrees(BitboardEnumerator *self) {
    if (self->emitted_count == self->subtree_count)
        return true;
    for (size_t i = self->subtree_count - 1; i > self->emitted_count; i--)
        if (!append_item(&self->pending.subtrees, self->round[i]))
            return false;
    return push_ranges(&self->pending, &self->round[self->emitted_count], OVERFLOW_RANGE_COUNT);
}

static bool fill_round(BitboardEnumerator *self) {
    SubtreeStack *pending = &self->pending;
    const size_t buffer_count = (size_t)self->enumerator.thread_count * BUFFERS_PER_THREAD;
    self->subtree_count = self->emitted_count = 0;
    self->part_count = 1;
    const Cost max_cost =
        2 * pending->searched_cost + (Cost)FIRST_ROUND_COST * self->enumerator.thread_count;
    while (self->subtree_count < buffer_count && pending->subtrees.count &&
           pending->searched_cost <= max_cost) {
        SubtreeClass subtree_class;
        Cost cost;
        if (!classify_top_subtree(pending, &subtree_class, &cost))
            return false;
        if (subtree_class == SUBTREE_DIVIDED)
            continue;
        if (subtree_class == SUBTREE_LARGE && self->subtree_count)
            return true;
        pending->searched_cost += cost;
        self->round[self->subtree_count++] = pending->subtrees.items[--pending->subtrees.count];
        if (subtree_class == SUBTREE_LARGE) {
            const SearchBoard board = make_subtree_board(pending, self->round);
            self->part_count = buffer_count;
            return divide_into_tasks(&self->tasks, &board, &self->round->prefix,
                                     buffer_count * TASKS_PER_PART);
        }
    }
    return true;
}

static bool prepare_round(Enumerator *enumerator, Error *error) {
    BitboardEnumerator *self = (BitboardEnumerator *)enumerator;
    if (!requeue_subtrees(self) || !fill_round(self))
        return set_memory_error(error);
    enumerator->job.unit_count = self->subtree_count * self->part_count;
    enumerator->job.batch_count = enumerator->job.unit_count;
    enumerator->is_finished = self->subtree_count == 0;
    return true;
}

static bool sort_part(Job *job, Worker *worker, uint64_t unit, Uint128 * /*value*/) {
    BitboardEnumerator *self = (BitboardEnumerator *)job;
    const Subtree *subtree = &self->round[unit / self->part_count];
    const SearchBoard board = make_subtree_board(&self->pending, subtree);
    SubtreePart part = {.board = &board,
                        .tasks = &subtree->prefix,
                        .task_count = 1,
                        .stride = self->part_count,
                        .prefix_length = board.by_row.n - popcount(subtree->prefix.node.free_rows)};
    if (self->part_count > 1) {
        const size_t first = min_size(unit, self->tasks.count);
        part.tasks = self->tasks.items + first;
        part.task_count = self->tasks.count - first;
    }
    SortedSolutions sorted = self->sorted[unit]; /* a local copy avoids false sharing */
    const bool succeeded = find_sorted_solutions(&sorted, &self->enumerator.options, self->kernel,
                                                 &part, (EnumerationWorker *)worker);
    self->sorted[unit] = sorted;
    return succeeded;
}

static bool emit_subtree(Enumerator *enumerator) {
    BitboardEnumerator *self = (BitboardEnumerator *)enumerator;
    if (self->emitted_count == self->subtree_count)
        return false;
    const SortedSolutions *parts = &self->sorted[self->emitted_count * self->part_count];
    for (size_t i = 0; i < self->part_count; i++)
        if (parts[i].has_overflowed)
            return false;
    if (!emit_sorted_solutions(enumerator, parts, self->part_count))
        return false;
    enumerator->emitted_fraction += self->round[self->emitted_count++].fraction;
    return true;
}

static void destroy_enumeration_worker(Job * /*job*/, Worker *worker) {
    free_array(&((EnumerationWorker *)worker)->frontiers);
    free_array(&((EnumerationWorker *)worker)->sort_buffer);
}

static void destroy_bitboard_enumerator(Job *job) {
    BitboardEnumerator *self = (BitboardEnumerator *)job;
    free_array(&self->pending.subtrees);
    free_array(&self->tasks);
    for (size_t i = 0; i < MAX_BUFFER_COUNT; i++)
        free_array(&self->sorted[i].solutions);
    free(self);
}

static const JobOperations round_operations = {
    .get_batch = get_single_unit_batch,
    .compute_batch = compute_units_serially,
    .compute_unit = sort_part,
    .destroy_worker = destroy_enumeration_worker,
    .destroy = destroy_bitboard_enumerator,
};

/* Halves options->max_buffered_solutions until the buffers fit. Each thread has one more for
 * sorting. */
static bool fit_buffers(EnumerationOptions *options, const JobOptions *job_options, Error *error) {
    const size_t search_bytes =
        get_max_search_bytes(get_search_kernel(job_options->isa), &options->board);
    for (;; options->max_buffered_solutions /= 2) {
        const size_t buffer_bytes =
            get_max_array_bytes(options->max_buffered_solutions * sizeof(Solution));
        const size_t required_bytes =
            job_options->thread_count * (search_bytes + (BUFFERS_PER_THREAD + 1) * buffer_bytes);
        if (required_bytes <= job_options->memory_bytes ||
            options->max_buffered_solutions <= MIN_BUFFERED_SOLUTIONS)
            return check_memory_limit(job_options, required_bytes, error);
    }
}

Enumerator *create_bitboard_enumerator(const EnumerationOptions *options,
                                       const JobOptions *job_options, Error *error) {
    JobOptions resources = *job_options;
    resources.thread_count = (uint32_t)min_size(resources.thread_count, MAX_ENUMERATION_THREADS);
    EnumerationOptions fitted_options = *options;
    if (!fit_buffers(&fitted_options, &resources, error))
        return nullptr;
    const Subtree root = {.prefix.node = make_root_node(&options->board), .fraction = 1};
    BitboardEnumerator *self = calloc(1, sizeof *self);
    if (!self || !append_item(&self->pending.subtrees, root)) {
        free(self);
        set_memory_error(error);
        return nullptr;
    }
    self->enumerator = (Enumerator){
        .job = {.operations = &round_operations, .worker_size = sizeof(EnumerationWorker)},
        .options = fitted_options,
        .thread_count = resources.thread_count,
        .prepare_round = prepare_round,
        .emit_subtree = emit_subtree,
    };
    self->kernel = get_search_kernel(job_options->isa);
    const Board reduced = reduce_board(&options->board);
    self->pending.board = make_search_board(&reduced);
    self->pending.has_uniform_rows = self->pending.board.is_empty || options->is_unique;
    self->pending.max_large_solutions = self->enumerator.options.max_buffered_solutions *
                                        self->enumerator.thread_count * BUFFERS_PER_THREAD;
    return &self->enumerator;
}
