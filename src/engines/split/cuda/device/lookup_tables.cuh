/* Builds the lookup tables of one wide slice in shared memory, and probes them.
 *
 * Byte j of a lane's word is byte group 32j + lane of the wide slice. Neighboring lanes then have
 * neighboring buckets, and their additions to a matrix fall into few cache lines. */
#pragma once

#include "engines/split/cuda/device/generator.cuh"

constexpr uint32_t BYTES_PER_WORD = 4;

__device__ inline JoinMemory &get_join_memory() {
    return *reinterpret_cast<JoinMemory *>(get_dynamic_shared_memory());
}

/* This lane's word of entry `index` of `table`. */
__device__ inline uint32_t &get_entry(ProbeTable table, uint32_t index) {
    auto *entries = reinterpret_cast<uint32_t *>(&get_join_memory() + 1);
    return entries[(table.first_entry + index) * WARP_SIZE + get_lane()];
}

/* Reads this lane's four byte groups from the slices that the host built. */
struct SliceReader {
    const uint8_t *slices[BYTES_PER_WORD];
    uint32_t byte_indexes[BYTES_PER_WORD];
    SliceLayout layout;
    uint32_t valid_mask;

    __device__ SliceReader(const JoinTask &task, const WideSlice &wide_slice,
                           SliceLayout slice_layout)
        : layout(slice_layout) {
        uint32_t present_mask = 0;
#pragma unroll
        for (uint32_t byte = 0; byte < BYTES_PER_WORD; byte++) {
            const uint32_t group = byte * WARP_SIZE + get_lane();
            const uint32_t slice = group / layout.vector_bytes;
            const bool is_present = slice < wide_slice.slice_count;
            slices[byte] = task.slices + static_cast<uint64_t>(wide_slice.first_slice +
                                                               (is_present ? slice : 0)) *
                                             layout.slice_bytes;
            byte_indexes[byte] = group % layout.vector_bytes;
            present_mask |= is_present ? 0xffU << 8 * byte : 0;
        }
        valid_mask = read_vector(layout.valid_mask_offset) & present_mask;
    }

    __device__ uint32_t read_vector(uint32_t offset) const {
        uint32_t word = 0;
#pragma unroll
        for (uint32_t byte = 0; byte < BYTES_PER_WORD; byte++)
            word |= static_cast<uint32_t>(__ldg(slices[byte] + offset + byte_indexes[byte]))
                    << 8 * byte;
        return word;
    }

    /* The bucket of item `item` in the slice of `byte`. */
    __device__ uint32_t read_bucket(uint32_t byte, uint32_t item) const {
        const auto *offsets =
            reinterpret_cast<const uint16_t *>(slices[byte] + layout.bucket_offsets_offset);
        return __ldg(offsets + item) / layout.words_per_bucket;
    }

    /* The placements that do not attack the square with the mask `diagonals`. */
    __device__ uint32_t find_square_mask(uint64_t diagonals, uint32_t is_shifted) const {
        if (!diagonals)
            return 0;
        const uint32_t main_diagonal = find_top_bit(static_cast<uint32_t>(diagonals)) + is_shifted;
        const uint32_t anti_diagonal =
            32 + find_top_bit(static_cast<uint32_t>(diagonals >> 32)) - is_shifted;
        return valid_mask & ~(read_vector(main_diagonal * layout.vector_bytes) |
                              read_vector(anti_diagonal * layout.vector_bytes));
    }
};

/* Sets passes_filter for the first `table_count` tables. */
__device__ inline void build_filter(const DeviceProbeList &list, uint32_t table_count,
                                    uint64_t filter_mask) {
    for (uint32_t item = threadIdx.x; item < table_count * 256; item += blockDim.x) {
        const ProbeTable table = list.tables[item / 256];
        const uint32_t index = item % 256;
        bool passes = index >= 1 && index <= table.entry_count;
        if (passes) {
            const PartialPlacement placement = decode_entry(list, table, index - 1);
            passes = placement.is_valid && !(placement.diagonals & filter_mask);
        }
        get_join_memory().passes_filter[item / 256][index] = passes;
    }
}

/* A table of two columns first holds the masks of its first column, in the unused entries that have
 * both queens in one row. That keeps a dense join within the 99 KiB of a consumer GPU. */
__device__ inline uint32_t get_first_column_index(ProbeTable table, uint32_t row,
                                                  uint32_t row_count) {
    return 1 + row * (table.column_count == 2 ? row_count + 1 : 1);
}

/* The whole block calls this. The records have an index in the first `record_table_count` tables.
 */
