# One Check program for each folder of tests: `make test-engine` builds and runs test/engine.
# CK_RUN_SUITE=dense narrows a run to test_dense.c.

SUITES := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard test/*/test_*.c)))))
TEST_FLAGS = $(call cflags_of,check) -Itest -Isrc
TEST_LIBS = $(call libs_of,check)
objects_in = $(patsubst %.c,$(BUILD)/%.o,$(wildcard test/$(1)/*.c))
TEST_SUPPORT := $(BUILD)/test/libsupport.a

.PHONY: test test-programs $(SUITES:%=test-%)

test: $(SUITES:%=test-%)
test-programs: $(SUITES:%=$(BUILD)/test/%/check)

$(BUILD)/test/%.o: private OWN_FLAGS += $(TEST_FLAGS)

$(TEST_SUPPORT): $(call objects_in,support)
	@rm -f $@
	$(AR) qcs $@ $^

# No suite links curses: all but src/term must work without it.
define suite_rules
$(BUILD)/test/$(1)/check: $(call objects_in,$(1)) $(TEST_SUPPORT) $(ARCHIVE)
	$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$^ $$(TEST_LIBS) $$(LIBS)
test-$(1): $(BUILD)/test/$(1)/check
	TLIFE=$(abspath $(BUILD)/tlife) $$(EMULATOR) $$<
endef
$(foreach suite,$(SUITES),$(eval $(call suite_rules,$(suite))))

# These run the real program.
test-cli test-terminal: $(BUILD)/tlife

-include $(wildcard $(BUILD)/test/*/*.d)
