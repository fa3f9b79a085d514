/* A process has one cgroup in each hierarchy: its `cgroup` file has the path within the hierarchy,
 * and `mountinfo` says where that is mounted. See cgroups(7) and proc_pid_mountinfo(5). */
#include "core/resource_limits.h"

#include "core/arithmetic.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum { HIERARCHY_V2, HIERARCHY_V1_CPU, HIERARCHY_V1_MEMORY, HIERARCHY_COUNT } Hierarchy;

/* The `cgroup` file lists no controller for version 2. */
static const char *const controller_names[HIERARCHY_COUNT] = {"", "cpu", "memory"};

/* The leading fields of a line of mountinfo. */
enum { FIELD_ID, FIELD_PARENT, FIELD_DEVICE, FIELD_ROOT, FIELD_MOUNT_POINT, FIELD_COUNT };

static FILE *open_file(const char *directory, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", directory, name) < PATH_MAX ? fopen(path, "re")
                                                                            : nullptr;
}

/* Returns the file's first number, or SIZE_MAX for "max", "-1" or no file. Stores the number after
 * it in `*second`, unless that is nullptr. */
static size_t read_limit(const char *directory, const char *name, size_t *second) {
    FILE *stream = open_file(directory, name);
    char text[sizeof "18446744073709551615 18446744073709551615"];
    const bool has_number =
        stream && fgets(text, sizeof text, stream) && *text >= '0' && *text <= '9';
    if (stream)
        fclose(stream);
    if (!has_number)
        return SIZE_MAX;
    char *suffix;
    const size_t first = strtoul(text, &suffix, 10);
    if (second)
        *second = strtoul(suffix, nullptr, 10);
    return first;
}

static void apply_cpu_quota(ResourceLimits *limits, const char *directory, Hierarchy hierarchy) {
    size_t period = 0;
    const size_t quota =
        read_limit(directory, hierarchy == HIERARCHY_V2 ? "cpu.max" : "cpu.cfs_quota_us", &period);
    if (quota == SIZE_MAX)
        return;
    if (hierarchy != HIERARCHY_V2)
        period = read_limit(directory, "cpu.cfs_period_us", nullptr);
    if (quota && period && period != SIZE_MAX)
        limits->cpu_count = min_size(limits->cpu_count, divide_ceil(quota, period));
}

static void apply_memory_limit(ResourceLimits *limits, const char *directory, const char *name) {
    limits->memory_bytes = min_size(limits->memory_bytes, read_limit(directory, name, nullptr));
}

static void apply_cgroup(ResourceLimits *limits, const char *directory, Hierarchy hierarchy) {
    if (hierarchy != HIERARCHY_V1_MEMORY)
        apply_cpu_quota(limits, directory, hierarchy);
    if (hierarchy == HIERARCHY_V1_MEMORY)
        apply_memory_limit(limits, directory, "memory.limit_in_bytes");
    if (hierarchy == HIERARCHY_V2) {
        apply_memory_limit(limits, directory, "memory.max");
        apply_memory_limit(limits, directory, "memory.high"); /* above it, the process stalls */
    }
}

/* Applies the cgroup at `path` and its ancestors, as far as the mount shows them. A container often
 * mounts only the subtree at `root`. */
static void apply_ancestors(ResourceLimits *limits, Hierarchy hierarchy, const char *path,
                            const char *root, const char *mount_point) {
    const size_t root_length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (strncmp(path, root, root_length) != 0 || (path[root_length] && path[root_length] != '/'))
        return;
    const char *suffix = path + root_length;
    char directory[PATH_MAX];
    if (snprintf(directory, sizeof directory, "%s%s", mount_point,
                 strcmp(suffix, "/") == 0 ? "" : suffix) >= PATH_MAX)
        return;
    for (char *end = strchr(directory, '\0'); end;
         end = strrchr(directory + strlen(mount_point), '/')) {
        *end = '\0';
        apply_cgroup(limits, directory, hierarchy);
    }
}

/* Whether the comma-separated `list` contains `name`. */
static bool contains_name(const char *list, const char *name) {
    for (;; list++) {
        const size_t length = strcspn(list, ",");
        if (length == strlen(name) && strncmp(list, name, length) == 0)
            return true;
        list += length;
        if (!*list)
            return false;
    }
}

/* Decodes the octal escapes of a path in mountinfo, such as \040 for a space. */
static char *unescape_path(char *path) {
    char *target = path;
    for (const char *source = path; *source; target++) {
        const bool is_escape = *source == '\\' && strspn(source + 1, "01234567") >= 3;
        *target = (char)(is_escape ? (source[1] & 7) << 6 | (source[2] & 7) << 3 | (source[3] & 7)
                                   : *source);
        source += is_escape ? 4 : 1;
    }
    *target = '\0';
    return path;
}

/* `line` is "FIELD... - TYPE SOURCE OPTIONS", and the options of version 1 name its controllers. */
static void apply_mount(ResourceLimits *limits, char *const paths[HIERARCHY_COUNT], char *line) {
    const bool is_v2 = strstr(line, " - cgroup2 ") != nullptr;
    if (!is_v2 && !strstr(line, " - cgroup "))
        return;
    const char *options = strrchr(line, ' ') + 1;
    char *fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (!line)
            return;
        fields[i] = unescape_path(strsep(&line, " "));
    }
    for (Hierarchy hierarchy = HIERARCHY_V2; hierarchy < HIERARCHY_COUNT; hierarchy++)
        if (paths[hierarchy] && (is_v2 ? hierarchy == HIERARCHY_V2
                                       : contains_name(options, controller_names[hierarchy])))
            apply_ancestors(limits, hierarchy, paths[hierarchy], fields[FIELD_ROOT],
                            fields[FIELD_MOUNT_POINT]);
}

/* `line` is "ID:CONTROLLERS:PATH". */
static void record_cgroup_path(char *paths[HIERARCHY_COUNT], char *line) {
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    for (Hierarchy hierarchy = HIERARCHY_V2; line && hierarchy < HIERARCHY_COUNT; hierarchy++)
        if (!paths[hierarchy] && contains_name(controllers, controller_names[hierarchy]))
            paths[hierarchy] = line;
}

/* Returns the file's whole text, which the caller frees, or nullptr. */
static char *read_text(const char *directory, const char *name) {
    FILE *stream = open_file(directory, name);
    if (!stream)
        return nullptr;
    char *text = nullptr;
    size_t capacity = 0;
    const bool succeeded = getdelim(&text, &capacity, '\0', stream) > 0;
    fclose(stream);
    if (succeeded)
        return text;
    free(text);
    return nullptr;
}

ResourceLimits read_resource_limits(const char *process_directory) {
    const long page_count = sysconf(_SC_PHYS_PAGES);
    ResourceLimits limits = {
        .cpu_count = SIZE_MAX,
        .memory_bytes = page_count > 0 ? (size_t)page_count * (size_t)getpagesize() : SIZE_MAX};
    char *cgroups = read_text(process_directory, "cgroup");
    char *mounts = read_text(process_directory, "mountinfo");
    char *paths[HIERARCHY_COUNT] = {};
    for (char *cursor = cgroups; cursor;)
        record_cgroup_path(paths, strsep(&cursor, "\n"));
    for (char *cursor = mounts; cursor;)
        apply_mount(&limits, paths, strsep(&cursor, "\n"));
    free(cgroups);
    free(mounts);
    return limits;
}
