/* Generates probe lists. A list serves only about 15 joins, so the host could not keep up.
 *
 * Each lane tests one prefix. For each valid one, the warp selects the entries of the two suffix
 * tables that are compatible with it, and then tests all pairs of those, 32 at a time. */
#pragma once

#include "engines/split/cuda/device/warp.cuh"

struct PartialPlacement {
    uint64_t diagonals;
    uint16_t rows;
    bool is_valid;
    uint32_t packed_rows; /* 4 bits for each column */
};

/* The placement on `column_count` columns whose rows are the digits of `number`. */
__device__ inline PartialPlacement decode_placement(const DeviceProbeList &list,
                                                    uint32_t first_column, uint32_t column_count,
                                                    uint32_t number) {
    PartialPlacement placement = {0, 0, true, 0};
    for (uint32_t i = 0; i < column_count; i++, number /= list.row_count) {
        const uint32_t row = number % list.row_count;
        const uint64_t diagonals = list.diagonals[first_column + i][row];
        placement.is_valid &=
            diagonals && !(diagonals & placement.diagonals) && !(placement.rows >> row & 1);
        placement.diagonals |= diagonals;
        placement.rows |= static_cast<uint16_t>(1U << row);
        placement.packed_rows |= row << 4 * i;
    }
    return placement;
}

__device__ inline PartialPlacement decode_entry(const DeviceProbeList &list, ProbeTable table,
                                                uint32_t number) {
    return decode_placement(list, table.first_column, table.column_count, number);
}

__device__ inline bool are_compatible(const PartialPlacement &a, const PartialPlacement &b) {
    return a.is_valid && b.is_valid && !(a.diagonals & b.diagonals) && !(a.rows & b.rows);
}

constexpr uint32_t MAX_TABLE_ENTRIES = MAX_PROBE_ROWS * MAX_PROBE_ROWS;

struct GeneratorMemory {
    PartialPlacement entries[SUFFIX_TABLE_COUNT][MAX_TABLE_ENTRIES]; /* by index - 1 */
    uint8_t selected[GENERATOR_WARP_COUNT][SUFFIX_TABLE_COUNT][MAX_TABLE_ENTRIES];
};

/* The pairs of suffix entries that are compatible with one prefix. */
struct SuffixPairs {
    const DeviceProbeList &list;
    const GeneratorMemory &memory;
    uint32_t prefix_rows;
    uint32_t selected_counts[SUFFIX_TABLE_COUNT];

    __device__ uint32_t count_pairs() const { return selected_counts[0] * selected_counts[1]; }

    /* Returns whether pair `number` is a placement of the list, and if so sets its bucket and the
     * low half of its record. */
    __device__ bool find_record(uint32_t number, uint32_t &bucket, uint32_t &record) const {
        if (number >= count_pairs())
            return false;
        const uint32_t first = memory.selected[get_warp()][0][number % selected_counts[0]];
        const uint32_t second = memory.selected[get_warp()][1][number / selected_counts[0]];
        const PartialPlacement &a = memory.entries[0][first];
        const PartialPlacement &b = memory.entries[1][second];
        if (!are_compatible(a, b))
            return false;
        bucket = list.row_set_buckets[prefix_rows | a.rows | b.rows] - list.first_bucket;
        record = (first + 1) | (second + 1) << 8;
        return bucket < list.bucket_count;
    }
};

__device__ inline SuffixPairs select_suffixes(const DeviceProbeList &list, GeneratorMemory &memory,
                                              const PartialPlacement &prefix) {
    SuffixPairs pairs = {list, memory, prefix.rows, {}};
    __syncwarp(); /* the previous selection has been read */
    for (uint32_t table = 0; table < SUFFIX_TABLE_COUNT; table++) {
        const uint32_t entry_count = list.tables[table].entry_count;
        for (uint32_t first = 0; first < entry_count; first += WARP_SIZE) {
            const uint32_t number = first + get_lane();
            pairs.selected_counts[table] = append_if(
                number < entry_count && are_compatible(memory.entries[table][number], prefix),
                memory.selected[get_warp()][table], pairs.selected_counts[table],
                static_cast<uint8_t>(number));
        }
    }
    __syncwarp();
    return pairs;
}

