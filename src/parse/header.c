#include "parse/header.h"

#include "parse/tokenizer.h"

#include <ctype.h>
#include <regex.h>

constexpr size_t MAX_TITLE_BYTES = 1000; /* bounds the time of regexec */
constexpr size_t DIMENSION_COUNT = 2;

/* The ways to name a cell: "4 4" or "(2, 6)", but not a date or a time; "b4"; and "start: 4". */
#define COORDINATE_PATTERN "(^|[^0-9./-])[0-9]{1,3}[ \t,;]+[0-9]{1,3}($|[^0-9:/-])"
#define SQUARE_PATTERN "(^|[^[:alnum:]])[a-p][1-9][0-9]?($|[^[:alnum:]])"
#define ENDPOINT_PATTERN \
    "(^|[^a-z])(start|goal|end|finish|entr(y|ance)|exit|source|target)" \
    "([^a-z0-9]|at|row|col(umn)?|x|y)*[a-z]?[0-9]"

/* The lead bytes C3 to ED start the scripts of Unicode, apart from E2, which starts its symbols. */
static bool is_letter(uint8_t byte) {
    return isalpha(byte) || (byte >= 0xC3 && byte <= 0xED && byte != 0xE2);
}

bool has_word(const SymbolTable *table, Span line) {
    for (uint8_t previous = 0; !is_empty(line);) {
        const Span character = take_character(&line);
        const bool is_word_letter =
            is_letter((uint8_t)*character.begin) && has_role(table, character, ROLE_UNKNOWN);
        const uint8_t last_byte = is_word_letter ? (uint8_t)character.end[-1] : 0;
        if (previous && last_byte && last_byte != previous)
            return true;
        previous = last_byte;
    }
    return false;
}

