/* The table of engines. */
#ifndef NQ_ENGINES_REGISTRY_H
#define NQ_ENGINES_REGISTRY_H

#include "engines/engine.h"

/* Returns nullptr for NQ_ENGINE_AUTO, and for a value past the last engine. */
const Engine *get_engine(nq_engine id);

#endif
