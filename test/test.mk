# One Check program for each folder of tests: `make test-engine` builds and runs test/engine.
# CK_RUN_SUITE=dense narrows a run to test_dense.c.

SUITES := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard test/*/test_*.c)))))
TEST_FLAGS = $(call cflags_of,check) -Itest -Isrc -Wno-conversion -Wno-sign-conversion
TEST_LIBS = $(call libs_of,check)
objects_in = $(patsubst %.c,$(BUILD)/%.o,$(wildcard test/$(1)/*.c))
TEST_SUPPORT := $(BUILD)/test/libsupport.a

.PHONY: test test-programs

test: $(SUITES:%=test-%)
test-programs: $(SUITES:%=$(BUILD)/test/%/check)

$(BUILD)/test/%.o: FOLDER_FLAGS = $(TEST_FLAGS)
$(BUILD)/test/audio/%.o: FOLDER_FLAGS = $(TEST_FLAGS) $(AUDIO_FLAGS)
$(call objects_in,audio): $(BUILD)/audio-flags
$(call objects_in,*): | $(BUILD)/has/check
$(BUILD)/has/check: | $(BUILD)/has/compiler
	@$(call need,the test library Check,check.h,$(TEST_FLAGS) $(TEST_LIBS))

$(TEST_SUPPORT): $(call objects_in,support)
	$(call quietly,AR) rm -f $@ && $(AR) qcs $@ $^

# Only term and cli, which is above it, link curses: the other folders must work without it.
$(BUILD)/test/cli/check $(BUILD)/test/term/check: FOLDER_LIBS = $(CURSES_LIBS)

# Suites run side by side, so each one's report is held back until it is whole.
define suite_rules
.PHONY: test-$(1)
$(BUILD)/test/$(1)/check: $(or $(2),$(call objects_in,$(1))) $(TEST_SUPPORT) $(ARCHIVE)
	@mkdir -p $$(@D)
	$$(call quietly,LINK) $$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$^ $$(TEST_LIBS) $$(FOLDER_LIBS) $$(LIBS)
test-$(1): $(BUILD)/test/$(1)/check
	$$(call quietly,RUN) TLIFE=$(abspath $(BUILD)/tlife) $$(EMULATOR) $$< >$$<.log 2>&1; \
	    status=$$$$?; echo "$(1): $$$$(cat $$<.log)"; exit $$$$status
endef
$(foreach suite,$(SUITES),$(eval $(call suite_rules,$(suite))))

# Measurements, which print their figures and are no part of `make test`.
PARTS ?= dense golly range tables history tiles_threads non_totalistic choice hashlife_threads \
         bounded find outcome identify editor screen pixels \
         $(if $(filter -DHAVE_OPENSSL=1,$(FEATURES)),census guests) \
         $(if $(filter -DHAVE_LUA=1,$(FEATURES)),script)
$(eval $(call suite_rules,bench))
.PHONY: bench
bench: $(BUILD)/test/bench/check $(BUILD)/tlife
	@for part in $(PARTS); do \
	    echo "== $$part"; \
	    TLIFE=$(abspath $(BUILD)/tlife) CK_RUN_SUITE=$$part $< || failed=yes; \
	done; [ -z "$$failed" ]

.PHONY: manual
manual: $(BUILD)/test/cli/check
	RENEW_MANUAL=1 CK_RUN_SUITE=manual $<

# These run the real program.
test-audio test-cli test-compat test-script test-terminal: $(BUILD)/tlife

-include $(wildcard $(BUILD)/test/*/*.d)

# The engines' tests with the AVX-512 kernels among those tried, on any processor that has AVX2.
# Objects that come before the archive take the place of its own.
EMULATED := $(SIMD_SOURCES:%.simd.c=$(BUILD)/%.emulated.o) \
            $(BUILD)/src/engine/kernel.emulated.o $(BUILD)/test/engine/test_kernel.emulated.o
emulated_FLAGS := $(subst SIMD_AVX2,SIMD_AVX512,$(avx2_FLAGS)) -Itest/emulated -Wno-psabi \
                  $(EMULATED_CFLAGS)
$(eval $(call kernel_rule,emulated))
$(BUILD)/%.emulated.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call quietly,CC) $(COMPILE) $(FOLDER_FLAGS) -DEMULATE_AVX512 -c -o $@ $<
$(eval $(call suite_rules,emulated,$(EMULATED) $(filter-out %/test_kernel.o,$(call objects_in,engine))))
-include $(EMULATED:.o=.d)

include test/fuzz/fuzz.mk
