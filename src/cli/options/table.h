/* Every option of the program. A new one needs a row here, its bit in Command.options, and an entry
 * in docs/nqueens.1. */
#ifndef NQ_CLI_OPTIONS_TABLE_H
#define NQ_CLI_OPTIONS_TABLE_H

#include <stdint.h>

/* The enumerator, then the members of Option, in the order of --help. */
/* clang-format off */
#define FOR_EACH_OPTION(ROW) \
    ROW(QUEEN, "queen", 0, "SQUARE", "place a queen, as on b4; a1 is bottom left") \
    ROW(BLOCK, "block", 0, "SQUARE", "allow no queen on the square") \
    ROW(BOARD, "board", 0, "FILE", "read queens (Q), blocked (x) and empty (.) squares") \
    ROW(SYMBOLS, "symbols", 0, "LIST", "the file's characters, as ROLE=CHARACTERS,...") \
    ROW(EVEN_ROWS, "even-rows", 0, "MASK", "the rows, in hex, whose queens are on even squares") \
    ROW(BY_COLUMN, "by-column", 0, nullptr, "count for each column of the top row's queen") \
    ROW(COMPLETE, "complete", 0, nullptr, "require every solution of that size exactly once") \
    ROW(COUNTS, "counts", 0, nullptr, "compare 'n count' lines with the published counts") \
    ROW(UNIQUE, "unique", 0, nullptr, "treat rotations and reflections of a solution as one") \
    ROW(SECONDS, "seconds", 0, "S", "spend about S seconds on the estimate (default: 30)") \
    ROW(LIMIT, "limit", 0, "K", "stop after K solutions") \
    ROW(FORMAT, "format", 0, "NAME", "board (a grid; the default of list) or columns (a line)") \
    ROW(ENGINE, "engine", 0, "NAME", "auto, split, bitboard, bitmask, reference or scalar") \
    ROW(ISA, "isa", 0, "NAME", "auto (the CPU's best), avx512, avx2, neon or portable") \
    ROW(DEVICE, "device", 0, "NAME", "cpu (the default), cuda (all GPUs) or cuda:I,J") \
    ROW(THREADS, "threads", 't', "T", "use T threads (default: OMP_NUM_THREADS, or all cores)") \
    ROW(MEMORY, "memory", 0, "SIZE", "hold at most SIZE, as in 8G (default: 90% of the limit)") \
    ROW(CHECK, "check", 0, nullptr, "count again with an engine that shares no code") \
    ROW(JOURNAL, "journal", 0, "FILE", "save finished work in FILE, and resume from it") \
    ROW(SHARD, "shard", 0, "I/M", "count only part I of M, from 0; the parts add up") \
    ROW(SAMPLE, "sample", 0, "K", "recount K units (default: about a core minute)") \
    ROW(SEED, "seed", 0, "S", "seed of the random sample (default: a new one)") \
    ROW(REPEAT, "repeat", 0, "K", "time each count K times (default: 3 to 99)") \
    ROW(PLOT, "plot", 0, "FILE", "draw a plot in FILE, an .svg or a .png, with gnuplot") \
    ROW(START, "start", 0, "R,C", "start in row R, column C, both from 1") \
    ROW(GOAL, "goal", 0, "R,C", "end in row R, column C, both from 1") \
    ROW(ORDER, "order", 0, "MOVES", "try down, right, up, left in this order (default: drul)") \
    ROW(SHORTEST, "shortest", 0, nullptr, "find a shortest path through the maze") \
    ROW(TRACE, "trace", 0, nullptr, "show the recursion's calls and returns") \
    ROW(TIME, "time", 0, nullptr, "seconds, engine, instruction set and threads on stderr") \
    ROW(CSV, "csv", 0, nullptr, "print comma-separated values, after a header line") \
    ROW(JSON, "json", 0, nullptr, "print one JSON object a line") \
    ROW(QUIET, "quiet", 'q', nullptr, "draw no progress line") \
    ROW(HELP, "help", 'h', nullptr, "print this help") \
    ROW(VERSION, "version", 0, nullptr, "print the version, the instruction sets and the GPUs")
/* clang-format on */

#define OPTION_ENUMERATOR(id, ...) OPTION_##id,
typedef enum { FOR_EACH_OPTION(OPTION_ENUMERATOR) OPTION_COUNT } OptionId;

typedef uint64_t OptionSet;
#define OPTION_BIT(id) ((OptionSet)1 << OPTION_##id)

/* Each of these defines the input or a part of the work, so a repetition is an error: to use only
 * the last value would silently drop input. Any other option accumulates, or its last value
 * applies. */
constexpr OptionSet SINGLE_USE_OPTIONS = OPTION_BIT(BOARD) | OPTION_BIT(EVEN_ROWS) |
                                         OPTION_BIT(JOURNAL) | OPTION_BIT(SHARD) |
                                         OPTION_BIT(SYMBOLS) | OPTION_BIT(START) | OPTION_BIT(GOAL);

static inline bool contains_option(OptionSet set, OptionId id) { return set >> id & 1; }

typedef struct {
    const char *name;
    char short_name;        /* 0 if it has none */
    const char *value_name; /* nullptr for a flag */
    const char *help;
} Option;

extern const Option option_table[OPTION_COUNT];

#endif