static bool accept_size_word(Span *line) {
    static const char *const words[] = {"size", "rows", "columns", "cols", "height", "width",
                                        "by",   "n",    "m",       "x",    "×"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (accept_prefix(line, words[i]))
            return true;
    return false;
}

/* Parses a line such as "8", "3 10", "8x8" or "n = 8". Returns the number of dimensions, or 0 if it
 * is no size line. */
static size_t parse_size(Span line, uint32_t dimensions[DIMENSION_COUNT]) {
    for (size_t count = 0;;) {
        skip_any(&line, NUMBER_SEPARATORS "=:#");
        if (is_empty(line))
            return count;
        if (count < DIMENSION_COUNT && accept_integer(&line, &dimensions[count]))
            count++;
        else if (!accept_size_word(&line))
            return 0;
    }
}

bool is_size_line(Span line) { return parse_size(line, (uint32_t[DIMENSION_COUNT]){}) > 0; }

static bool is_header_line(const SymbolTable *table, Span line, RowIterator following) {
    const size_t integer_count = count_integers(line);
    if (get_length(line) > MAX_TITLE_BYTES || integer_count > DIMENSION_COUNT)
        return false;
    if (has_role(table, line, ROLE_UNKNOWN))
        return true;
    /* A size such as "10 10" has only symbols; it differs from a row in its width. */
    Span row;
    return integer_count && is_size_line(line) && take_nonblank_row(&following, &row) &&
           measure_row(table, row).width != measure_row(table, line).width;
}

RowIterator skip_header(const GridSyntax *syntax, Span text) {
    RowIterator rows = {.table = syntax->table, .rest = text};
    RowIterator body = rows;
    for (Span line; take_nonblank_row(&rows, &line);) {
        if (syntax->is_board && is_horizontal_rule(line))
            continue;
        if (!is_header_line(syntax->table, line, rows))
            break;
        body = rows;
    }
    return body;
}

static bool matches_size(const uint32_t *dimensions, size_t count, size_t row_count,
                         size_t column_count) {
    return (dimensions[0] == row_count && (count == 1 || dimensions[1] == column_count)) ||
           (dimensions[0] == column_count && (count == 1 || dimensions[1] == row_count));
}

static size_t count_unknown_characters(const SymbolTable *table, Span line) {
    size_t count = 0;
    while (!is_empty(line))
        count += table->symbols[take_symbol(table, &line)].role == ROLE_UNKNOWN;
    return count;
}

/* Detects a spreadsheet row with one long invalid field, such as #VALUE!. */
static bool has_symbol_field(const SymbolTable *table, Span line) {
    for (; !is_empty(line); skip_any(&line, DELIMITERS)) {
        const Role roles = measure_row(table, take_until(&line, DELIMITERS)).roles;
        if (roles & SYMBOL_ROLES && !(roles & ROLE_UNKNOWN))
            return true;
    }
    return false;
}

static bool could_be_row(const GridSyntax *syntax, Span line, size_t row_count,
                         size_t column_count) {
    const SymbolTable *table = syntax->table;
    const RowSummary row = measure_row(table, line);
    const bool has_symbol = row.roles & SYMBOL_ROLES;
    const bool is_as_wide = row.width == column_count;
    /* A board that has lost a row is not square. A maze has no such check, so it needs these. */
    if (syntax->is_board)
        return !has_word(table, line) && (row_count < column_count || (has_symbol && is_as_wide));
    if (!has_word(table, line))
        return has_symbol || is_as_wide;
    return 2 * count_unknown_characters(table, line) <= row.trimmed_width ||
           has_symbol_field(table, line) || (has_symbol && is_as_wide && !(row.roles & ROLE_BLANK));
}

static bool check_lines(const GridSyntax *syntax, Span header, size_t row_count,
                        size_t column_count, const regex_t *cell_regex) {
    const char *options = syntax->is_board ? "--queen or --block" : "--start and --goal";
    size_t dimension_total = 0;
    RowIterator rows = {.table = syntax->table, .rest = header};
    for (Span line; take_nonblank_row(&rows, &line);) {
        if (syntax->is_board && is_horizontal_rule(line))
            continue;
        char text[MAX_TITLE_BYTES + 1];
        snprintf(text, sizeof text, "%.*s", (int)get_length(line), line.begin);
        uint32_t dimensions[DIMENSION_COUNT] = {};
        const size_t count = parse_size(line, dimensions);
        dimension_total += count;
        if (count) {
            if (dimension_total > DIMENSION_COUNT ||
                !matches_size(dimensions, count, row_count, column_count))
                return set_parse_error(syntax->source, line.begin,
                                       "'%.60s' is neither a row nor the size of the grid, %zu x "
                                       "%zu; remove it, and name cells with %s",
                                       text, row_count, column_count, options);
        } else if (could_be_row(syntax, line, row_count, column_count)) {
            return report_unknown_symbol(syntax->source, syntax->table, line);
        } else if (regexec(cell_regex, text, 0, nullptr, 0) == 0) {
            return set_parse_error(
                syntax->source, line.begin,
                "'%.60s' is more than a title; remove it, and name cells with %s", text, options);
        }
    }
    return true;
}

bool check_header(const GridSyntax *syntax, Span header, size_t row_count, size_t column_count) {
    if (is_empty(header))
        return true;
    const char *pattern = syntax->is_board ? COORDINATE_PATTERN "|" SQUARE_PATTERN
                                           : COORDINATE_PATTERN "|" ENDPOINT_PATTERN;
    regex_t cell_regex;
    if (regcomp(&cell_regex, pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
        return set_system_error(syntax->source->error); /* only an allocation can fail */
    const bool is_valid = check_lines(syntax, header, row_count, column_count, &cell_regex);
    regfree(&cell_regex);
    return is_valid;
}

bool report_no_rows(const GridSyntax *syntax, Span text) {
    const SymbolTable *table = syntax->table;
    for (Span line; take_line(&text, &line);)
        if (has_role(table, line, ROLE_UNKNOWN) &&
            (!has_word(table, line) || has_symbol_field(table, line)))
            return report_unknown_symbol(syntax->source, table, line);
    return set_parse_error(syntax->source, nullptr, "no line is a row of cells");
}
