# `make fuzz` runs every target of test/fuzz under libFuzzer, ASan and UBSan, FUZZ_SECONDS each.
# FUZZ_TARGETS='rle rule' runs only those. The corpus and any failing inputs go to $(FUZZ_BUILD).

FUZZ_SECONDS ?= 600
FUZZ_CC      ?= clang
FUZZ_TARGETS ?= $(notdir $(wildcard test/fuzz/inputs/*))
FUZZ_BUILD   := $(BUILD)/fuzz
FUZZ_CFLAGS  := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_LIMITS  := -max_len=4096 -timeout=60 -rss_limit_mb=2048
# The guest target stores a token, which must not end up among the user's own files.
FUZZ_SETTINGS := XDG_STATE_HOME=$(abspath $(FUZZ_BUILD)) ASAN_OPTIONS=quarantine_size_mb=16

.PHONY: fuzz fuzzer $(FUZZ_TARGETS:%=fuzz-%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzzer:
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)' FUZZING=1 $(FUZZ_BUILD)/fuzzer

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzer
	@mkdir -p $(FUZZ_BUILD)/corpus/$* $(FUZZ_BUILD)/findings
	$(call quietly,RUN) FUZZ_TARGET=$* $(FUZZ_SETTINGS) $(FUZZ_BUILD)/fuzzer $(FUZZ_LIMITS) \
	    -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$(FUZZ_BUILD)/findings/$*- \
	    $(FUZZ_BUILD)/corpus/$* test/fuzz/inputs/$* $(MORE_INPUTS) \
	    >$(FUZZ_BUILD)/$*.log 2>&1 || \
	    { tail -n 60 $(FUZZ_BUILD)/$*.log; exit 1; }; echo "$*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"

fuzz-file: MORE_INPUTS = $(wildcard $(addprefix test/fuzz/inputs/,*rle *picture life* m* dblife))

ifdef FUZZING
# The kernels see no input, and would take minutes to compile with the sanitizers.
$(foreach kernel,$(KERNELS),$(BUILD)/%.$(kernel).o): override CFLAGS = -O1

$(BUILD)/fuzzer: $(filter-out $(BUILD)/test/fuzz/test_%,$(call objects_in,fuzz)) $(ARCHIVE)
	$(call quietly,LINK) $(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)
endif
