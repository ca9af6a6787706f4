/* Resource limits and permissions for tests. */
#include "support/resource_limits.h"

#include "support/harness.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED 1
#elif defined(__has_feature)
#define IS_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define IS_SANITIZED 0
#endif

enum { NOBODY_UID = 65534 };

static void set_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(resource, &limit), 0);
    limit.rlim_cur = value && value < limit.rlim_max ? value : limit.rlim_max;
    ck_assert_int_eq(setrlimit(resource, &limit), 0);
}

bool limit_address_space(void)
{
#if IS_SANITIZED
    return false;
#else
    set_limit(RLIMIT_AS, 2000000000);
    /* QEMU accepts the limit and ignores it. */
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur <= 2000000000;
#endif
}

void limit_file_size(size_t bytes)
{
    signal(SIGXFSZ, SIG_IGN);
    set_limit(RLIMIT_FSIZE, bytes);
}

void limit_folder(bool read_only)
{
    const bool is_root = getuid() == 0;
    if (read_only)
        ck_assert(chmod(".", 0555) == 0 && (!is_root || seteuid(NOBODY_UID) == 0));
    else
        ck_assert((!is_root || seteuid(0) == 0) && chmod(".", 0700) == 0);
}
