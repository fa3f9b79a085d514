/* The fraction of allowed squares says little about a structured board: a line that has only one
 * color halves the number of line sets, and blocked corners empty the buckets faster than scattered
 * squares do. So this counts the line sets exactly, and samples the sizes of the buckets. */
#include "engines/split/constrained_cost.h"

#include "core/arithmetic.h"
#include "core/bits.h"
#include "core/random.h"
#include "engines/split/plan/line_sets.h"

/* Of each partition. It is also the fixed-point scale of a bucket size. */
constexpr uint64_t SAMPLE_COUNT = 64;

/* These costs are fitted to bench/generate-board's families. A pair of placements costs 3/2. */
typedef struct {
    uint64_t matrix;
    uint64_t rebuilt_placement; /* for each matrix */
} JoinCosts;

/* Above this n, most lists are built again for each matrix. */
constexpr uint32_t MAX_CACHED_N = 26;
constexpr JoinCosts CACHED_COSTS = {.matrix = 750 * NANOSECOND};
constexpr JoinCosts UNCACHED_COSTS = {15 * MICROSECOND, 4 * NANOSECOND};

/* A matrix with more entries exceeds the CPU's caches. */
constexpr uint64_t MAX_SMALL_ENTRY_COUNT = 1 << 22;
constexpr uint64_t SMALL_ENTRY_COST = 90;
constexpr uint64_t LARGE_ENTRY_COST = 2500;

constexpr uint64_t JOINED_PLACEMENT_COST = 21; /* for each bucket of the other list */
constexpr uint64_t LISTED_PLACEMENT_COST = 70 * NANOSECOND;
constexpr uint64_t JOB_COST = 200 * MICROSECOND;

constexpr uint32_t EVEN_LINES = 0x55555555;

/* The sets of rows or columns of one parity that the even color may fill. */
typedef struct {
    uint32_t required;       /* lines that have no allowed square of the odd color */
    uint32_t optional;       /* lines that have both colors */
    uint32_t optional_count; /* of those in each set */
    uint64_t set_count;
} LineChoice;

typedef struct {
    const Board *board;
    LineChoice choices[AXIS_COUNT][PARITY_COUNT];
    uint64_t draw_count; /* of random numbers so far */
} PartitionSampler;

static uint32_t draw_line(PartitionSampler *sampler, uint32_t lines) {
    const uint64_t bits = get_splitmix64(0, sampler->draw_count++) >> 32;
    for (uint64_t index = bits * popcount(lines) >> 32; index; index--)
        lines &= lines - 1;
    return lines & -lines;
}

static uint32_t draw_even_lines(PartitionSampler *sampler, Axis axis) {
    uint32_t lines = 0;
    for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++) {
        const LineChoice *choice = &sampler->choices[axis][parity];
        lines |= choice->required;
        for (uint32_t i = 0; i < choice->optional_count; i++)
            lines |= draw_line(sampler, choice->optional & ~lines);
    }
    return lines;
}

/* Knuth's estimator: the product of the candidate counts on one random path. */
static uint64_t sample_bucket_size(PartitionSampler *sampler, uint32_t rows, uint32_t columns) {
    uint64_t size = 1;
    uint64_t anti_diagonals = 0;
    uint64_t main_diagonals = 0;
    for (; rows; rows &= rows - 1) {
        const uint32_t row = count_trailing_zeros(rows);
        const uint64_t attacked = anti_diagonals >> row | main_diagonals >> (NQ_MAX_N - row);
        const uint32_t candidates = sampler->board->allowed[row] & columns & ~(uint32_t)attacked;
        if (!candidates)
            return 0;
        const uint32_t queen = draw_line(sampler, candidates);
        size *= popcount(candidates);
        columns ^= queen;
        anti_diagonals |= (uint64_t)queen << row;
        main_diagonals |= (uint64_t)queen << (NQ_MAX_N - row);
    }
    return size;
}

/* Adds SAMPLE_COUNT times the mean bucket size of each quadrant to `sizes`. */
static void sample_bucket_sizes(PartitionSampler *sampler,
                                uint64_t sizes[COLOR_COUNT][SIDE_COUNT]) {
    const uint32_t all_lines = make_low_mask(sampler->board->n);
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        const uint32_t rows = draw_even_lines(sampler, AXIS_ROWS);
        const uint32_t columns = draw_even_lines(sampler, AXIS_COLUMNS);
        for (Color color = COLOR_EVEN; color < COLOR_COUNT; color++) {
            const uint32_t complement = color == COLOR_EVEN ? 0 : all_lines;
            for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++)
                sizes[color][side] += sample_bucket_size(
                    sampler, (rows ^ complement) & EVEN_LINES << get_row_parity(color, side),
                    (columns ^ complement) & EVEN_LINES << side);
        }
    }
}

