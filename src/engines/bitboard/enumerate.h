/* The bitboard engine's enumerator, which uses several threads and bounded memory. */
#ifndef NQ_ENGINES_BITBOARD_ENUMERATE_H
#define NQ_ENGINES_BITBOARD_ENUMERATE_H

#include "engines/engine.h"

/* Implements Engine.create_enumerator. */
Enumerator *create_bitboard_enumerator(const EnumerationOptions *options,
                                       const JobOptions *job_options, Error *error);

#endif
