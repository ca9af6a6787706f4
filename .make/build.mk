# How the program is built. Sources and patterns are found by wildcard.

# Homebrew keeps its ncurses off the usual path.
BREW_CURSES := $(wildcard /opt/homebrew/opt/ncurses /usr/local/opt/ncurses)
ifneq ($(BREW_CURSES),)
PKG_CONFIG += --with-path=$(firstword $(BREW_CURSES))/lib/pkgconfig
endif

found = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo yes)
cflags_of = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
libs_of = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)

# optional NAME,PACKAGE defines HAVE_NAME as 1 or 0.
optional = $(if $(and $(if $(filter 1,$(MINIMAL)),,yes),$(call found,$(2))),\
    $(eval FEATURES += -DHAVE_$(1)=1)$(eval PACKAGES += $(2)),$(eval FEATURES += -DHAVE_$(1)=0))
FEATURES :=
PACKAGES :=
$(call optional,ZLIB,zlib)
$(call optional,ZIP,libzip)
$(call optional,PNG,libpng)
$(call optional,GIF,cgif)
$(call optional,OPENSSL,openssl)
# Systems differ in what they call Lua 5.4.
LUA_PACKAGE := $(firstword $(foreach name,lua5.4 lua-5.4 lua54 lua,\
    $(if $(call found,'$(name) >= 5.4'),$(name))) lua5.4)
$(call optional,LUA,$(LUA_PACKAGE))
# SDL2_mixer is loaded at run time, so only its headers count, and only to audio/.
HAS_SDL_MIXER := $(if $(filter 1,$(MINIMAL)),,$(call found,SDL2_mixer))
AUDIO_FLAGS := -DHAVE_SDL_MIXER=$(if $(HAS_SDL_MIXER),1 \
    $(filter-out -D% -pthread,$(call cflags_of,SDL2_mixer)),0)
# Games are announced through Bonjour on macOS, and elsewhere through Avahi, which is loaded at run
# time too. DNS_SD=bonjour builds the former against Avahi's copy of its interface, to try it.
SYSTEM := $(shell uname)
DNS_SD ?= $(if $(filter 1,$(MINIMAL)),,$(if $(filter Darwin,$(SYSTEM)),bonjour,\
    $(if $(call found,avahi-client),avahi)))
HAS_AVAHI := $(filter avahi,$(DNS_SD))
HAS_BONJOUR := $(filter bonjour,$(DNS_SD))
DISCOVERY_FLAGS := -DHAVE_AVAHI=$(if $(HAS_AVAHI),1 $(call cflags_of,avahi-client),0) \
    -DHAVE_BONJOUR=$(if $(HAS_BONJOUR),1 $(call cflags_of,avahi-compat-libdns_sd),0)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
            -Wwrite-strings -Wundef $(if $(filter 1,$(STRICT)),-Werror -Wconversion)
OWN_FLAGS := -std=c11 -pthread -D_GNU_SOURCE -DTLIFE_VERSION='"$(VERSION)"' -Iinclude \
             $(FEATURES) $(if $(PACKAGES),$(call cflags_of,$(PACKAGES))) $(WARNINGS)
# iconv is part of most C libraries, but on macOS, and wherever GNU libiconv's header is found
# first, it is a library of its own.
ICONV_LIBS := $(shell printf '\043include <iconv.h>\nint main(void) { return !iconv_open("", ""); }\n' | \
    $(CC) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -w -o /dev/null -x c - 2>/dev/null || \
    echo -liconv)
LIBS := $(if $(PACKAGES),$(call libs_of,$(PACKAGES))) $(ICONV_LIBS) -pthread -lm \
        $(if $(HAS_BONJOUR),$(call libs_of,avahi-compat-libdns_sd)) \
        $(if $(and $(HAS_SDL_MIXER)$(HAS_AVAHI),$(filter Linux,$(SYSTEM))),-ldl)
