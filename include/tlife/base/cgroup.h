/*
 * The limits of this process's Linux control groups, with which Slurm, systemd and containers share
 * out a machine. Both versions of cgroups are read, from their standard place, /sys/fs/cgroup.
 */
#pragma once

#include <stdint.h>

/*
 * Each is the smallest limit of any group from the process's own up to the root. It is UINT64_MAX
 * if there is none.
 */
typedef struct {
    /* In bytes. */
    uint64_t memory;
    /* The quota of processor time, in cores, rounded up. */
    uint64_t cores;
} CgroupLimits;

/* Reads the limits the first time that it is called, and then remembers them. */
CgroupLimits cgroup_limits(void);
/* Reads the limits from the folders proc/ and sys/ under `root`, which is "" for the real ones. */
CgroupLimits cgroup_read_limits(const char *root);
