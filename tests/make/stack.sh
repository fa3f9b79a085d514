#!/usr/bin/env bash
# tests/make/stack.sh BUILD_DIRECTORY: no chain of calls within the kernels of any instruction set
# exceeds its part of the documented 64 KiB of stack. The directory has been built with GCC's
# -fcallgraph-info=su. tests/api/stack_test.c measures whole calls, but only on this CPU's kernels.
source tests/make/common.sh

max_kernel_bytes=$((44 * 1024))

# The object of an instruction set has a suffix, as in join.avx2.o; a static function's title has
# only its source file.
for isa in $(find "$1" -path '*/kernel/*.ci' | awk -F. '{ print $(NF - 1) }' | sort -u); do
    find "$1" -path "*/kernel/*.$isa.ci" -exec cat {} + |
        awk -F'"' -v isa="$isa" -v max_bytes="$max_kernel_bytes" '
            # Recursion adds a few small frames for each row, and is left out.
            function get_depth(name,    i, depth, max_depth) {
                if (name in is_active)
                    return 0
                is_active[name]
                for (i = 1; i <= callee_counts[name]; i++)
                    if ((depth = get_depth(callees[name, i])) > max_depth)
                        max_depth = depth
                delete is_active[name]
                return (name in frame_bytes ? frame_bytes[name] : 0) + max_depth
            }
            /^node/ && match($4, /[0-9]+ bytes/) { frame_bytes[$2] = substr($4, RSTART) + 0 }
            /^edge/ { callees[$2, ++callee_counts[$2]] = $4 }
            END {
                for (name in frame_bytes)
                    if ((bytes = get_depth(name)) > peak_bytes) {
                        peak_bytes = bytes
                        peak_name = name
                    }
                print isa ": " peak_bytes " bytes, from " peak_name
                exit !(peak_bytes > 0 && peak_bytes <= max_bytes)
            }'
done
[[ -n ${isa-} ]]
