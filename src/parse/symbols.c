#include "parse/symbols.h"

#include <ctype.h>
#include <string.h>

constexpr size_t MAX_OVERRIDE_BYTES = 100; /* leaves a multibyte entry of the table unused */

SymbolId find_symbol(const SymbolTable *table, Span character) {
    if ((uint8_t)*character.begin < FIRST_MULTIBYTE_SYMBOL)
        return (SymbolId)*character.begin;
    SymbolId id = FIRST_MULTIBYTE_SYMBOL;
    while (*table->symbols[id].text && !equals_string(character, table->symbols[id].text))
        id++;
    return id;
}

Span find_role(const SymbolTable *table, Span text, Role roles) {
    for (Span rest = text; !is_empty(rest); text = rest)
        if (table->symbols[take_symbol(table, &rest)].role & roles)
            break;
    return text;
}

static void add_symbols(SymbolTable *table, Span characters, Symbol symbol) {
    while (!is_empty(characters)) {
        const Span character = take_character(&characters);
        const SymbolId id = find_symbol(table, character);
        if (id == BLANK_SYMBOL)
            continue;
        snprintf(symbol.text, sizeof symbol.text, "%.*s", (int)get_length(character),
                 character.begin);
        table->symbols[id] = symbol;
        /* A letter also matches in the other case, unless --symbols names that one too. */
        Symbol *other_case = &table->symbols[isupper(id) ? tolower(id) : toupper(id)];
        if (!other_case->is_custom || *other_case->text == *symbol.text)
            *other_case = symbol;
    }
}

/* Consumes "ROLE=". Returns ROLE_UNKNOWN if `item` does not begin with a role of the alphabet. */
static Role take_role(const Alphabet *alphabet, Span *item) {
    static const struct {
        const char *prefix;
        Role role;
    } names[] = {{"empty=", ROLE_EMPTY}, {"queen=", ROLE_QUEEN},  {"blocked=", ROLE_BLOCKED},
                 {"open=", ROLE_EMPTY},  {"wall=", ROLE_BLOCKED}, {"start=", ROLE_START},
                 {"goal=", ROLE_GOAL}};
    skip_any(item, " ");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strstr(alphabet->defaults, names[i].prefix) && accept_prefix(item, names[i].prefix))
            return names[i].role;
    return ROLE_UNKNOWN;
}

static bool check_assignable(const SymbolTable *table, Role role, Span characters,
                             ParseError *error) {
    while (!is_empty(characters)) {
        const char first_byte = *characters.begin;
        const Symbol *symbol = &table->symbols[take_symbol(table, &characters)];
        if (iscntrl((uint8_t)first_byte))
            return set_option_error(error, "--symbols cannot have a control character");
        if (first_byte == ' ' && role != ROLE_EMPTY)
            return set_option_error(error,
                                    "--symbols: ' ' is empty or open, and has no other role");
        if (symbol->is_custom && *symbol->text == first_byte && symbol->role != role)
            return set_option_error(error, "--symbols: '%s' has two roles", symbol->text);
    }
    return true;
}

/* Applies "ROLE=CHARACTERS,...": the characters replace the defaults of their role. */
static bool assign_roles(SymbolTable *table, Span list, bool is_custom, ParseError *error) {
    do {
        const Span item = take_until(&list, ",");
        Span characters = item;
        const Role role = take_role(table->alphabet, &characters);
        if (role == ROLE_UNKNOWN || (is_custom && is_empty(characters)))
            return set_option_error(
                error, "--symbols: expected ROLE=CHARACTERS, not '%.*s'; the defaults are '%s'",
                (int)get_length(item), item.begin, table->alphabet->defaults);
        if (!check_assignable(table, role, characters, error))
            return false;
        for (size_t id = 0; id < SYMBOL_COUNT; id++)
            if (table->symbols[id].role == role && !table->symbols[id].is_custom)
                table->symbols[id].role = ROLE_UNKNOWN;
        if (role == ROLE_EMPTY)
            table->space_is_cell = has_role(table, characters, ROLE_BLANK);
        add_symbols(table, characters, (Symbol){.role = role, .is_custom = is_custom});
    } while (accept_prefix(&list, ","));
    return true;
}

bool init_symbol_table(SymbolTable *table, const Alphabet *alphabet, const char *overrides,
                       ParseError *error) {
    if (overrides && strlen(overrides) > MAX_OVERRIDE_BYTES)
        return set_option_error(error, "--symbols has %zu bytes; the maximum is %zu",
                                strlen(overrides), MAX_OVERRIDE_BYTES);
    *table = (SymbolTable){.alphabet = alphabet};
    for (size_t id = 0; id < SYMBOL_COUNT; id++)
        table->symbols[id].role = ROLE_UNKNOWN;
    table->symbols[BLANK_SYMBOL] = (Symbol){.text = " ", .role = ROLE_BLANK};
    /* Line breaks occur within a row only in an array. */
    add_symbols(table, make_span("\"\r\n"), (Symbol){.role = ROLE_IGNORED});
    add_symbols(table, make_span(alphabet->ignored), (Symbol){.role = ROLE_IGNORED});
    add_symbols(table, make_span(DELIMITERS), (Symbol){.role = ROLE_DELIMITER});
    add_symbols(table, make_span(alphabet->borders), (Symbol){.role = ROLE_BORDER});
    return assign_roles(table, make_span(alphabet->defaults), false, error) &&
           (!overrides || assign_roles(table, make_span(overrides), true, error));
}

bool report_unknown_symbol(const Source *source, const SymbolTable *table, Span text) {
    text = find_role(table, text, ROLE_UNKNOWN);
    const Span character = take_character(&text);
    const int length = (int)get_length(character);
    const uint8_t *bytes = (const uint8_t *)character.begin;
    char name[sizeof "symbol '1234'"];
    /* C2 80 to C2 A0 encode the control characters and the no-break space, which are invisible. */
    if (length == 1 ? isgraph(bytes[0]) : bytes[0] > 0xC2 || bytes[1] > 0xA0)
        snprintf(name, sizeof name, "symbol '%.*s'", length, character.begin);
    else
        snprintf(name, sizeof name, "byte 0x%02X", bytes[0]);
    return set_parse_error(source, character.begin,
                           "unknown %s; remove it, or give it a role with --symbols (default '%s')",
                           name, table->alphabet->defaults);
}