__device__ inline void append_dense_records(DeviceProbeList &list, const SuffixPairs &pairs,
                                            uint32_t prefix_number) {
    /* Below n = 2, a quadrant may have no row. */
    const uint32_t radix = list.row_count ? list.row_count * list.row_count : 1;
    const uint32_t low_index = 1 + prefix_number % radix;
    const uint32_t high_index = 1 + prefix_number / radix;
    const uint32_t prefix_indexes = low_index << 16 | high_index << 24;
    const uint32_t capacity = list.capacities.record_count;
    for (uint32_t number = get_lane(); number < pairs.count_pairs(); number += WARP_SIZE) {
        uint32_t bucket = 0;
        uint32_t record = 0;
        if (!pairs.find_record(number, bucket, record))
            continue;
        const uint32_t position = atomicAdd(&list.bucket_sizes[bucket], 1U);
        if (position < capacity)
            list.records[static_cast<uint64_t>(bucket) * capacity + position] =
                record | prefix_indexes;
        else
            atomicMax(&list.sizes.record_count, position + 1);
    }
}

/* Returns the number of records, and stores them unless `records` is nullptr. */
__device__ inline uint32_t write_sparse_records(const SuffixPairs &pairs, uint32_t *records) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < pairs.count_pairs(); first += WARP_SIZE) {
        uint32_t bucket = 0;
        uint32_t record = 0;
        const bool is_kept = pairs.find_record(first + get_lane(), bucket, record);
        count = append_if(is_kept, records, count, record | bucket << 16);
    }
    return count;
}

/* A segment is contiguous, so its records are counted before they are written. */
__device__ inline void append_segment(DeviceProbeList &list, const SuffixPairs &pairs,
                                      const PartialPlacement &prefix) {
    const uint32_t count = write_sparse_records(pairs, nullptr);
    if (!count)
        return;
    const uint32_t padded_count = (count + RECORD_ALIGNMENT - 1) & ~(RECORD_ALIGNMENT - 1);
    const uint32_t first_record = reserve_range(&list.sizes.record_count, padded_count);
    const uint32_t segment = reserve_range(&list.sizes.segment_count, 1);
    if (first_record + padded_count > list.capacities.record_count ||
        segment >= list.capacities.segment_count)
        return;
    write_sparse_records(pairs, list.records + first_record);
    if (count + get_lane() < padded_count)
        list.records[first_record + count + get_lane()] = 0;
    if (get_lane() == 0) {
        list.segments[segment] = {first_record, padded_count, prefix.packed_rows, 0};
        list.segment_diagonals[segment] = prefix.diagonals;
    }
}

extern "C" __global__ void __launch_bounds__(GENERATOR_WARP_COUNT *WARP_SIZE)
    generate_probe_lists(const GeneratorArguments arguments) {
    __shared__ GeneratorMemory memory;
    DeviceProbeList &list = arguments.lists[blockIdx.y];
    if (!list.needs_generation)
        return;
    for (uint32_t table = 0; table < SUFFIX_TABLE_COUNT; table++)
        for (uint32_t number = threadIdx.x; number < list.tables[table].entry_count;
             number += blockDim.x)
            memory.entries[table][number] = decode_entry(list, list.tables[table], number);
    __syncthreads();

    const uint32_t column_count =
        list.queen_count > SUFFIX_COLUMN_COUNT ? list.queen_count - SUFFIX_COLUMN_COUNT : 0;
    const uint64_t stride =
        static_cast<uint64_t>(gridDim.x) * GENERATOR_WARP_COUNT * arguments.prefixes_per_warp;
    for (uint64_t first = static_cast<uint64_t>(blockIdx.x * GENERATOR_WARP_COUNT + get_warp()) *
                          arguments.prefixes_per_warp;
         first < arguments.prefix_count; first += stride) {
        const auto first_number = static_cast<uint32_t>(first);
        const bool is_valid =
            get_lane() < arguments.prefixes_per_warp &&
            first + get_lane() < arguments.prefix_count &&
            decode_placement(list, SUFFIX_COLUMN_COUNT, column_count, first_number + get_lane())
                .is_valid;
        for (uint32_t lanes = __ballot_sync(ALL_LANES, is_valid); lanes;
             lanes ^= 1U << find_top_bit(lanes)) {
            const uint32_t number = first_number + find_top_bit(lanes);
            const PartialPlacement prefix =
                decode_placement(list, SUFFIX_COLUMN_COUNT, column_count, number);
            const SuffixPairs pairs = select_suffixes(list, memory, prefix);
            if (list.is_sparse)
                append_segment(list, pairs, prefix);
            else
                append_dense_records(list, pairs, number);
        }
    }
}
