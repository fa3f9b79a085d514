/* The dense and the sparse join. A block joins one wide slice with a whole probe list, and its
 * warps take different records: all lanes of a warp look up the same one. */
#pragma once

#include "engines/split/cuda/device/lookup_tables.cuh"

constexpr uint32_t JOIN_THREAD_COUNT = JOIN_WARP_COUNT * WARP_SIZE;

/* Two blocks fit the shared memory of a data-center GPU, so they must fit its registers too. */
#define JOIN_KERNEL extern "C" __global__ void __launch_bounds__(JOIN_THREAD_COUNT, 2)

__device__ inline void add_count(uint32_t *words, MatrixFormat format, uint32_t probe_bucket,
                                 uint32_t build_bucket, uint32_t count) {
    uint32_t *word =
        words + (probe_bucket * format.words_per_row + (build_bucket >> format.count_shift));
    assume_global_memory(word);
    atomicAdd(word, count << (build_bucket << (5 - format.count_shift)) % 32);
}

/* Adds the set bits in byte j of all four words to counts[j], with one population count each. */
__device__ inline void count_byte_groups(uint32_t counts[BYTES_PER_WORD], uint4 words) {
    const uint32_t low_xy = __byte_perm(words.x, words.y, 0x5140);
    const uint32_t low_zw = __byte_perm(words.z, words.w, 0x5140);
    const uint32_t high_xy = __byte_perm(words.x, words.y, 0x7362);
    const uint32_t high_zw = __byte_perm(words.z, words.w, 0x7362);
    counts[0] += count_set_bits(__byte_perm(low_xy, low_zw, 0x5410));
    counts[1] += count_set_bits(__byte_perm(low_xy, low_zw, 0x7632));
    counts[2] += count_set_bits(__byte_perm(high_xy, high_zw, 0x5410));
    counts[3] += count_set_bits(__byte_perm(high_xy, high_zw, 0x7632));
}

/* For frequent matches: each lane counts those of its byte groups in registers, bucket by bucket.
 */
template <uint32_t TABLE_COUNT>
__device__ inline void join_dense(const JoinKernelArguments &arguments) {
    const JoinTask task = arguments.tasks[blockIdx.y];
    if (blockIdx.x >= task.wide_slice_count)
        return;
    const WideSlice &wide_slice = task.wide_slices[blockIdx.x];
    const SliceReader reader(task, wide_slice, arguments.layout);
    build_tables(task, reader, TABLE_COUNT, wide_slice.filter_masks[task.is_shifted]);
    uint32_t build_buckets[BYTES_PER_WORD];
#pragma unroll
    for (uint32_t byte = 0; byte < BYTES_PER_WORD; byte++)
        build_buckets[byte] = reader.read_bucket(byte, reader.byte_indexes[byte]);

    const DeviceProbeList &list = *task.probe;
    const RecordTables<TABLE_COUNT> tables(list);
    uint32_t match_count = 0;
    for (uint32_t bucket = get_warp(); bucket < list.bucket_count; bucket += JOIN_WARP_COUNT) {
        const uint32_t *records =
            list.records + static_cast<uint64_t>(bucket) * list.capacities.record_count;
        const uint32_t record_count = __ldg(list.bucket_sizes + bucket);
        uint32_t counts[BYTES_PER_WORD] = {};
        for (uint32_t first = 0; first < record_count; first += SCAN_SIZE) {
            const uint32_t queue_size =
                tables.filter_records(records + first, record_count - first);
            for (uint32_t i = 0; i < queue_size; i += RECORD_ALIGNMENT)
                count_byte_groups(counts, tables.find_queued_matches(i));
        }
#pragma unroll
        for (uint32_t byte = 0; byte < BYTES_PER_WORD; byte++) {
            match_count += counts[byte];
            if (counts[byte])
                add_count(task.words, arguments.format, bucket, build_buckets[byte], counts[byte]);
        }
    }
    accumulate_lanes(&task.totals->match_count, match_count);
}

JOIN_KERNEL join_dense_2(const JoinKernelArguments arguments) { join_dense<2>(arguments); }
JOIN_KERNEL join_dense_3(const JoinKernelArguments arguments) { join_dense<3>(arguments); }
JOIN_KERNEL join_dense_4(const JoinKernelArguments arguments) { join_dense<4>(arguments); }

/* One lane's state in a sparse join. */
struct SparseJoin {
    RecordTables<SUFFIX_TABLE_COUNT> tables;
    uint32_t *words;
    MatrixFormat format;
    uint32_t match_count;

