#include "parse/solution_lines.h"

#include "parse/header.h"
#include "parse/tokenizer.h"

#include <ctype.h>

#define DIGITS "0123456789"

/* Fewer integers after a label are more likely a date or a statistic. */
constexpr size_t MIN_LABELED_COLUMNS = 4;

static bool starts_list(Span text) {
    skip_any(&text, " \t");
    return accept_prefix(&text, "[") || count_integers(text) >= MIN_LABELED_COLUMNS;
}

Span skip_label(Span line) {
    Span rest = line;
    if (accept_integer(&rest, &(uint32_t){}) &&
        (accept_prefix(&rest, ") ") || accept_prefix(&rest, ". ")) && starts_list(rest))
        return rest;
    for (take_until(&line, ":="); !is_empty(line); take_until(&line, ":=")) {
        line.begin++;
        if (starts_list(line))
            break;
    }
    return line;
}

bool is_binary_line(Span line) { return consists_of(line, "01" NUMBER_SEPARATORS); }

static bool contains_any(Span line, const char *set) {
    take_until(&line, set);
    return !is_empty(line);
}

static bool is_number_line(Span line) {
    skip_any(&line, NUMBER_SEPARATORS);
    accept_prefix(&line, "#");
    if (!accept_integer(&line, &(uint32_t){}))
        return false;
    accept_prefix(&line, ".");
    return consists_of(line, ":" NUMBER_SEPARATORS);
}

static bool has_mostly_integers(Span line) {
    size_t field_count = 0;
    size_t integer_count = 0;
    for (skip_any(&line, NUMBER_SEPARATORS); !is_empty(line); skip_any(&line, NUMBER_SEPARATORS)) {
        field_count++;
        Span field = take_until(&line, NUMBER_SEPARATORS);
        accept_prefix(&field, "-");
        integer_count += !is_empty(field) && consists_of(field, DIGITS);
    }
    return 2 * integer_count > field_count;
}

static bool has_letter(Span line) {
    for (; !is_empty(line); line.begin++)
        if (isalpha((uint8_t)*line.begin))
            return true;
    return false;
}

LineType classify_line(const SymbolTable *table, Span line) {
    if (is_number_line(line))
        return LINE_NUMBER;
    if (!has_role(table, line, SYMBOL_ROLES | ROLE_UNKNOWN) || is_horizontal_rule(line) ||
        consists_of(line, "#[]`~" NUMBER_SEPARATORS))
        return LINE_LAYOUT;
    if (!has_role(table, line, ROLE_UNKNOWN))
        return LINE_DRAWING;
    if (has_mostly_integers(line))
        return LINE_LIST;
    if (has_word(table, line) || is_size_line(line))
        return LINE_TITLE;
    if (contains_any(line, ".*-") || !has_letter(line))
        return contains_any(line, "23456789") ? LINE_LIST : LINE_DRAWING;
    skip_any(&line, NUMBER_SEPARATORS);
    return isdigit((uint8_t)*line.begin) ? LINE_LIST : LINE_HEADER;
}
