#include "cli/options/values.h"

#include "cli/output/message.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

constexpr size_t CHOICE_LIST_SIZE = 256;

const char *scan_integer(const char *text, uint64_t max, uint64_t *value) {
    if (!isdigit((unsigned char)*text)) /* strtoumax accepts whitespace and a sign */
        return nullptr;
    char *suffix;
    errno = 0;
    *value = strtoumax(text, &suffix, 10);
    return errno || *value > max ? nullptr : suffix;
}

uint64_t parse_integer(const char *name, const char *text, uint64_t min, uint64_t max) {
    uint64_t value = 0;
    const char *suffix = scan_integer(text, max, &value);
    if (!suffix || *suffix || value < min)
        die_usage("%s must be an integer from %" PRIu64 " to %" PRIu64 ", not '%s'", name, min, max,
                  text);
    return value;
}

uint64_t parse_byte_count(const char *name, const char *text) {
    static const char prefixes[] = "KMGT";
    char *suffix;
    double byte_count = strtod(text, &suffix);
    /* strtod accepts whitespace, a sign, an exponent and hexadecimal. */
    const bool is_decimal = suffix == text + strspn(text, "0123456789.");
    const char *prefix = *suffix ? strchr(prefixes, toupper((unsigned char)*suffix)) : nullptr;
    if (prefix) {
        byte_count = ldexp(byte_count, 10 * (int)(prefix - prefixes + 1));
        suffix += tolower((unsigned char)suffix[1]) == 'i' ? 2 : 1;
    }
    if (!is_decimal || (*suffix && strcasecmp(suffix, "B") != 0) || byte_count < 1 ||
        byte_count >= 0x1p64)
        die_usage("%s must be a positive size in bytes, K, M, G or T, as in 8G, not '%s'", name,
                  text);
    return (uint64_t)byte_count;
}

SizeRange parse_size_range(const char *text, uint32_t max_size) {
    const char *separator = strstr(text, "..");
    if (!separator) {
        const uint32_t n = (uint32_t)parse_integer("n", text, 0, max_size);
        return (SizeRange){.first = n, .last = n};
    }
    uint64_t first = 0;
    uint64_t last = 0;
    const char *suffix = scan_integer(separator + 2, max_size, &last);
    if (scan_integer(text, max_size, &first) != separator || !suffix || *suffix)
        die_usage("a range must be A..B with integers from 0 to %" PRIu32 ", not '%s'", max_size,
                  text);
    if (first > last)
        die_usage("a range A..B requires A <= B, not '%s'; try %" PRIu64 "..%" PRIu64, text, last,
                  first);
    return (SizeRange){.first = (uint32_t)first, .last = (uint32_t)last, .is_range = true};
}

uint32_t parse_choice(const char *name, const char *text, const char *const *choices) {
    char list[CHOICE_LIST_SIZE] = "";
    for (uint32_t i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0)
            return i;
        const size_t length = strlen(list);
        const char *separator = choices[i + 1] ? ", " : " or ";
        snprintf(list + length, sizeof list - length, "%s%s", i ? separator : "", choices[i]);
    }
    die_usage("%s must be %s, not '%s'", name, list, text);
}
