#include "engines/registry.h"

const Engine *get_engine(nq_engine id) {
    static const Engine *const engines[] = {
        [NQ_ENGINE_SPLIT] = &split_engine,         [NQ_ENGINE_BITBOARD] = &bitboard_engine,
        [NQ_ENGINE_REFERENCE] = &reference_engine, [NQ_ENGINE_SCALAR] = &scalar_engine,
        [NQ_ENGINE_BITMASK] = &bitmask_engine,
    };
    return (size_t)id < sizeof engines / sizeof *engines ? engines[id] : nullptr;
}

const char *nq_engine_name(nq_engine engine) {
    return engine == NQ_ENGINE_AUTO ? "auto"
           : get_engine(engine)     ? get_engine(engine)->name
                                    : nullptr;
}
