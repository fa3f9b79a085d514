#include "engines/split/cuda/probe_tables.h"

#include "core/arithmetic.h"

void assign_probe_tables(DeviceProbeList *list) {
    uint32_t column = 0;
    uint32_t entry = 0;
    uint32_t count = 0;
    for (; count < SUFFIX_TABLE_COUNT || column < list->queen_count; count++) {
        const size_t width = list->is_sparse && count >= SUFFIX_TABLE_COUNT ? 1 : 2;
        ProbeTable *table = &list->tables[count];
        *table =
            (ProbeTable){column, (uint32_t)min_size(list->queen_count - column, width), 1, entry};
        for (uint32_t i = 0; i < table->column_count; i++)
            table->entry_count *= list->row_count;
        column += table->column_count;
        entry += table->entry_count;
    }
    list->table_count = count;
}

size_t get_join_shared_bytes(const DeviceProbeList *list) {
    const ProbeTable *last = &list->tables[list->table_count - 1];
    return sizeof(JoinMemory) +
           (size_t)(1 + last->first_entry + last->entry_count) * TABLE_ENTRY_BYTES;
}
