# Read before the Makefile, through MAKEFILES, by builds that are tested once and thrown away. Only
# the folders in which the tests spend their time are optimised: elsewhere that takes longer than
# it saves.
BUSY_FOLDERS := $(addprefix src/,apgcode base cell_list engine input life outcome stream view) \
                test/support
override CFLAGS += $(if $(filter $(addprefix $(BUILD)/,$(BUSY_FOLDERS:=/%)),$@),,-O0)

# The tests' reference engine shares nothing between threads, and is slow enough as it is.
override CFLAGS += $(if $(filter %/test/support/reference.o,$@),-fno-sanitize=thread)
