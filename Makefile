# make            build build/tlife              make test        run the tests
# make run        build it and start it          make install     into PREFIX; also uninstall
# make bench      measure its speed              make dist, deb   a tarball, a Debian package
# make setup ...  first install the system packages that are missing, as in `make setup run`
#
# Honours CC, CPPFLAGS, CFLAGS, LDFLAGS, PREFIX and DESTDIR. MINIMAL=1 leaves out every optional
# library, STRICT=1 makes warnings errors, BUILD=dir keeps a second build apart, V=1 shows the
# commands, and ARGS goes to `run`.

VERSION    := 0.1.0
BUILD      ?= build
CFLAGS     ?= -O2 -g
PKG_CONFIG ?= pkg-config
PREFIX     ?= /usr/local
BINDIR     ?= $(PREFIX)/bin
DATADIR    ?= $(PREFIX)/share
MANDIR     ?= $(DATADIR)/man

# A -j on the command line wins over this one, and a sub-make shares its parent's.
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory

# These change what the other goals would find, so those are left to a fresh make.
FIRST := $(filter clean setup,$(MAKECMDGOALS))
LATER := $(filter-out $(FIRST),$(MAKECMDGOALS))

ifeq ($(FIRST),)
include .make/build.mk test/test.mk test/discovery/discovery.mk .make/install.mk .make/package.mk
else ifneq ($(LATER),)
.PHONY: later $(LATER)
$(LATER): later
	@:
later: $(FIRST)
	@$(MAKE) $(LATER)
endif

.PHONY: clean setup

clean:
	rm -rf $(BUILD)

FOR_TESTS := $(if $(LATER),$(filter test% bench%,$(LATER)),yes)
setup:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh .make/setup.sh core $(if $(FOR_TESTS),tests) \
	    $(if $(filter 1,$(MINIMAL)),,optional $(if $(FOR_TESTS),optional-tests)) \
	    $(filter deb,$(LATER)) $(if $(filter test-lan,$(LATER)),lan)
