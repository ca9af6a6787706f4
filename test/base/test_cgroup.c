/* Reads the limits of control groups from a fake /proc and /sys. */
#include "support/harness.h"
#include "tlife/base/cgroup.h"

#define MOUNT "sys/fs/cgroup/"
#define NONE UINT64_MAX

static void assert_limits(uint64_t memory, uint64_t cores)
{
    const CgroupLimits limits = cgroup_read_limits(".");
    ck_assert_uint_eq(limits.memory, memory);
    ck_assert_uint_eq(limits.cores, cores);
}

TEST(version_2_takes_the_smallest_limit_on_the_way_to_the_root)
{
    write_file("proc/self/cgroup", "0::/slurm/job:7/step 0\n");
    write_file(MOUNT "slurm/job:7/step 0/memory.max", "max\n");
    write_file(MOUNT "slurm/job:7/step 0/cpu.max", "max 100000\n");
    write_file(MOUNT "slurm/job:8/memory.max", "1000\n");
    write_file(MOUNT "slurm/job:7/step 0/child/memory.max", "1000\n");
    assert_limits(NONE, NONE);
    write_file(MOUNT "memory.max", "9000000000\n");
    assert_limits(9000000000, NONE);
    write_file(MOUNT "slurm/job:7/memory.max", "5000000000\n");
    write_file(MOUNT "slurm/job:7/cpu.max", "800000 100000\n");
    write_file(MOUNT "slurm/memory.max", "7000000000\n");
    write_file(MOUNT "slurm/cpu.max", "125000 50000\n");
    assert_limits(5000000000, 3);
    write_file(MOUNT "slurm/job:7/step 0/memory.high", "4000\n");
    write_file(MOUNT "slurm/job:7/step 0/cpu.max", "1000 100000\n");
    assert_limits(4000, 1);
}

TEST(version_1_has_a_group_for_each_controller)
{
    write_file("proc/self/cgroup", "5:cpuset:/other\n4:memory:/a/b\n3:cpuacct,cpu:/c/d\n"
                                   "1:name=systemd:/other\n0::/other\n");
    write_file(MOUNT "memory/a/b/memory.limit_in_bytes", "9223372036854771712\n");
    write_file(MOUNT "memory/a/memory.limit_in_bytes", "6000\n");
    write_file(MOUNT "memory/other/memory.limit_in_bytes", "1000\n");
    write_file(MOUNT "cpu/c/d/cpu.cfs_quota_us", "-1\n");
    write_file(MOUNT "cpu/c/d/cpu.cfs_period_us", "100000\n");
    write_file(MOUNT "cpu/other/cpu.cfs_quota_us", "100000\n");
    write_file(MOUNT "cpu/other/cpu.cfs_period_us", "100000\n");
    assert_limits(6000, NONE);
    write_file(MOUNT "cpu/c/cpu.cfs_quota_us", "200000\n");
    write_file(MOUNT "cpu/c/cpu.cfs_period_us", "100000\n");
    assert_limits(6000, 2);
}

TEST(a_container_may_have_only_its_own_group_mounted)
{
    write_file(MOUNT "memory/memory.limit_in_bytes", "8000\n");
    write_file(MOUNT "memory/job/memory.limit_in_bytes", "3000\n");
    write_file("proc/self/cgroup", "4:memory:/\n");
    assert_limits(8000, NONE);
    write_file("proc/self/cgroup", "4:memory:/docker/1f\n");
    assert_limits(8000, NONE);
    write_file("proc/self/cgroup", "4:memory:/docker/1f/job\n");
    assert_limits(3000, NONE);
}

TEST(missing_and_malformed_files_set_no_limit)
{
    assert_limits(NONE, NONE);
    write_file("proc/self/cgroup", "\nwords\n0:\n0::\n0::/a");
    write_file(MOUNT "a/memory.max", "");
    write_file(MOUNT "a/cpu.max", "100000 0\n");
    write_file(MOUNT "cpu.max", "100000\n");
    assert_limits(NONE, NONE);
}
