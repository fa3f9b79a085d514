/* Selects the engine for a board from the engines' cost models. */
#ifndef NQ_API_ENGINE_SELECTION_H
#define NQ_API_ENGINE_SELECTION_H

#include "engines/engine.h"

typedef struct {
    nq_engine engine; /* not NQ_ENGINE_AUTO */
    Board board;      /* to give to the engine */
    Cost cost;        /* 0 if the engine has no model */
} EngineSelection;

/* Keeps `board`, and a `requested` engine other than NQ_ENGINE_AUTO, which must be valid. */
EngineSelection select_engine(nq_engine requested, const Board *board, const JobOptions *options);

/* Also selects the cheapest of several boards that have as many solutions as `board`. The result is
 * the same for all its rotations and reflections. */
EngineSelection select_count_engine(nq_engine requested, const Board *board,
                                    const JobOptions *options);

/* The engine rule of the journal format, whose results must never change. */
EngineSelection select_journal_engine(const Board *board);

#endif
