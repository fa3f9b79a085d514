/* The mount points in these mock files are relative to the test's directory. */
#include "core/resource_limits.h"
#include "temp_directory.h"

#include <criterion/criterion.h>
#include <unistd.h>

TestSuite(resource_limits, .init = enter_temp_directory, .fini = remove_temp_directory);

#define V2_MOUNT "30 24 0:26 / v2 rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"

static size_t get_machine_bytes() {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize();
}

static void expect_limits(size_t cpu_count, size_t memory_bytes) {
    const ResourceLimits limits = read_resource_limits("proc");
    cr_expect(limits.cpu_count == cpu_count && limits.memory_bytes == memory_bytes,
              "%zu CPUs and %zu bytes, not %zu and %zu", limits.cpu_count, limits.memory_bytes,
              cpu_count, memory_bytes);
}

Test(resource_limits, without_cgroups_are_those_of_the_machine) {
    expect_limits(SIZE_MAX, get_machine_bytes());
}

Test(resource_limits, v2_takes_the_minimum_over_all_ancestors) {
    write_file("proc/cgroup", "0::/job/step:0/task\n");
    write_file("proc/mountinfo", "24 1 8:1 / / rw - ext4 /dev/sda1 rw\n" V2_MOUNT);
    write_file("v2/job/step:0/task/cpu.max", "max 100000\n");
    write_file("v2/job/step:0/task/memory.max", "max\n");
    write_file("v2/job/other_step/memory.max", "1000\n");
    write_file("cpu.max", "1000 100000\n");
    expect_limits(SIZE_MAX, get_machine_bytes());
    write_file("v2/job/step:0/cpu.max", "800000 100000\n");
    write_file("v2/job/step:0/memory.max", "3000000\n");
    write_file("v2/job/cpu.max", "125000 50000\n");
    write_file("v2/job/memory.max", "4000000\n");
    expect_limits(3, 3000000);
    write_file("v2/cpu.max", "1000 100000\n");
    write_file("v2/memory.high", "2000000\n");
    expect_limits(1, 2000000);
}

Test(resource_limits, v2_in_a_cgroup_namespace) {
    write_file("proc/cgroup", "0::/\n");
    write_file("proc/mountinfo", V2_MOUNT);
    write_file("v2/cpu.max", "200000 100000\n");
    write_file("v2/memory.max", "5000000\n");
    expect_limits(2, 5000000);
}

Test(resource_limits, v1_has_a_hierarchy_for_each_controller) {
    write_file("proc/cgroup", "5:cpuset:/s\n4:memory:/m/n\n3:cpuacct,cpu:/c/d\n0::/\n");
    write_file("proc/mountinfo", V2_MOUNT "31 24 0:27 / cpuset rw - cgroup cgroup rw,cpuset\n"
                                          "32 24 0:28 / cpu rw - cgroup cgroup rw,cpuacct,cpu\n"
                                          "33 24 0:29 / memory rw - cgroup cgroup rw,memory\n");
    write_file("cpuset/cpu.cfs_quota_us", "1000\n");
    write_file("cpuset/cpu.cfs_period_us", "100000\n");
    write_file("cpu/c/d/cpu.cfs_quota_us", "-1\n");
    write_file("cpu/c/d/cpu.cfs_period_us", "100000\n");
    write_file("memory/m/n/memory.limit_in_bytes", "9223372036854771712\n");
    expect_limits(SIZE_MAX, get_machine_bytes());
    write_file("cpu/c/cpu.cfs_quota_us", "400000\n");
    write_file("cpu/c/cpu.cfs_period_us", "100000\n");
    write_file("memory/m/memory.limit_in_bytes", "6000000\n");
    expect_limits(4, 6000000);
}

Test(resource_limits, a_mount_may_be_a_subtree_with_escaped_names) {
    write_file("proc/cgroup", "4:memory:/docker/a\\x2db/inner\n");
    write_file("proc/mountinfo",
               "33 24 0:29 /docker/a other rw - cgroup cgroup rw,memory\n"
               "34 24 0:29 /docker/a\\134x2db my\\040mount rw - cgroup cgroup rw,memory\n");
    write_file("other/memory.limit_in_bytes", "1000\n");
    write_file("my mount/memory.limit_in_bytes", "8000000\n");
    write_file("my mount/inner/memory.limit_in_bytes", "7000000\n");
    expect_limits(SIZE_MAX, 7000000);
}

Test(resource_limits, malformed_files_set_no_limit) {
    write_file("proc/cgroup", "\n:\ntext\n0::/\n");
    write_file("proc/mountinfo", "\n - cgroup2 \n - cgroup \n" V2_MOUNT);
    write_file("v2/cpu.max", "100000 0\n");
    write_file("v2/memory.max", "");
    expect_limits(SIZE_MAX, get_machine_bytes());
}
