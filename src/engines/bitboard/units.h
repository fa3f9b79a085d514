/* Divides a search into work units. */
#ifndef NQ_ENGINES_BITBOARD_UNITS_H
#define NQ_ENGINES_BITBOARD_UNITS_H

#include "core/array.h"
#include "engines/bitboard/search_node.h"

typedef struct {
    SearchNode node;
    uint32_t weight_log2; /* 1 if `node` also represents its mirror image, else 0 */
    bool is_symmetric;    /* a left-right reflection maps the board and `node` onto themselves */
} BitboardUnit;

typedef ARRAY(BitboardUnit) BitboardUnitList;

/* These fill the empty list `units`, which the caller frees, and return false if an allocation
 * fails. */

/* Journals depend on these units, so their rule in docs/bitboard.md must never change. It branches
 * only on rows, so the units of a board with tight columns repeat some of each other's work. */
bool build_journal_units(BitboardUnitList *units, const Board *board);

/* Nodes of the kernel's own tree, which repeat no work. Stops at `min_count` units, or where
 * build_journal_units would. */
bool build_count_units(BitboardUnitList *units, const SearchBoard *board, size_t min_count);

#endif
