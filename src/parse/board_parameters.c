#include "parse/board_parameters.h"

#include <inttypes.h>

typedef enum {
    PARAMETER_N,
    PARAMETER_INIT,     /* queens: [row, column], from 0 */
    PARAMETER_BLOCKS,   /* blocked squares: [row, column], from 1 */
    PARAMETER_DIAGS,    /* blocked diagonals: [index, DiagonalType] */
    PARAMETER_NUMDIAGS, /* the length of diags */
    PARAMETER_COUNT,
} Parameter;

static const char *const parameter_names[PARAMETER_COUNT] = {"n", "init", "blocks", "diags",
                                                             "numdiags"};

typedef enum { DIAGONAL_DIFFERENCE, DIAGONAL_SUM } DiagonalType;

bool is_parameter_file(Span text) {
    for (Span line; take_line(&text, &line);) {
        skip_any(&line, WHITESPACE);
        if (accept_prefix(&line, "letting n "))
            return true;
        take_until(&line, "=");
        skip_any(&line, WHITESPACE "=");
        if (accept_prefix(&line, "["))
            return true;
    }
    return false;
}

/* Also skips the separators, and the line that names the language. */
static void skip_comments(Span *text) {
    for (;;) {
        skip_any(text, WHITESPACE ",;");
        if (!accept_prefix(text, "$") && !accept_prefix(text, "%") &&
            !accept_prefix(text, "language "))
            return;
        take_until(text, "\r\n");
    }
}

static bool accept_token(Span *text, const char *token) {
    skip_comments(text);
    return accept_prefix(text, token);
}

/* Consumes "[letting] NAME =" or "letting NAME be". */
static bool parse_name(const Source *source, Span *text, Parameter *parameter) {
    accept_token(text, "letting");
    skip_comments(text);
    const Span name = take_until(text, WHITESPACE "=");
    for (*parameter = 0; *parameter < PARAMETER_COUNT; ++*parameter)
        if (equals_string(name, parameter_names[*parameter]))
            return accept_token(text, "be") || expect_token(source, text, "=");
    return set_parse_error(source, name.begin,
                           "unknown parameter '%.*s'; expected n, init, blocks, diags or numdiags",
                           get_length(name) < 40 ? (int)get_length(name) : 40, name.begin);
}

static bool parse_integer(const Source *source, Span *text, const char *name, uint32_t min,
                          uint32_t max, uint32_t *value) {
    skip_comments(text);
    Span rest = *text;
    if (accept_integer(text, value) && *value >= min && *value <= max)
        return true;
    const Span found = take_until(&rest, WHITESPACE ",]");
    set_parse_error(source, found.begin,
                    "%s must be an integer from %" PRIu32 " to %" PRIu32 ", not '%.*s'", name, min,
                    max, (int)get_length(found), found.begin);
    return false;
}

static bool parse_diagonal(const Source *source, Span *text, nq_board *board) {
    const uint32_t n = board->n;
    uint32_t index;
    uint32_t type;
    if (!parse_integer(source, text, "the diagonal", 0, 2 * n - 2, &index) ||
        !parse_integer(source, text, "the type", DIAGONAL_DIFFERENCE, DIAGONAL_SUM, &type))
        return false;
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0; column < n; column++)
            if (index == (type == DIAGONAL_SUM ? row + column : row + n - 1 - column))
                board->blocked[row] |= 1U << column;
    return true;
}

/* `first` is the number of the first row and column. */
static bool parse_square(const Source *source, Span *text, uint32_t n, uint32_t first,
                         uint32_t *masks) {
    uint32_t row;
    uint32_t column;
    if (!parse_integer(source, text, "the row", first, first + n - 1, &row) ||
        !parse_integer(source, text, "the column", first, first + n - 1, &column))
        return false;
    masks[row - first] |= 1U << (column - first);
    return true;
}

static bool parse_list(nq_board *board, const Source *source, Span *text, Parameter parameter,
                       uint32_t *length) {
    if (!board->n)
        return set_parse_error(source, text->begin, "n must be given before %s",
                               parameter_names[parameter]);
    if (!expect_token(source, text, "["))
        return false;
    for (*length = 0; accept_token(text, "["); ++*length) {
        const bool is_valid = parameter == PARAMETER_INIT
                                  ? parse_square(source, text, board->n, 0, board->queens)
                              : parameter == PARAMETER_BLOCKS
                                  ? parse_square(source, text, board->n, 1, board->blocked)
                                  : parse_diagonal(source, text, board);
        if (!is_valid || !expect_token(source, text, "]"))
            return false;
    }
    return expect_token(source, text, "]");
}

bool parse_parameters(nq_board *board, const Source *source) {
    *board = (nq_board){};
    const char *positions[PARAMETER_COUNT] = {};
    uint32_t values[PARAMETER_COUNT] = {}; /* for a list, its length */
    Span text = source->text;
    for (skip_comments(&text); !is_empty(text); skip_comments(&text)) {
        const char *position = text.begin;
        Parameter parameter;
        if (!parse_name(source, &text, &parameter))
            return false;
        const char *name = parameter_names[parameter];
        if (positions[parameter])
            return set_parse_error(source, position, "%s is given twice", name);
        positions[parameter] = position;
        uint32_t *value = &values[parameter];
        const bool is_valid = parameter == PARAMETER_N
                                  ? parse_integer(source, &text, name, 1, NQ_MAX_N, &board->n)
                              : parameter == PARAMETER_NUMDIAGS
                                  ? parse_integer(source, &text, name, 0, UINT16_MAX, value)
                                  : parse_list(board, source, &text, parameter, value);
        if (!is_valid)
            return false;
    }
    if (positions[PARAMETER_NUMDIAGS] && values[PARAMETER_NUMDIAGS] != values[PARAMETER_DIAGS])
        return set_parse_error(source, positions[PARAMETER_NUMDIAGS],
                               "numdiags is %" PRIu32 ", but the length of diags is %" PRIu32,
                               values[PARAMETER_NUMDIAGS], values[PARAMETER_DIAGS]);
    return board->n || set_parse_error(source, nullptr, "the parameter n is missing");
}
