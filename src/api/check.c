/* Checks the results of other solvers. */
#include "api/list.h"
#include "api/options.h"
#include "core/known_counts.h"
#include "core/solution.h"
#include "core/solution_set.h"
#include "core/symmetry.h"

#include <inttypes.h>
#include <stdio.h>

constexpr size_t SOLUTION_NAME_SIZE = 64;

typedef struct {
    Call *call;
    nq_coverage coverage;
    uint64_t solution_count; /* that have passed */
    U64Array scratch;
    SolutionSet set; /* of those solutions, or of their least images */
} Checker;

static bool check_claimed_count(uint32_t n, Uint128 count, bool is_unique, Error *error) {
    return is_unique ? check_known_class_count(n, count, error)
                     : check_known_count(n, count, error);
}

static const char *name_solution(uint64_t number, uint64_t line, char name[SOLUTION_NAME_SIZE]) {
    if (line)
        snprintf(name, SOLUTION_NAME_SIZE, "line %" PRIu64 " (solution %" PRIu64 ")", line, number);
    else
        snprintf(name, SOLUTION_NAME_SIZE, "solution %" PRIu64, number);
    return name;
}

static bool record_solution(Checker *checker, const nq_candidate *candidate, Error *error) {
    SolutionSet *set = &checker->set;
    const uint32_t n = candidate->n;
    if (set->count && n != set->n)
        return set_error(error, NQ_CHECK_FAILED,
                         "n is %" PRIu32 ", but the solutions before it have n = %" PRIu32, n,
                         set->n);
    if (n > NQ_MAX_N)
        return set_error(error, NQ_BAD_INPUT,
                         "n is %" PRIu32 "; the maximum for a complete list is %d", n, NQ_MAX_N);
    set->n = n;
    uint8_t columns[NQ_MAX_N];
    for (uint32_t row = 0; row < n; row++)
        columns[row] = (uint8_t)candidate->columns[row];
    const bool is_unique = checker->coverage == NQ_COVERAGE_CLASSES;
    if (is_unique)
        replace_by_least_image(columns, n);
    const uint32_t number = find_solution(set, columns);
    if (!number)
        return add_solution(set, columns, candidate->line, error);
    char name[SOLUTION_NAME_SIZE];
    return set_error(error, NQ_CHECK_FAILED, "a duplicate of %s%s",
                     name_solution(number, set->lines[number - 1], name),
                     is_unique ? ", up to rotation and reflection" : "");
}

static bool check_candidate(Checker *checker, const nq_candidate *candidate) {
    if (candidate->n && !REQUIRE_ARGUMENT(checker->call, candidate->columns))
        return false;
    Error error;
    if (check_solution(candidate->columns, candidate->n, &checker->scratch, &error) &&
        (checker->coverage == NQ_COVERAGE_ANY || record_solution(checker, candidate, &error)))
        return true;
    char name[SOLUTION_NAME_SIZE];
    return set_error(&checker->call->error, error.status, "%s: %s",
                     name_solution(checker->solution_count + 1, candidate->line, name),
                     error.message);
}

static bool require_solution(const uint8_t *columns, uint32_t n, void *context) {
    const Checker *checker = context;
    if (find_solution(&checker->set, columns))
        return true;
    char list[NQ_MAX_N * sizeof " 255"] = "";
    for (uint32_t row = 0; row < n; row++)
        snprintf(list + strlen(list), sizeof " 255", " %d", columns[row]);
    return set_error(&checker->call->error, NQ_CHECK_FAILED,
                     "the list of %" PRIu64 " is incomplete: the first missing %s has the columns%s"
                     ", from 0",
                     checker->solution_count,
                     checker->coverage == NQ_COVERAGE_CLASSES ? "class" : "solution", list);
}

/* The solutions are valid and distinct, so only a list of the wrong length needs a search. That
 * reaches a missing solution after at most as many as were read. */
static bool check_coverage(Checker *checker) {
    Call *call = checker->call;
    const uint32_t n = checker->set.n;
    const bool is_unique = checker->coverage == NQ_COVERAGE_CLASSES;
    call->result->published = has_known_count(n);
    if (call->result->published &&
        check_claimed_count(n, checker->solution_count, is_unique, &(Error){}))
        return true;
    return list_solutions(call, &(nq_board){.n = n}, is_unique, require_solution, checker);
}

static bool check_candidates(Checker *checker, nq_candidate_fn next) {
    Call *call = checker->call;
    if (checker->coverage > NQ_COVERAGE_CLASSES)
        return set_error(&call->error, NQ_BAD_INPUT, "coverage is %d, which is not an nq_coverage",
                         (int)checker->coverage);
    if (!reject_journal_and_shard(call, "a check"))
        return false;
    resolve_memory_limit(call);
    checker->set.max_bytes = call->options.memory_bytes;
    for (nq_candidate candidate = {}; next(&candidate, call->options.context);
         checker->solution_count++)
        if (!poll_progress(&call->reporter, &call->error) || !check_candidate(checker, &candidate))
            return false;
    if (!checker->solution_count)
        return set_error(&call->error, NQ_BAD_INPUT, "there is no solution to check");
    return checker->coverage == NQ_COVERAGE_ANY || check_coverage(checker);
}

nq_status nq_check_solutions(nq_candidate_fn next, nq_coverage coverage, const nq_options *options,
                             nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, next))
        return end_call(&call);
    Checker checker = {.call = &call, .coverage = coverage};
    check_candidates(&checker, next);
    result->count = to_public_uint128(checker.solution_count);
    free_array(&checker.scratch);
    destroy_solution_set(&checker.set);
    return end_call(&call);
}

nq_status nq_check_solution(const uint32_t *columns, uint32_t n, nq_result *result) {
    Call call;
    U64Array scratch = {};
    if (begin_call(&call, nullptr, result) && REQUIRE_ARGUMENT(&call, columns) &&
        check_solution(columns, n, &scratch, &call.error))
        result->count = to_public_uint128(1);
    free_array(&scratch);
    return end_call(&call);
}

nq_status nq_check_count(uint32_t n, nq_number count, bool unique, nq_result *result) {
    Call call;
    if (begin_call(&call, nullptr, result)) {
        result->count = count;
        result->published = has_known_count(n);
        check_claimed_count(n, from_public_uint128(count), unique, &call.error);
    }
    return end_call(&call);
}