    /* Has bit i if queued record first + i matches one of `prefix_matches`, for i < 32. */
    __device__ uint32_t find_hits(uint32_t first, uint32_t queue_size,
                                  uint32_t prefix_matches) const {
        uint32_t hits = 0;
#pragma unroll
        for (uint32_t i = 0; i < 32; i += RECORD_ALIGNMENT) {
            if (first + i >= queue_size)
                break;
            const uint4 matches = tables.find_queued_matches(first + i);
            hits |= matches.x & prefix_matches ? 1U << i : 0;
            hits |= matches.y & prefix_matches ? 2U << i : 0;
            hits |= matches.z & prefix_matches ? 4U << i : 0;
            hits |= matches.w & prefix_matches ? 8U << i : 0;
        }
        return hits;
    }

    /* One loop serves both the hits and their matches, so that the lanes diverge less. */
    __device__ void add_hits(uint32_t first, uint32_t hits, uint32_t prefix_matches) {
        const JoinMemory &memory = get_join_memory();
        for (uint32_t matches = 0, record = 0; hits | matches;) {
            if (!matches) {
                record = memory.queues[get_warp()][first + find_top_bit(hits)];
                hits ^= 1U << find_top_bit(hits);
                matches = tables.find_matches(record) & prefix_matches;
            }
            add_count(words, format, record >> 16,
                      memory.build_buckets[find_top_bit(matches)][get_lane()], 1);
            matches ^= 1U << find_top_bit(matches);
            match_count++;
        }
    }

    __device__ void join_segment(const DeviceProbeList &list, ProbeSegment segment) {
        uint32_t prefix_matches = UINT32_MAX;
        for (uint32_t table = SUFFIX_TABLE_COUNT; table < list.table_count;
             table++, segment.prefix_rows >>= 4)
            prefix_matches &= get_entry(list.tables[table], 1 + segment.prefix_rows % 16);
        const uint32_t *records = list.records + segment.first_record;
        for (uint32_t scanned = 0; scanned < segment.record_count; scanned += SCAN_SIZE) {
            const uint32_t queue_size =
                tables.filter_records(records + scanned, segment.record_count - scanned);
            for (uint32_t first = 0; first < queue_size; first += 32) {
                add_hits(first, find_hits(first, queue_size, prefix_matches), prefix_matches);
                __syncwarp(); /* reconverges the lanes */
            }
        }
    }
};

__device__ inline void load_build_buckets(const SliceReader &reader) {
#pragma unroll
    for (uint32_t byte = 0; byte < BYTES_PER_WORD; byte++)
        if (const uint32_t bit = get_warp(); bit < 8)
            get_join_memory().build_buckets[8 * byte + bit][get_lane()] = static_cast<uint16_t>(
                reader.read_bucket(byte, 8 * reader.byte_indexes[byte] + bit));
}

/* For rare matches: the filter rejects most segments by their prefix, and each match is one atomic
 * addition. */
JOIN_KERNEL join_sparse(const JoinKernelArguments arguments) {
    const JoinTask task = arguments.tasks[blockIdx.y];
    if (blockIdx.x >= task.wide_slice_count)
        return;
    const WideSlice &wide_slice = task.wide_slices[blockIdx.x];
    const uint64_t filter_mask = wide_slice.filter_masks[task.is_shifted];
    const SliceReader reader(task, wide_slice, arguments.layout);
    uint32_t *next_segment = &get_join_memory().next_segment;
    if (threadIdx.x == 0)
        *next_segment = 0;
    load_build_buckets(reader);
    build_tables(task, reader, SUFFIX_TABLE_COUNT, filter_mask);

    const DeviceProbeList &list = *task.probe;
    SparseJoin join = {RecordTables<SUFFIX_TABLE_COUNT>(list), task.words, arguments.format, 0};
    /* Segments differ in cost, so each warp should claim about eight times. */
    const uint32_t segment_count = list.sizes.segment_count;
    const uint32_t claim_size = min(WARP_SIZE, segment_count / (8 * JOIN_WARP_COUNT) + 1);
    for (uint32_t first; (first = reserve_range(next_segment, claim_size)) < segment_count;) {
        const uint32_t index = first + get_lane();
        const bool passes = get_lane() < claim_size && index < segment_count &&
                            !(__ldg(list.segment_diagonals + index) & filter_mask);
        const uint4 own =
            passes ? __ldg(reinterpret_cast<const uint4 *>(list.segments + index)) : uint4{};
        for (uint32_t lanes = __ballot_sync(ALL_LANES, passes); lanes;
             lanes ^= 1U << find_top_bit(lanes)) {
            const auto lane = static_cast<int32_t>(find_top_bit(lanes));
            join.join_segment(list, {__shfl_sync(ALL_LANES, own.x, lane),
                                     __shfl_sync(ALL_LANES, own.y, lane),
                                     __shfl_sync(ALL_LANES, own.z, lane), 0});
        }
    }
    accumulate_lanes(&task.totals->match_count, join.match_count);
}
