/* The kernel owes its speed to filling the rows out of order, so its solutions need sorting. */
#include "engines/bitboard/sorted_solutions.h"

#include <string.h>

typedef struct {
    SearchContext search;
    const EnumerationOptions *options;
    SortedSolutions *sorted;
} SolutionCollector;

static bool collect_solution(SearchContext *search) {
    const SolutionCollector *collector = (const SolutionCollector *)search;
    SortedSolutions *sorted = collector->sorted;
    if (!is_solution_selected(collector->options, search->columns))
        return true;
    sorted->has_overflowed = sorted->solutions.count == collector->options->max_buffered_solutions;
    Solution solution;
    memcpy(solution.columns, search->columns, NQ_MAX_N);
    return !sorted->has_overflowed && append_item(&sorted->solutions, solution);
}

/* A stable counting sort by columns[row]. */
static void sort_by_row(Solution *destination, const Solution *source, size_t count, uint32_t row) {
    size_t offsets[NQ_MAX_N + 1] = {};
    for (size_t i = 0; i < count; i++)
        offsets[source[i].columns[row] + 1]++;
    for (size_t column = 1; column < NQ_MAX_N; column++)
        offsets[column] += offsets[column - 1];
    for (size_t i = 0; i < count; i++)
        destination[offsets[source[i].columns[row]]++] = source[i];
}

/* A least-significant-digit radix sort on the last `row_count` of n rows, into `buffer` and back.
 * The last row follows from the others, so it is a key only to make the number of passes even. */
static bool sort_solutions(SolutionArray *solutions, uint32_t n, uint32_t row_count,
                           SolutionArray *buffer) {
    if (!reserve_array(buffer, solutions->count))
        return false;
    for (uint32_t pass_count = row_count / 2 * 2; pass_count; pass_count -= 2) {
        const uint32_t row = n - row_count + pass_count - 1;
        sort_by_row(buffer->items, solutions->items, solutions->count, row);
        sort_by_row(solutions->items, buffer->items, solutions->count, row - 1);
    }
    return true;
}

bool find_sorted_solutions(SortedSolutions *sorted, const EnumerationOptions *options,
                           const SearchKernel *kernel, const SubtreePart *part,
                           EnumerationWorker *worker) {
    SolutionCollector collector = {
        .search = {.board = part->board,
                   .frontiers = &worker->frontiers,
                   .token = &worker->worker.token,
                   .visit_solution = collect_solution},
        .options = options,
        .sorted = sorted,
    };
    sorted->solutions.count = 0;
    sorted->has_overflowed = false;
    for (size_t i = 0; i < part->task_count; i += part->stride) {
        memcpy(collector.search.columns, part->tasks[i].queens.columns, NQ_MAX_N);
        if (!kernel->search_subtree(&collector.search, &part->tasks[i].node))
            return sorted->has_overflowed || set_kernel_error(&worker->worker);
    }
    const uint32_t n = options->board.n;
    return sort_solutions(&sorted->solutions, n, n - part->prefix_length, &worker->sort_buffer) ||
           set_memory_error(&worker->worker.error);
}

/* The solutions of a part that are still to be emitted: at least one. */
typedef struct {
    const Solution *next;
    const Solution *end;
} Cursor;

static bool is_before(Cursor first, Cursor second) {
    return memcmp(first.next, second.next, sizeof *first.next) < 0;
}

/* Restores a binary min-heap in which only heap[index] may be too large. */
static void sift_down(Cursor *heap, size_t count, size_t index) {
    const Cursor cursor = heap[index];
    for (size_t child; (child = 2 * index + 1) < count; index = child) {
        child += child + 1 < count && is_before(heap[child + 1], heap[child]);
        if (is_before(cursor, heap[child]))
            break;
        heap[index] = heap[child];
    }
    heap[index] = cursor;
}

bool emit_sorted_solutions(Enumerator *enumerator, const SortedSolutions *parts,
                           size_t part_count) {
    Cursor heap[MAX_BUFFER_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < part_count; i++) {
        const SolutionArray *solutions = &parts[i].solutions;
        if (solutions->count)
            heap[count++] = (Cursor){solutions->items, solutions->items + solutions->count};
    }
    for (size_t index = count / 2; index-- > 0;)
        sift_down(heap, count, index);
    while (count) {
        if (!emit_solution(enumerator, heap->next->columns))
            return false;
        if (++heap->next == heap->end)
            heap[0] = heap[--count];
        if (count > 1)
            sift_down(heap, count, 0);
    }
    return true;
}