/* Sets `choice` for the rows of `parity`, of which the even color fills `set_size`. Returns
 * whether there is any such set. */
static bool init_line_choice(LineChoice *choice, const Board *board, Parity parity,
                             uint32_t set_size) {
    *choice = (LineChoice){};
    for (uint32_t row = parity; row < board->n; row += 2) {
        const uint32_t even_squares = board->allowed[row] & EVEN_LINES << parity;
        if (!board->allowed[row])
            return false;
        if (even_squares == board->allowed[row])
            choice->required |= 1U << row;
        else if (even_squares)
            choice->optional |= 1U << row;
    }
    choice->optional_count = set_size - popcount(choice->required);
    if (choice->optional_count > popcount(choice->optional))
        return false;
    choice->set_count = compute_binomial(popcount(choice->optional), choice->optional_count);
    return true;
}

/* Of one color in all column selections. `sizes` are from sample_bucket_sizes. */
static Cost estimate_color_cost(const PartitionSampler *sampler, Color color,
                                const uint64_t sizes[SIDE_COUNT]) {
    const JoinCosts costs = sampler->board->n <= MAX_CACHED_N ? CACHED_COSTS : UNCACHED_COSTS;
    const LineChoice *rows = sampler->choices[AXIS_ROWS];
    const LineChoice *columns = sampler->choices[AXIS_COLUMNS];
    const Cost pair_cost = (Cost)sizes[SIDE_BUILD] * sizes[SIDE_PROBE] * 3 / 2 / SAMPLE_COUNT;
    const uint64_t entry_count = rows[PARITY_EVEN].set_count * rows[PARITY_ODD].set_count;
    const Cost base_cost =
        entry_count <= MAX_SMALL_ENTRY_COUNT ? SMALL_ENTRY_COST : LARGE_ENTRY_COST;
    const Cost entry_cost = base_cost * SAMPLE_COUNT + pair_cost +
                            (Cost)(sizes[SIDE_BUILD] + sizes[SIDE_PROBE]) * JOINED_PLACEMENT_COST;
    Cost matrix_cost = (Cost)costs.matrix * SAMPLE_COUNT + entry_cost * entry_count;
    Cost list_cost = 0;
    for (Side side = SIDE_BUILD; side < SIDE_COUNT; side++) {
        const Cost list_size = (Cost)sizes[side] * rows[get_row_parity(color, side)].set_count;
        matrix_cost += list_size * costs.rebuilt_placement;
        list_cost += list_size * columns[side].set_count * LISTED_PLACEMENT_COST;
    }
    return (matrix_cost * columns[SIDE_BUILD].set_count * columns[SIDE_PROBE].set_count +
            list_cost) /
           SAMPLE_COUNT;
}

/* For the solutions with `even_count` queens on the even color. Adds to `*unit_count`. */
static Cost estimate_partition_cost(const Board boards[AXIS_COUNT], uint32_t even_count,
                                    size_t *unit_count) {
    PartitionSampler sampler = {.board = &boards[AXIS_ROWS]};
    for (Axis axis = AXIS_ROWS; axis < AXIS_COUNT; axis++)
        for (Parity parity = PARITY_EVEN; parity < PARITY_COUNT; parity++)
            if (!init_line_choice(&sampler.choices[axis][parity], &boards[axis], parity,
                                  (even_count + 1 - parity) / 2))
                return 0;
    const LineChoice *columns = sampler.choices[AXIS_COLUMNS];
    *unit_count += divide_ceil(columns[SIDE_BUILD].set_count, MAX_CYCLE_LENGTH) *
                   columns[SIDE_PROBE].set_count;
    uint64_t sizes[COLOR_COUNT][SIDE_COUNT] = {};
    sample_bucket_sizes(&sampler, sizes);
    return estimate_color_cost(&sampler, COLOR_EVEN, sizes[COLOR_EVEN]) +
           estimate_color_cost(&sampler, COLOR_ODD, sizes[COLOR_ODD]);
}

Cost estimate_constrained_cost(const Board *board, uint32_t thread_count) {
    const uint32_t n = board->n;
    const Board boards[AXIS_COUNT] = {*board, transpose_board(board)};
    Cost cost = 0;
    size_t unit_count = 0;
    for (uint32_t even_count = n % 2; even_count <= n; even_count += 2)
        if (meets_moment_bound(n, (uint32_t)max_size(even_count, n - even_count)))
            cost += estimate_partition_cost(boards, even_count, &unit_count);
    if (unit_count && unit_count < thread_count)
        cost = cost * thread_count / unit_count;
    return JOB_COST + cost;
}
