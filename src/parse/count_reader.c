#include "parse/count_reader.h"

#include "core/arithmetic.h"
#include "parse/fields.h"
#include "parse/tokenizer.h"

#include <ctype.h>
#include <string.h>

constexpr size_t NO_FIELD = SIZE_MAX;
constexpr size_t MAX_QUOTED_BYTES = 60;

static const char *const SIZE_NAMES[] = {"n", "size", "board size", "board_size", nullptr};
static const char *const TOTAL_WORDS[] = {"total", "count", "solutions", "a000170", nullptr};
static const char *const CLASS_WORDS[] = {"unique", "fundamental", "classes", "a002562", nullptr};

static bool contains_word(Span field, const char *word) {
    for (; !is_empty(field); field.begin++)
        if (accept_prefix(&(Span){field.begin, field.end}, word))
            return true;
    return false;
}

/* Returns the first field other than `excluded_index` that matches the earliest of `words`. */
static size_t find_field(const Fields *fields, const char *const *words,
                         bool (*matches)(Span, const char *), size_t excluded_index) {
    for (; *words; words++)
        for (size_t index = 0; index < fields->count; index++)
            if (index != excluded_index && matches(fields->items[index], *words))
                return index;
    return NO_FIELD;
}

/* Selects the columns if `fields` names both. Any other line above the table is a title. */
static void parse_header(CountReader *reader, const Fields *fields) {
    const size_t size_index = find_field(fields, SIZE_NAMES, equals_string, NO_FIELD);
    const size_t class_index = find_field(fields, CLASS_WORDS, contains_word, NO_FIELD);
    const size_t count_index = reader->is_unique && class_index != NO_FIELD
                                   ? class_index
                                   : find_field(fields, TOTAL_WORDS, contains_word, class_index);
    if (size_index == NO_FIELD || count_index == NO_FIELD)
        return;
    reader->header_width = fields->count;
    reader->size_index = size_index;
    reader->count_index = count_index;
}

static bool starts_like_number(Span field) {
    skip_any(&field, "+-.");
    return !is_empty(field) && isdigit((uint8_t)*field.begin);
}

static size_t find_nonempty_field(const Fields *fields, size_t index) {
    while (index < fields->count && is_empty(fields->items[index]))
        index++;
    return min_size(index, MAX_FIELD_COUNT - 1);
}

/* A header that is a sentence, such as "Solutions for each n", says nothing of the columns. */
static bool matches_header(const CountReader *reader, const Fields *fields) {
    return reader->header_width && fields->count <= reader->header_width &&
           starts_like_number(fields->items[reader->size_index]) &&
           (reader->size_index < reader->count_index || fields->count == reader->header_width);
}

/* A title may end in a number, as "Results 2024" does, but "NaN,92" is a record with a wrong n. */
static bool is_title(const CountReader *reader, const Fields *fields) {
    const size_t index = find_nonempty_field(fields, 0);
    const Span first = fields->items[index];
    const Span second = fields->items[find_nonempty_field(fields, index + 1)];
    if (matches_header(reader, fields) || starts_like_number(first))
        return false;
    return !parse_count(second, &(Uint128){}) ||
           (!reader->header_width && isalpha((uint8_t)*first.begin) &&
            consists_of((Span){first.end, second.begin}, " :="));
}

static bool report_field(const Source *source, Span field, const char *expected) {
    return set_parse_error(source, field.begin, "expected %s, not '%.*s'", expected,
                           (int)min_size(get_length(field), MAX_QUOTED_BYTES), field.begin);
}

static bool parse_record(CountReader *reader, const Fields *fields, CountRecord *record) {
    const Source *source = &reader->window.source;
    const bool has_header = matches_header(reader, fields);
    const size_t size_index = has_header ? reader->size_index : find_nonempty_field(fields, 0);
    const size_t count_index =
        has_header ? reader->count_index : find_nonempty_field(fields, size_index + 1);
    Uint128 value;
    if (!parse_count(fields->items[size_index], &value) || value > UINT32_MAX)
        return report_field(source, fields->items[size_index], "n, as in '8 92'");
    record->n = (uint32_t)value;
    const Span count = fields->items[count_index];
    record->has_count = !is_empty(count) || !has_header || reader->header_width == 2;
    if (record->has_count && !parse_count(count, &value))
        return report_field(source, count, "a count with all its digits");
    record->count = to_public_uint128(value);
    for (size_t index = count_index + 1; !has_header && index < fields->count; index++)
        if (!is_empty(fields->items[index]) && consists_of(fields->items[index], "0123456789"))
            return set_parse_error(source, fields->items[index].begin,
                                   "a third integer is ambiguous; remove it, or add a header that "
                                   "names the columns 'n' and 'count'");
    return true;
}

/* Such as #VALUE!, #NAME? or #N/A, which must not pass for a comment. */
static bool starts_with_spreadsheet_error(Span line) {
    const Span field = take_until(&line, DELIMITERS " ");
    return !is_empty(field) && *field.begin == '#' &&
           (strchr("!?", field.end[-1]) || equals_string(field, "#N/A"));
}

/* Returns `line` without a comment, and without the "n" of "n = 8: 92". */
static Span strip_line(Span line) {
    if (starts_with_spreadsheet_error(line))
        return line;
    line = take_until(&line, "#");
    Span rest = line;
    skip_any(&rest, " ");
    if (!accept_prefix(&rest, "n"))
        return line;
    skip_any(&rest, " ");
    return accept_prefix(&rest, "=") ? rest : line;
}

ReadStatus read_count(CountReader *reader, CountRecord *record) {
    Window *window = &reader->window;
    for (;;) {
        RowIterator rows = window->rows;
        Span line;
        const bool has_line = take_line(&rows.rest, &line);
        if (needs_more_text(window, &rows)) {
            if (!advance_window(window))
                return READ_FAILED;
            continue;
        }
        if (!has_line && reader->record_count)
            return READ_END;
        if (!has_line) {
            set_parse_error(&window->source, nullptr, "no line has n and a count, as in '8 92'");
            return READ_FAILED;
        }
        window->rows = rows;
        line = strip_line(line);
        if (consists_of(line, "`" NUMBER_SEPARATORS) || is_horizontal_rule(line))
            continue;
        const Fields fields = split_fields(line);
        if (!reader->record_count && is_title(reader, &fields)) {
            parse_header(reader, &fields);
            continue;
        }
        record->line = discard_text(window, line.begin);
        reader->record_count++;
        return parse_record(reader, &fields, record) ? READ_RECORD : READ_FAILED;
    }
}

bool init_count_reader(CountReader *reader, FILE *stream, bool is_unique, ParseError *error) {
    *reader =
        (CountReader){.window = {.stream = stream, .source.error = error}, .is_unique = is_unique};
    return advance_window(&reader->window);
}