__device__ inline void build_tables(const JoinTask &task, const SliceReader &reader,
                                    uint32_t record_table_count, uint64_t filter_mask) {
    const DeviceProbeList &list = *task.probe;
    const uint32_t row_count = list.row_count;
    build_filter(list, record_table_count, filter_mask);
    if (get_warp() == 0) {
        get_entry(list.tables[0], 0) = 0;
        for (uint32_t i = 0; i < SUFFIX_TABLE_COUNT; i++)
            if (!list.tables[i].column_count)
                get_entry(list.tables[i], 1) = reader.valid_mask;
    }
    for (uint32_t item = get_warp(); item < list.table_count * row_count; item += JOIN_WARP_COUNT) {
        const ProbeTable table = list.tables[item / row_count];
        const uint32_t row = item % row_count;
        if (table.column_count)
            get_entry(table, get_first_column_index(table, row, row_count)) =
                reader.find_square_mask(list.diagonals[table.first_column][row], task.is_shifted);
    }
    __syncthreads();
    for (uint32_t item = get_warp(); item < record_table_count * row_count;
         item += JOIN_WARP_COUNT) {
        const ProbeTable table = list.tables[item / row_count];
        if (table.column_count < 2)
            continue;
        const uint32_t second_row = item % row_count;
        const uint32_t second_mask = reader.find_square_mask(
            list.diagonals[table.first_column + 1][second_row], task.is_shifted);
        for (uint32_t row = 0; row < row_count; row++) {
            const uint32_t index = 1 + row + second_row * row_count;
            if (row != second_row && get_join_memory().passes_filter[item / row_count][index])
                get_entry(table, index) =
                    get_entry(table, get_first_column_index(table, row, row_count)) & second_mask;
        }
    }
    __syncthreads();
}

/* The first TABLE_COUNT tables of a list, as one lane probes them. */
template <uint32_t TABLE_COUNT> struct RecordTables {
    uint32_t byte_offsets[TABLE_COUNT]; /* of index 0, in shared memory */

    __device__ explicit RecordTables(const DeviceProbeList &list) {
#pragma unroll
        for (uint32_t table = 0; table < TABLE_COUNT; table++)
            byte_offsets[table] = static_cast<uint32_t>(sizeof(JoinMemory)) +
                                  list.tables[table].first_entry * TABLE_ENTRY_BYTES +
                                  get_lane() * BYTES_PER_WORD;
    }

    /* The lane's placements that are disjoint from the columns of `record`. */
    __device__ uint32_t find_matches(uint32_t record) const {
        uint32_t matches = UINT32_MAX;
        /* A byte dot product extracts an index, scales it and adds the offset in one instruction.
         */
#pragma unroll
        for (uint32_t table = 0; table < TABLE_COUNT; table++)
            matches &= *reinterpret_cast<const uint32_t *>(
                get_dynamic_shared_memory() +
                __dp4a(record, TABLE_ENTRY_BYTES << 8 * table, byte_offsets[table]));
        return matches;
    }

    /* Replaces the warp's queue by those of the first SCAN_SIZE of `count` records that pass the
     * filter, followed by RECORD_ALIGNMENT padding records. Returns their number. */
    __device__ static uint32_t filter_records(const uint32_t *records, uint32_t count) {
        uint32_t loaded[SCAN_SIZE / WARP_SIZE];
#pragma unroll
        for (uint32_t i = 0; i < SCAN_SIZE / WARP_SIZE; i++)
            loaded[i] = i * WARP_SIZE + get_lane() < count
                            ? __ldg(records + i * WARP_SIZE + get_lane())
                            : 0;
        JoinMemory &memory = get_join_memory();
        uint32_t *queue = memory.queues[get_warp()];
        uint32_t queue_size = 0;
        __syncwarp(); /* the previous queue has been read */
#pragma unroll
        for (uint32_t i = 0; i < SCAN_SIZE / WARP_SIZE; i++) {
            if (i * WARP_SIZE >= count)
                break;
            uint32_t passes = 1;
#pragma unroll
            for (uint32_t table = 0; table < TABLE_COUNT; table++)
                passes &= memory.passes_filter[table][loaded[i] >> 8 * table & 0xff];
            queue_size = append_if(passes, queue, queue_size, loaded[i]);
        }
        if (get_lane() < RECORD_ALIGNMENT)
            queue[queue_size + get_lane()] = 0;
        __syncwarp();
        return queue_size;
    }

    /* The matches of the four queued records from `first` on. */
    __device__ uint4 find_queued_matches(uint32_t first) const {
        const uint4 records =
            *reinterpret_cast<const uint4 *>(get_join_memory().queues[get_warp()] + first);
        return {find_matches(records.x), find_matches(records.y), find_matches(records.z),
                find_matches(records.w)};
    }
};
