/*
 * A thin layer over the Check library. A test that is declared with TEST() registers itself, so
 * none can be written and then never run. Each file is a suite. Each test runs in a process of its
 * own, in an empty folder that is also its HOME.
 *
 * Even a ck_assert() that passes makes a system call, so in a long loop count the mismatches and
 * assert once at the end.
 */
#pragma once

#include "tlife/base/error.h"

#include <check.h>
#include <string.h>

/* Runs the body `count` times, with Check's `_i` from 0. */
#define TEST_EACH(name, count)                                     \
    static const TTest *name;                                      \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        harness_register(name, (int)(count));                      \
    }                                                              \
    START_TEST(name)

#define TEST(name) TEST_EACH(name, 1)

/* Asserts that a call succeeds, and shows the message in `error` if it does not. */
#define assert_ok(call, error) ck_assert_msg((call), "%s: %s", #call, (error).message)

#define assert_contains(text, part) harness_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) harness_contains(text, part, false, __FILE__, __LINE__)
#define assert_file_has(path, part) harness_file_has(path, part, __FILE__, __LINE__)

void harness_register(const TTest *test, int count);
void harness_contains(const char *text, const char *part, bool wanted, const char *file, int line);
void harness_file_has(const char *path, const char *part, const char *file, int line);

/* The folder that the tests were started in: the top of the source tree. */
const char *source_root(void);
/* Creates the file, and any folders that lead to it. */
void write_file(const char *path, const char *text);
/* Returns the whole contents of the file, which the caller frees. */
char *read_file(const char *path);

/* The size of a test that would take too long under ThreadSanitizer, and needs less to show a race.
 */
#ifdef __SANITIZE_THREAD__
#define LESS_UNDER_TSAN(usual, less) (less)
#else
#define LESS_UNDER_TSAN(usual, less) (usual)
#endif
