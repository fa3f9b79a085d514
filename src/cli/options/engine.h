/* The options that select the engine, the instruction set, the thread count and the memory. */
#ifndef NQ_CLI_OPTIONS_ENGINE_H
#define NQ_CLI_OPTIONS_ENGINE_H

#include "cli/options/arguments.h"
#include "nqueens.h"

constexpr OptionSet RESOURCE_OPTIONS = OPTION_BIT(THREADS) | OPTION_BIT(MEMORY);
constexpr OptionSet ENGINE_OPTIONS =
    OPTION_BIT(ENGINE) | OPTION_BIT(ISA) | RESOURCE_OPTIONS | OPTION_BIT(QUIET);

/* Above this n the reference engine takes more than seconds, so only --engine selects it. */
constexpr uint32_t REFERENCE_MAX_N = 13;

/* Exits with EXIT_BAD_INPUT if `text` is not a value of --engine. */
nq_engine parse_engine_name(const char *text);

/* Parses --engine, --isa, --device, --threads and --memory. Exits with EXIT_BAD_INPUT on an invalid
 * value. */
nq_options parse_engine_options(const Arguments *arguments);

#endif
