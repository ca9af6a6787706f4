/* Finds this process's control groups in /proc/self/cgroup, and reads their limits. */
#include "tlife/base/cgroup.h"

#include "tlife/base/number.h"
#include "tlife/base/path.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/*
 * Reads the number that is word `index` of a group's file. Returns 0 if there is no such file, or
 * if it says "max" or "-1", which mean that there is no limit.
 */
static uint64_t read_number(const Path *group, const char *name, int index)
{
    Path path;
    Error ignored;
    FILE *file =
        path_format(&path, &ignored, "%s/%s", group->text, name) ? fopen(path.text, "r") : NULL;
    if (!file)
        return 0;
    char words[2][24];
    const int count = fscanf(file, "%23s %23s", words[0], words[1]);
    fclose(file);
    return index < count && words[index][0] != '-' ? strtoull(words[index], NULL, 10) : 0;
}

static void limit_memory(CgroupLimits *limits, uint64_t bytes)
{
    if (bytes)
        limits->memory = MIN(limits->memory, bytes);
}

static void limit_cores(CgroupLimits *limits, uint64_t quota, uint64_t period)
{
    if (quota && period)
        limits->cores = MIN(limits->cores, (quota - 1) / period + 1);
}

static void read_group(CgroupLimits *limits, const Path *group)
{
    /* Version 2. A process above memory.high is not killed, but is slowed almost to a stop. */
    limit_memory(limits, read_number(group, "memory.max", 0));
    limit_memory(limits, read_number(group, "memory.high", 0));
    limit_cores(limits, read_number(group, "cpu.max", 0), read_number(group, "cpu.max", 1));
    /* Version 1. */
    limit_memory(limits, read_number(group, "memory.limit_in_bytes", 0));
    limit_cores(limits, read_number(group, "cpu.cfs_quota_us", 0),
                read_number(group, "cpu.cfs_period_us", 0));
}

/*
 * Finds the folder of the group `name`, such as "/a/b/c". A container may be told the whole name
 * although only "/a/b" is mounted for it, so leading parts are dropped until a folder is found.
 */
static Path find_group(const Path *mount, const char *name)
{
    Path group;
    Error ignored;
    for (name = strchr(name, '/'); name; name = strchr(name + 1, '/'))
        if (path_format(&group, &ignored, "%s%s", mount->text, name) && path_is_folder(group.text))
            return group;
    return *mount;
}

/* Reads the group `name` and each group above it. `controller` is "" for version 2. */
static void read_hierarchy(CgroupLimits *limits, const char *root, const char *controller,
                           const char *name)
{
    Path mount;
    Error ignored;
    if (!path_format(&mount, &ignored, "%s/sys/fs/cgroup/%s", root, controller))
        return;
    Path group = find_group(&mount, name);
    char *const below_mount = group.text + strlen(mount.text);
    read_group(limits, &group);
    for (char *slash; (slash = strrchr(below_mount, '/'));) {
        *slash = '\0';
        read_group(limits, &group);
    }
}

/* A line is "ID:CONTROLLER,...:NAME" in version 1, and "0::NAME" in version 2. */
static void read_membership(CgroupLimits *limits, const char *root, char *line)
{
    strsep(&line, ":");
    char *controllers = strsep(&line, ":");
    const char *name = strsep(&line, "\n");
    for (const char *each; name && (each = strsep(&controllers, ","));)
        if (!each[0] || strcmp(each, "memory") == 0 || strcmp(each, "cpu") == 0)
            read_hierarchy(limits, root, each, name);
}

CgroupLimits cgroup_read_limits(const char *root)
{
    CgroupLimits limits = {UINT64_MAX, UINT64_MAX};
    Path path;
    Error ignored;
    FILE *file =
        path_format(&path, &ignored, "%s/proc/self/cgroup", root) ? fopen(path.text, "r") : NULL;
    if (!file)
        return limits;
    char line[sizeof(Path)];
    while (fgets(line, sizeof line, file))
        read_membership(&limits, root, line);
    fclose(file);
    return limits;
}

static CgroupLimits own_limits;

static void read_own_limits(void)
{
    own_limits = cgroup_read_limits("");
}

CgroupLimits cgroup_limits(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_own_limits);
    return own_limits;
}
