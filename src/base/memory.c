/* Wraps the allocators so that tests can make them fail, and finds how much memory may be used. */
#include "tlife/base/memory.h"

#include "tlife/base/cgroup.h"
#include "tlife/base/number.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static atomic_uint_fast64_t allocations_until_failure;

static bool must_fail(void)
{
    uint_fast64_t left = atomic_load_explicit(&allocations_until_failure, memory_order_relaxed);
    while (left && !atomic_compare_exchange_weak(&allocations_until_failure, &left, left - 1))
        continue;
    return left == 1;
}

void memory_fail_at(uint64_t nth)
{
    allocations_until_failure = nth;
}

bool memory_failure_pending(void)
{
    return allocations_until_failure != 0;
}

void *memory_resize(void *block, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX || must_fail())
        return NULL;
    return realloc(block, MAX(bytes, 1));
}

void *memory_alloc(size_t count, size_t size)
{
    return memory_resize(NULL, count, size);
}

void *memory_zeroed(size_t count, size_t size)
{
    return must_fail() ? NULL : calloc(MAX(count, 1), size);
}

void *memory_new(size_t size, Error *error)
{
    void *object = memory_zeroed(1, size);
    if (!object)
        error_no_memory(error);
    return object;
}

void *memory_aligned(size_t alignment, size_t size)
{
    void *block;
    return must_fail() || posix_memalign(&block, alignment, MAX(size, 1)) != 0 ? NULL : block;
}

char *memory_copy_text(const char *text)
{
    return must_fail() ? NULL : strdup(text);
}

void *memory_grow(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (array && needed <= *capacity)
        return array;
    const size_t count = MAX(needed, *capacity + *capacity / 2 + 8);
    void *grown = memory_resize(array, count, size);
    if (grown)
        *capacity = count;
    return grown;
}

void *memory_map(size_t size)
{
    if (must_fail())
        return NULL;
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void memory_unmap(void *pages, size_t size)
{
    if (pages)
        munmap(pages, size);
}

void *memory_remap(void *pages, size_t size, size_t new_size)
{
#ifdef MREMAP_MAYMOVE
    if (pages) {
        void *moved = must_fail() ? MAP_FAILED : mremap(pages, size, new_size, MREMAP_MAYMOVE);
        return moved == MAP_FAILED ? NULL : moved;
    }
#endif
    void *copy = memory_map(new_size);
    if (copy && pages) {
        memcpy(copy, pages, size);
        memory_unmap(pages, size);
    }
    return copy;
}

void memory_prefer_huge_pages(void *pages, size_t size)
{
#ifdef MADV_HUGEPAGE
    madvise(pages, size, MADV_HUGEPAGE);
#else
    (void)pages;
    (void)size;
#endif
}

static uint64_t limit_of_process(void)
{
    struct rlimit address_space, data;
    if (getrlimit(RLIMIT_AS, &address_space) != 0 || getrlimit(RLIMIT_DATA, &data) != 0)
        return UINT64_MAX;
    const rlim_t limit = MIN(address_space.rlim_cur, data.rlim_cur);
    return limit == RLIM_INFINITY ? UINT64_MAX : limit;
}

uint64_t memory_usable(void)
{
    static atomic_uint_fast64_t machine_limit;
    if (!machine_limit) {
        const uint64_t ram = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
        machine_limit = MIN(ram, cgroup_limits().memory);
    }
    const uint64_t shared = machine_limit, own = limit_of_process();
    return MIN(shared, own);
}
