#include "engines/bitboard/units.h"

/* Part of the definition of a unit. They give an empty n = 16 a thousand units, enough for 64
 * threads, and no board more than 2^14 * 32. */
constexpr uint32_t SQUARES_PER_DOUBLING = 28;
constexpr uint32_t MAX_DOUBLINGS = 14;

typedef LineCandidates LineSelector(const SearchBoard *board, const SearchNode *node);

static bool append_children(BitboardUnitList *units, uint32_t n, const BitboardUnit *parent,
                            LineCandidates line) {
    /* In a symmetric node, the children left of the middle represent those right of it. */
    const bool uses_mirror = parent->is_symmetric && !line.is_column;
    if (uses_mirror)
        line.squares &= make_low_mask((n + 1) / 2);
    while (line.squares) {
        const bool is_left = count_trailing_zeros(line.squares) < n / 2;
        const BitboardUnit child = {.node = take_next_child(&parent->node, &line),
                                    .weight_log2 = parent->weight_log2 || (uses_mirror && is_left),
                                    .is_symmetric = uses_mirror && !is_left};
        if (!append_item(units, child))
            return false;
    }
    return true;
}

/* Expands the root one depth at a time, until there are `min_count` units or all are solutions. */
static bool build_units(BitboardUnitList *units, const SearchBoard *board, size_t min_count,
                        LineSelector *select_line) {
    const BitboardUnit root = {.node = make_root_node(&board->by_row),
                               .is_symmetric = is_mirror_symmetric(&board->by_row)};
    bool succeeded = append_item(units, root);
    for (uint32_t depth = 0; succeeded && depth < board->by_row.n && units->count < min_count;
         depth++) {
        BitboardUnitList parents = *units;
        *units = (BitboardUnitList){};
        for (size_t i = 0; succeeded && i < parents.count; i++)
            succeeded = append_children(units, board->by_row.n, &parents.items[i],
                                        select_line(board, &parents.items[i].node));
        free_array(&parents);
    }
    return succeeded;
}

static size_t get_min_unit_count(const Board *board) {
    return (size_t)1 << min_size(count_allowed_squares(board) / SQUARES_PER_DOUBLING,
                                 MAX_DOUBLINGS);
}

bool build_journal_units(BitboardUnitList *units, const Board *board) {
    const SearchBoard search_board = make_search_board(board);
    return build_units(units, &search_board, get_min_unit_count(board), find_most_constrained_row);
}

bool build_count_units(BitboardUnitList *units, const SearchBoard *board, size_t min_count) {
    return build_units(units, board, min_size(min_count, get_min_unit_count(&board->by_row)),
                       find_most_constrained_line);
}
