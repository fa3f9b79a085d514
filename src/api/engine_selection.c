#include "api/engine_selection.h"

#include "core/matching.h"
#include "engines/registry.h"

/* On empty boards the engines take about equally long at n = 13. */
constexpr uint32_t MIN_SPLIT_N = 14;

/* Comparing alternatives takes about as long as a count of this cost. */
constexpr uint64_t MIN_COMPARED_COST = 500 * MICROSECOND;

/* A journal records another image of its board only to make a long count short. The
 * image may have a single unit, which would leave a long count nothing to resume or to share. */
constexpr uint64_t MIN_REPLACED_COST = 10 * SECOND;
constexpr uint64_t MAX_IMAGE_COST = 60 * SECOND;
constexpr uint32_t MIN_IMAGE_SPEEDUP = 8;

static EngineSelection make_selection(nq_engine id, const Board *board, const JobOptions *options) {
    const Engine *engine = get_engine(id);
    return (EngineSelection){id, *board,
                             engine->estimate_cost ? engine->estimate_cost(board, options) : 0};
}

EngineSelection select_engine(nq_engine requested, const Board *board, const JobOptions *options) {
    if (requested == NQ_ENGINE_AUTO && is_board_empty(board))
        requested = board->n >= MIN_SPLIT_N ? NQ_ENGINE_SPLIT : NQ_ENGINE_BITBOARD;
    if (requested != NQ_ENGINE_AUTO)
        return make_selection(requested, board, options);
    const EngineSelection bitboard = make_selection(NQ_ENGINE_BITBOARD, board, options);
    if (bitboard.cost < MIN_COMPARED_COST)
        return bitboard;
    const EngineSelection split = make_selection(NQ_ENGINE_SPLIT, board, options);
    return split.cost < bitboard.cost ? split : bitboard;
}

/* Reflections change a cost little, but transposition can change it a lot: split has a unit for
 * each column selection, and bitboard uses only a left-right symmetry. */
EngineSelection select_count_engine(nq_engine requested, const Board *board,
                                    const JobOptions *options) {
    /* The reference engine checks these transformations too, and bitmask is the textbook search. */
    if (requested == NQ_ENGINE_REFERENCE || requested == NQ_ENGINE_BITMASK || is_board_empty(board))
        return select_engine(requested, board, options);
    const Board reduced = reduce_board(board);
    const Board image = get_canonical_image(&reduced);
    const Board transposed = transpose_board(&image);
    EngineSelection best = select_engine(requested, &image, options);
    if (best.cost < MIN_COMPARED_COST || are_boards_equal(&image, &transposed))
        return best;
    const EngineSelection other = select_engine(requested, &transposed, options);
    return other.cost < best.cost ? other : best;
}

EngineSelection select_journal_engine(const Board *board) {
    if (is_board_empty(board))
        return make_selection(board->n >= 2 ? NQ_ENGINE_SPLIT : NQ_ENGINE_BITBOARD, board,
                              &MODEL_JOB_OPTIONS);
    const EngineSelection given = select_engine(NQ_ENGINE_AUTO, board, &MODEL_JOB_OPTIONS);
    if (given.cost < MIN_REPLACED_COST)
        return given;
    const EngineSelection image = select_count_engine(NQ_ENGINE_AUTO, board, &MODEL_JOB_OPTIONS);
    return image.cost < MAX_IMAGE_COST && image.cost * MIN_IMAGE_SPEEDUP < given.cost ? image
                                                                                      : given;
}

nq_engine nq_select_check_engine(const nq_board *board, nq_engine first) {
    Board allowed;
    if (!board || !init_board(&allowed, board, &(Error){}))
        return NQ_ENGINE_AUTO;
    if (first == NQ_ENGINE_SPLIT)
        return NQ_ENGINE_BITBOARD;
    if (first != NQ_ENGINE_BITBOARD)
        return select_count_engine(NQ_ENGINE_AUTO, &allowed, &MODEL_JOB_OPTIONS).engine;
    return select_count_engine(NQ_ENGINE_SPLIT, &allowed, &MODEL_JOB_OPTIONS).cost <
                   select_count_engine(NQ_ENGINE_SCALAR, &allowed, &MODEL_JOB_OPTIONS).cost
               ? NQ_ENGINE_SPLIT
               : NQ_ENGINE_SCALAR;
}