CURSES_FLAGS := $(call cflags_of,ncursesw)
CURSES_LIBS := $(or $(call libs_of,ncursesw),-lncursesw)
COMPILE = $(CC) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# A *.simd.c file is compiled once for each instruction set; see src/engine/simd/kernel_table.h.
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
# src/script/lua/ is the only user of Lua.
SOURCES := $(filter-out $(if $(filter -DHAVE_LUA=0,$(FEATURES)),src/script/lua/%),$(SOURCES))
# The order in which the library lists its kinds; any other follows.
KINDS := spaceship oscillator gun puffer methuselah growth predecessor still-life
KINDS += $(filter-out $(KINDS),$(sort $(notdir $(wildcard patterns/*))))
PATTERNS := $(foreach kind,$(KINDS),$(sort $(wildcard patterns/$(kind)/*.grd)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/patterns.o \
           $(foreach kernel,$(KERNELS),$(SIMD_SOURCES:%.simd.c=$(BUILD)/%.$(kernel).o))
ARCHIVE := $(BUILD)/libtlife.a

# Starts a recipe line: prints a word and the target in place of the command.
IS_SILENT := $(findstring s,$(filter-out --%,$(firstword $(MAKEFLAGS))))
quietly = $(if $(filter 1,$(V)),,@$(if $(IS_SILENT),,printf '  %-4s %s\n' $(1) $@;))

# need WHAT,HEADER,FLAGS is a recipe that stops, with advice, unless such a program can be built.
need = mkdir -p $(@D); printf '\043include <$(2)>\nint main(void) { return 0; }\n' | \
    $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -w -o $@ -x c - -x none $(3) || \
    { echo "*** Cannot build with $(1). 'make setup' installs what is missing." >&2; exit 1; }

# A file that changes only when its text does, so that new flags or a deleted source rebuild.
record = mkdir -p $(@D); echo '$(subst ',,$(1))' | cmp -s - $@ || echo '$(subst ',,$(1))' > $@

.PHONY: all run format print-flags FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(if $(wildcard src/main.c),$(BUILD)/tlife,$(ARCHIVE))

run: $(BUILD)/tlife
	@$(BUILD)/tlife $(ARGS)

$(BUILD)/tlife: $(BUILD)/src/main.o $(ARCHIVE)
	$(call quietly,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(CURSES_LIBS) $(LIBS)

$(ARCHIVE): $(OBJECTS) $(BUILD)/objects
	$(call quietly,AR) rm -f $@ && $(AR) qcs $@ $(OBJECTS)

$(BUILD)/src/term/%.o: FOLDER_FLAGS = $(CURSES_FLAGS)
$(BUILD)/src/audio/%.o: FOLDER_FLAGS = $(AUDIO_FLAGS)
$(filter $(BUILD)/src/audio/%,$(OBJECTS)): $(BUILD)/audio-flags
$(BUILD)/src/discovery/%.o: FOLDER_FLAGS = $(DISCOVERY_FLAGS)
$(filter $(BUILD)/src/discovery/%,$(OBJECTS)): $(BUILD)/discovery-flags
$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call quietly,CC) $(COMPILE) $(FOLDER_FLAGS) -c -o $@ $<

define kernel_rule
$(BUILD)/%.$(1).o: %.simd.c $(BUILD)/flags
	@mkdir -p $$(@D)
	$$(call quietly,CC) $$(COMPILE) $($(1)_FLAGS) -c -o $$@ $$<
endef
$(foreach kernel,$(KERNELS),$(eval $(call kernel_rule,$(kernel))))

$(BUILD)/patterns.c: .make/embed.awk $(PATTERNS) $(BUILD)/pattern-names
	$(call quietly,AWK) LC_ALL=C awk -f $< $(PATTERNS) </dev/null >$@
$(BUILD)/patterns.o: $(BUILD)/patterns.c $(BUILD)/flags
	$(call quietly,CC) $(COMPILE) -Isrc -c -o $@ $<

$(BUILD)/flags: FORCE | $(BUILD)/has/compiler
	@$(call record,$(COMPILE))
$(BUILD)/audio-flags: FORCE
	@$(call record,$(AUDIO_FLAGS))
$(BUILD)/discovery-flags: FORCE
	@$(call record,$(DISCOVERY_FLAGS))
$(BUILD)/objects: FORCE
	@$(call record,$(OBJECTS) $(LDFLAGS) $(LIBS))
$(BUILD)/pattern-names: FORCE
	@$(call record,$(PATTERNS))

$(BUILD)/has/compiler:
	@$(call need,the C compiler '$(CC)',stdio.h)
$(BUILD)/has/curses: | $(BUILD)/has/compiler
	@$(call need,ncursesw,curses.h,$(CURSES_FLAGS) $(CURSES_LIBS))
$(filter $(BUILD)/src/term/%,$(OBJECTS)) $(BUILD)/src/main.o: | $(BUILD)/has/curses

format:
	clang-format -i $$(find src include test -name '*.[ch]')

# For tools that read any one source; KERNEL names the instruction set of a *.simd.c file.
print-flags:
	@echo $(OWN_FLAGS) $(CURSES_FLAGS) $(AUDIO_FLAGS) $(DISCOVERY_FLAGS) $(TEST_FLAGS) \
	    $($(or $(KERNEL),portable)_FLAGS)

-include $(OBJECTS:.o=.d) $(BUILD)/src/main.d
