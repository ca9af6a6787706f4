# Builds build/tlife. Honours CC, CPPFLAGS, CFLAGS, LDFLAGS, PREFIX and DESTDIR.
# MINIMAL=1 leaves out every optional library; BUILD=dir keeps a second build apart.

VERSION    := 0.1.0
BUILD      ?= build
CFLAGS     ?= -O2 -g
PKG_CONFIG ?= pkg-config

found = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo yes)
cflags_of = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
libs_of = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)

# optional NAME,PACKAGE defines HAVE_NAME as 1 or 0.
optional = $(if $(and $(if $(filter 1,$(MINIMAL)),,yes),$(call found,$(2))),\
    $(eval FEATURES += -DHAVE_$(1)=1)$(eval PACKAGES += $(2)),$(eval FEATURES += -DHAVE_$(1)=0))
FEATURES :=
PACKAGES :=
$(call optional,ZLIB,zlib)
$(call optional,PNG,libpng)
$(call optional,GIF,cgif)
$(call optional,OPENSSL,openssl)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
            -Wwrite-strings -Wundef
OWN_FLAGS := -std=c11 -pthread -D_GNU_SOURCE -DTLIFE_VERSION='"$(VERSION)"' -Iinclude \
             $(FEATURES) $(if $(PACKAGES),$(call cflags_of,$(PACKAGES))) $(WARNINGS)
LIBS := $(if $(PACKAGES),$(call libs_of,$(PACKAGES))) -pthread -lm
CURSES_FLAGS := $(call cflags_of,ncursesw)
CURSES_LIBS := $(or $(call libs_of,ncursesw),-lncursesw)
COMPILE = $(CC) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# A *.simd.c file is compiled once for each instruction set; see include/tlife/engine/kernel.h.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
KERNELS := portable $(if $(filter x86_64%,$(MACHINE)),sse2 avx2 avx512) \
           $(if $(filter aarch64% arm64%,$(MACHINE)),neon)
portable_FLAGS := -DSIMD_PORTABLE
sse2_FLAGS     := -DSIMD_SSE2
neon_FLAGS     := -DSIMD_NEON
avx2_FLAGS     := -DSIMD_AVX2 -mavx2 -mbmi -mbmi2 -mpopcnt
avx512_FLAGS   := -DSIMD_AVX512 -mavx512f -mavx512bw -mavx512vl -mbmi -mbmi2 -mpopcnt

SIMD_SOURCES := $(sort $(wildcard src/*/*.simd.c src/*/*/*.simd.c))
SOURCES := $(filter-out $(SIMD_SOURCES),$(sort $(wildcard src/*/*.c src/*/*/*.c)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) \
           $(foreach kernel,$(KERNELS),$(SIMD_SOURCES:%.simd.c=$(BUILD)/%.$(kernel).o))
ARCHIVE := $(BUILD)/libtlife.a

.PHONY: all clean format FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(if $(wildcard src/main.c),$(BUILD)/tlife,$(ARCHIVE))

$(BUILD)/tlife: $(BUILD)/src/main.o $(ARCHIVE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(CURSES_LIBS) $(LIBS)

$(ARCHIVE): $(OBJECTS) $(BUILD)/objects
	@rm -f $@
	@echo $(AR) $@
	@$(AR) qcs $@ $(OBJECTS)

$(BUILD)/src/term/%.o: private OWN_FLAGS += $(CURSES_FLAGS)
$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

define kernel_rule
$(BUILD)/%.$(1).o: %.simd.c $(BUILD)/flags
	@mkdir -p $$(@D)
	$$(COMPILE) $($(1)_FLAGS) -c -o $$@ $$<
endef
$(foreach kernel,$(KERNELS),$(eval $(call kernel_rule,$(kernel))))

# A file that changes only when its text does, so that new flags or a deleted source rebuild.
record = mkdir -p $(@D); echo '$(subst ',,$(1))' | cmp -s - $@ || echo '$(subst ',,$(1))' > $@
$(BUILD)/flags: FORCE
	@$(call record,$(COMPILE))
$(BUILD)/objects: FORCE
	@$(call record,$(OBJECTS))

format:
	clang-format -i $$(find src include test -name '*.[ch]')

clean:
	rm -rf $(BUILD)

include test/test.mk
-include $(OBJECTS:.o=.d) $(BUILD)/src/main.d
