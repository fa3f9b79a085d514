/* The role of each character in a grid: a format's defaults, as changed by --symbols. */
#ifndef NQ_PARSE_SYMBOLS_H
#define NQ_PARSE_SYMBOLS_H

#include "parse/source.h"

/* One bit each, so that a set of roles is a Role too. */
typedef enum [[clang::flag_enum]] {
    ROLE_NONE = 0,
    ROLE_UNKNOWN = 1 << 0,
    ROLE_IGNORED = 1 << 1,
    ROLE_DELIMITER = 1 << 2,
    ROLE_BORDER = 1 << 3, /* a delimiter that may also enclose the row */
    ROLE_BLANK = 1 << 4,  /* a space or an empty field */
    ROLE_EMPTY = 1 << 5,  /* a symbol for an empty square or an open cell */
    ROLE_QUEEN = 1 << 6,
    ROLE_BLOCKED = 1 << 7, /* a blocked square or a wall */
    ROLE_START = 1 << 8,
    ROLE_GOAL = 1 << 9,
    SEPARATOR_ROLES = ROLE_DELIMITER | ROLE_BORDER,
    SYMBOL_ROLES = ROLE_EMPTY | ROLE_QUEEN | ROLE_BLOCKED | ROLE_START | ROLE_GOAL,
} Role;

typedef struct {
    const char *defaults; /* in the syntax of --symbols, with every role of the format */
    const char *borders;
    const char *ignored;
} Alphabet;

typedef struct {
    char text[5];   /* one UTF-8 character */
    bool is_custom; /* given by --symbols */
    Role role;
} Symbol;

/* An index into SymbolTable.symbols. An ASCII character is its own index. */
typedef uint8_t SymbolId;

constexpr SymbolId BLANK_SYMBOL = ' ';
constexpr SymbolId FIRST_MULTIBYTE_SYMBOL = 0x80;
constexpr size_t SYMBOL_COUNT = 256;

typedef struct {
    const Alphabet *alphabet;
    Symbol symbols[SYMBOL_COUNT];
    bool space_is_cell;
} SymbolTable;

/* `overrides` is the value of --symbols, or nullptr. */
bool init_symbol_table(SymbolTable *table, const Alphabet *alphabet, const char *overrides,
                       ParseError *error);

/* Returns an unused entry, with ROLE_UNKNOWN, if the table lacks `character`. */
SymbolId find_symbol(const SymbolTable *table, Span character);

/* Consumes one character of a span that is not empty. */
static inline SymbolId take_symbol(const SymbolTable *table, Span *span) {
    if ((uint8_t)*span->begin < FIRST_MULTIBYTE_SYMBOL)
        return (SymbolId)*span->begin++;
    Span rest = *span; /* a copy, so that the caller's span can stay in registers */
    const SymbolId id = find_symbol(table, take_character(&rest));
    span->begin = rest.begin;
    return id;
}

/* Returns `text` from its first character with one of `roles`; empty if there is none. */
Span find_role(const SymbolTable *table, Span text, Role roles);

static inline bool has_role(const SymbolTable *table, Span text, Role roles) {
    return !is_empty(find_role(table, text, roles));
}

/* Sets the error for the first unknown character of `text`, which must have one. Returns false. */
bool report_unknown_symbol(const Source *source, const SymbolTable *table, Span text);

#endif
