#include "parse/fields.h"

#include <ctype.h>
#include <string.h>

#define WORD_SEPARATORS " :="

constexpr size_t GROUP_LENGTH = 3;

/* Whether a comma in `line` could only be inside its count, as in "12 14,200". */
static bool starts_with_separate_integer(Span line) {
    skip_any(&line, WORD_SEPARATORS);
    if (!accept_integer(&line, &(uint32_t){}))
        return false;
    const char *integer_end = line.begin;
    skip_any(&line, WORD_SEPARATORS);
    return line.begin > integer_end && !accept_prefix(&line, ",");
}

/* Returns nullptr for WORD_SEPARATORS. */
static const char *detect_delimiter(Span line) {
    static const char *const delimiters[] = {"\t", ";", "|", ","};
    for (size_t i = 0; i < sizeof delimiters / sizeof *delimiters; i++)
        if (memchr(line.begin, *delimiters[i], get_length(line)) &&
            (*delimiters[i] != ',' || !starts_with_separate_integer(line)))
            return delimiters[i];
    return nullptr;
}

static Span trim_field(Span field) {
    skip_any(&field, " \"'");
    while (!is_empty(field) && strchr(" \"'", field.end[-1]))
        field.end--;
    return field;
}

Fields split_fields(Span line) {
    const char *delimiter = detect_delimiter(line);
    Fields fields = {};
    const char *padding = delimiter ? " " : WORD_SEPARATORS;
    for (skip_any(&line, padding); !is_empty(line) && fields.count < MAX_FIELD_COUNT;
         skip_any(&line, padding)) {
        const char *begin = line.begin;
        if (accept_prefix(&line, "\""))
            take_until(&line, "\"");
        const char *end = take_until(&line, delimiter ? delimiter : WORD_SEPARATORS).end;
        fields.items[fields.count++] = trim_field((Span){begin, end});
        line.begin += !is_empty(line);
    }
    for (size_t i = fields.count; i < MAX_FIELD_COUNT; i++)
        fields.items[i] = (Span){line.end, line.end};
    return fields;
}

static bool accept_group_separator(Span *field) {
    static const char *const separators[] = {",", ".", " ", "_", "'", "\u00A0", "\u202F", "’"};
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++)
        if (accept_prefix(field, separators[i]))
            return true;
    return false;
}

static bool is_zero_fraction(Span text) {
    return (accept_prefix(&text, ".") || accept_prefix(&text, ",")) && consists_of(text, "0") &&
           get_length(text) != GROUP_LENGTH;
}

bool parse_count(Span field, Uint128 *count) {
    *count = 0;
    for (bool is_first_group = true;; is_first_group = false) {
        size_t length = 0;
        for (; !is_empty(field) && isdigit((uint8_t)*field.begin); field.begin++, length++)
            if (__builtin_mul_overflow(*count, 10U, count) ||
                __builtin_add_overflow(*count, (uint32_t)(*field.begin - '0'), count))
                return false;
        if (!length || (!is_first_group && length != GROUP_LENGTH))
            return false;
        if (is_empty(field) || is_zero_fraction(field))
            return true;
        if (length > GROUP_LENGTH || !accept_group_separator(&field))
            return false;
    }
}
