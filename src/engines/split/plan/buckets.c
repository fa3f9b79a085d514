#include "engines/split/plan/buckets.h"

#include "engines/split/plan/row_symmetry.h"

#include <stdlib.h>
#include <string.h>

bool init_bucket_table(BucketTable *table, const LineSetTable *rows, ColorRole role,
                       bool is_canonical_only) {
    const size_t length = rows->set_count + 1;
    const size_t row_set_count = (size_t)1 << rows->line_count;
    uint16_t *memory = malloc((3 * length + row_set_count) * sizeof *memory);
    if (!memory)
        return false;
    *table = (BucketTable){0, memory, memory + length, memory + 2 * length, memory + 3 * length};
    memset(table->row_set_buckets, UINT8_MAX, row_set_count * sizeof *memory);
    for (uint32_t index = 0; index < rows->set_count; index++) {
        const uint32_t row_set = get_line_set(rows, role, index);
        table->first_buckets[index] = (uint16_t)table->count;
        if (is_canonical_only && !is_canonical_row_set(row_set, rows->line_count))
            continue;
        table->row_sets[table->count] = (uint16_t)row_set;
        table->set_indexes[table->count] = (uint16_t)index;
        table->row_set_buckets[row_set] = (uint16_t)table->count++;
    }
    table->first_buckets[rows->set_count] = (uint16_t)table->count;
    return true;
}

void destroy_bucket_table(BucketTable *table) { free(table->row_sets); }
