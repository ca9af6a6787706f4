/* The script behind `make setup`, on a PATH that holds only stand-ins for a system's tools. */
#include "support/shell.h"
#include "tlife/base/memory.h"

/* This system has all but Check and cgif, and its package manager has no cgif either. */
static Outcome set_up(const char *manager, int user, const char *sets)
{
    write_file("bin/pkg-config", "#!/bin/sh\ncase $* in *check | *cgif) exit 1; esac\n");
    write_file("bin/sudo", "#!/bin/sh\necho sudo; exec \"$@\"\n");
    write_file("bin/id", user ? "#!/bin/sh\necho 1000\n" : "#!/bin/sh\necho 0\n");
    write_file("bin/manager", "#!/bin/sh\necho \"ran $*\"\n"
                              "case $* in list* | *cgif*) exit 1; esac\n");
    return shell("cd bin && mv manager %s && for t in cc awk cmp; do cp id $t; done && "
                 "chmod +x * && for t in cat tr env; do ln -s \"$(command -v $t)\" .; done && "
                 "unset CC PKG_CONFIG && PATH=$PWD /bin/sh '%s/.make/setup.sh' %s",
                 manager, source_root(), sets);
}

static const struct {
    const char *manager, *command;
    bool needs_root;
} systems[] = {
    {"apt-get", "install -y --no-install-recommends --no-upgrade check\n", true},
    {"dnf", "ran install -y check-devel\n", true},
    {"pacman", "ran -S --needed --noconfirm check\n", true},
    {"brew", "ran install check\n", false},
};

TEST_EACH(only_what_is_missing_is_installed, 2 * LENGTH(systems))
{
    const int user = _i % 2;
    const Outcome outcome = set_up(systems[_i / 2].manager, user, "core tests");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.out, systems[_i / 2].command);
    assert_lacks(outcome.out, "curses");
    ck_assert_int_eq(strstr(outcome.out, "sudo") != NULL, user && systems[_i / 2].needs_root);
}

TEST(with_nothing_missing_nothing_runs)
{
    const Outcome outcome = set_up("apt-get", 1, "core");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.out, "");
}

TEST(an_optional_package_may_be_unavailable)
{
    const Outcome outcome = set_up("apt-get", 0, "core optional");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.err, "going on without libcgif-dev");
}

TEST(arch_calls_cgif_libcgif)
{
    assert_contains(set_up("pacman", 0, "optional").err, "going on without libcgif\n");
}

TEST(an_unknown_system_is_told_what_it_lacks)
{
    const Outcome outcome = set_up("unheard-of", 0, "core tests");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.out, "check");
}
