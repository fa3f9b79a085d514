#include "api/options.h"
#include "core/known_counts.h"
#include "engines/rotational.h"

#include <inttypes.h>

static bool count_invariant_solutions(Call *call, uint32_t n, Rotation rotation, nq_number *count) {
    /* The quarter-turn search takes a negligible fraction of the time. */
    call->reporter.job_end_fraction = rotation == HALF_TURN ? 1 : 0;
    if (!compute_and_destroy_job(call, create_rotational_job(n, rotation, &call->error)))
        return false;
    *count = call->result->count;
    return true;
}

/* By Burnside's lemma, the number of classes is the mean number of solutions that a symmetry fixes.
 * For n < 2 all eight symmetries fix the one solution; for n >= 2 no reflection fixes any. */
static bool count_classes(Call *call, uint32_t n, Uint128 total, nq_classes *classes) {
    Uint128 fixed_count = total + SYMMETRY_COUNT - 1;
    classes->half_turn = classes->quarter_turn = to_public_uint128(1);
    if (n >= 2) {
        if (!count_invariant_solutions(call, n, QUARTER_TURN, &classes->quarter_turn) ||
            !count_invariant_solutions(call, n, HALF_TURN, &classes->half_turn) ||
            !check_rotational_counts(n, classes, &call->error))
            return false;
        fixed_count = total + from_public_uint128(classes->half_turn) +
                      2 * from_public_uint128(classes->quarter_turn);
    }
    char text[NQ_NUMBER_SIZE];
    if (fixed_count % SYMMETRY_COUNT || fixed_count < total ||
        total < from_public_uint128(classes->half_turn))
        return set_error(&call->error, NQ_CHECK_FAILED,
                         "n = %" PRIu32 ": no whole number of classes gives a total of %s", n,
                         format_uint128(total, text));
    classes->unique = to_public_uint128(fixed_count / SYMMETRY_COUNT);
    return true;
}

nq_status nq_count_classes(uint32_t n, nq_number total, const nq_options *options,
                           nq_classes *classes, nq_result *result) {
    Call call;
    if (!begin_call(&call, options, result) || !REQUIRE_ARGUMENT(&call, classes))
        return end_call(&call);
    /* The rotational search is scalar backtracking, and is reported as such. */
    call.options.engine = NQ_ENGINE_BITBOARD;
    call.options.isa = NQ_ISA_PORTABLE;
    Board board;
    if (!init_board(&board, &(nq_board){.n = n}, &call.error) || !resolve_options(&call, &board) ||
        !count_classes(&call, n, from_public_uint128(total), classes))
        *classes = (nq_classes){};
    result->count = classes->unique;
    return end_call(&call);
}
