/* Tests how a kernel, the build for one instruction set, is chosen by name or automatically. */
#include "support/harness.h"
#include "tlife/engine/kernel.h"

TEST_EACH(a_name_is_accepted_only_if_the_processor_has_that_kernel, KERNEL_COUNT)
{
    Kernel kernel = KERNEL_COUNT;
    Error error;
    const bool parsed = kernel_parse(kernel_name(_i), &kernel, &error);
    ck_assert_int_eq(parsed, kernel_is_usable(_i));
    if (parsed)
        ck_assert_int_eq(kernel, _i);
    else
        assert_contains(error.message, "does not support");
}

TEST(an_unknown_name_is_answered_with_the_usable_ones)
{
    Kernel kernel;
    Error error;
    ck_assert(!kernel_parse("mmx", &kernel, &error));
    assert_contains(error.message, "'mmx'");
    assert_contains(error.message, "auto, portable");
}

TEST(auto_is_the_widest)
{
    const Kernel best = kernel_resolve(KERNEL_AUTO);
    ck_assert(best != KERNEL_AUTO && kernel_is_usable(best));
    for (Kernel wider = best + 1; wider < KERNEL_COUNT; wider++)
        ck_assert(!kernel_is_usable(wider));
    ck_assert_int_eq(kernel_resolve(KERNEL_PORTABLE), KERNEL_PORTABLE);
#if defined(EMULATE_AVX512)
    ck_assert_int_eq(best, KERNEL_AVX512);
#elif defined(__aarch64__)
    ck_assert_int_eq(best, KERNEL_NEON);
#endif
}
