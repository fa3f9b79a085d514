#include "parse/span.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

constexpr size_t MAX_CHARACTER_BYTES = 4;

Span make_span(const char *string) { return (Span){string, string + strlen(string)}; }

bool equals_string(Span span, const char *string) {
    return accept_prefix(&span, string) && is_empty(span);
}

bool consists_of(Span span, const char *set) {
    skip_any(&span, set);
    return is_empty(span);
}

void skip_any(Span *span, const char *set) {
    while (!is_empty(*span) && strchr(set, *span->begin))
        span->begin++;
}

Span take_until(Span *span, const char *set) {
    const char *begin = span->begin;
    while (!is_empty(*span) && !strchr(set, *span->begin))
        span->begin++;
    return (Span){begin, span->begin};
}

Span take_character(Span *span) {
    Span character = {span->begin, span->begin + 1};
    if ((uint8_t)*character.begin >= 0xC0)
        while (character.end < span->end && get_length(character) < MAX_CHARACTER_BYTES &&
               ((uint8_t)*character.end & 0xC0) == 0x80)
            character.end++;
    span->begin = character.end;
    return character;
}

bool take_line(Span *span, Span *line) {
    if (is_empty(*span))
        return false;
    const char *end = span->begin + strcspn(span->begin, "\r\n");
    *line = (Span){span->begin, end < span->end ? end : span->end};
    span->begin = line->end;
    accept_prefix(span, "\r");
    accept_prefix(span, "\n");
    return true;
}

bool accept_prefix(Span *span, const char *prefix) {
    const size_t length = strlen(prefix);
    if (get_length(*span) < length || strncasecmp(span->begin, prefix, length) != 0)
        return false;
    span->begin += length;
    return true;
}

bool accept_integer(Span *span, uint32_t *value) {
    const char *begin = span->begin;
    uint64_t sum = 0;
    for (; !is_empty(*span) && isdigit((uint8_t)*span->begin); span->begin++) {
        sum = 10 * sum + (uint64_t)(*span->begin - '0');
        sum = sum < UINT32_MAX ? sum : UINT32_MAX;
    }
    *value = (uint32_t)sum;
    return span->begin > begin;
}
