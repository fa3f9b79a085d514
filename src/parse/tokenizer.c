#include "parse/tokenizer.h"

static inline void append_cell(RowSummary *row, SymbolId *cells, size_t capacity, SymbolId id) {
    if (row->width < capacity)
        cells[row->width] = id;
    row->width++;
    if (id != BLANK_SYMBOL)
        row->trimmed_width = row->width;
}

/* Ends the field whose first cell has index `field_start`. */
static inline void end_field(RowSummary *row, SymbolId *cells, size_t capacity,
                             size_t field_start) {
    if (row->width == field_start)
        append_cell(row, cells, capacity, BLANK_SYMBOL);
    else
        row->width = row->trimmed_width;
}

/* Returns the text between the outer borders of `row`, or all of it if it lacks either. */
static Span strip_borders(const SymbolTable *table, Span row) {
    Span rest = row;
    skip_any(&rest, " \t");
    if (is_empty(rest) || table->symbols[take_symbol(table, &rest)].role != ROLE_BORDER)
        return row;
    for (Span inner = rest; !is_empty(rest);) {
        inner.end = rest.begin;
        if (table->symbols[take_symbol(table, &rest)].role == ROLE_BORDER &&
            consists_of(rest, " \t"))
            return inner;
    }
    return row;
}

RowSummary split_row(const SymbolTable *table, Span row, SymbolId *cells, size_t capacity) {
    const bool has_fields = has_role(table, row, SEPARATOR_ROLES);
    RowSummary summary = {.roles = has_fields ? ROLE_DELIMITER : ROLE_NONE};
    size_t field_start = 0;
    for (row = strip_borders(table, row); !is_empty(row);) {
        const SymbolId id = take_symbol(table, &row);
        const Role role = table->symbols[id].role;
        summary.roles |= role;
        if (role & (SYMBOL_ROLES | ROLE_UNKNOWN)) {
            append_cell(&summary, cells, capacity, id);
        } else if (role == ROLE_BLANK) {
            if (table->space_is_cell && (!has_fields || summary.width > field_start))
                append_cell(&summary, cells, capacity, id);
        } else if (role != ROLE_IGNORED) {
            end_field(&summary, cells, capacity, field_start);
            field_start = summary.width;
        }
    }
    if (has_fields)
        end_field(&summary, cells, capacity, field_start);
    return summary;
}

bool is_horizontal_rule(Span row) {
    bool has_stroke = false;
    while (!is_empty(row)) {
        const Span character = take_character(&row);
        /* E2 94 and E2 95 start the box-drawing characters, U+2500 to U+257F. */
        Span prefix = character;
        const bool is_box =
            accept_prefix(&prefix, "\xE2\x94") || accept_prefix(&prefix, "\xE2\x95");
        if (!is_box && !consists_of(character, "-=+|:,;\" \t"))
            return false;
        has_stroke |= is_box || consists_of(character, "-=");
    }
    return has_stroke;
}

size_t count_integers(Span row) {
    size_t count = 0;
    skip_any(&row, NUMBER_SEPARATORS);
    for (uint32_t value; accept_integer(&row, &value); count++)
        skip_any(&row, NUMBER_SEPARATORS);
    return is_empty(row) ? count : 0;
}
