# make          builds build/kernelbook and the library; installs nothing
# make start    installs what is missing, builds, and checks the first unsolved exercise
# make test     installs what is missing, then runs the linters and the tests
# make install  installs it, in PREFIX; docs/install.md has more
# docs/development.md has the other targets and the variables.

BUILD ?= build
CFLAGS ?= -O2 -g
KB_CPPFLAGS := -D_GNU_SOURCE -Iruntime/include -Iruntime -Igrader/include -Igrader
WERROR ?= -Werror
KB_CFLAGS := -std=c11 -Wall -Wextra $(WERROR) -fPIC -fno-semantic-interposition
# In a descriptor, a field that is left out means its default.
KB_CFLAGS += -Wno-missing-field-initializers
SANITIZE := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all clean

# Each included file adds to the default build with `all: its-files`.
all:

# V=1 shows the commands, and QUIET=1 not even their names.
Q := $(if $(V),,@)
say = @mkdir -p $(@D) $(if $(QUIET),,&& printf '  %-6s %s\n' $(1) $(2))

# Parallel unless the caller has chosen a number of jobs.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
sanitized = $(patsubst %.c,$(BUILD)/san/%.o,$(1))

# FILE_FLAGS and FILE_CPPFLAGS are set on the targets that need them.
COMPILE = $(CC) $(KB_CPPFLAGS) $(FILE_CPPFLAGS) $(CPPFLAGS) $(KB_CFLAGS) $(CFLAGS) -MMD -MP -c

$(BUILD)/obj/%.o: %.c
	$(call say,CC,$<)
	$(Q)$(COMPILE) $(FILE_FLAGS) $< -o $@

$(BUILD)/san/%.o: %.c
	$(call say,CC,'$< (sanitized)')
	$(Q)$(COMPILE) $(FILE_FLAGS) $(SANITIZE) $< -o $@

$(BUILD)/%.a:
	$(call say,AR,$@)
	$(Q)rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

include runtime/runtime.mk
include runtime/compat/opencl/icd.mk
include grader/grader.mk
include runtime/tests/tests.mk
include runtime/tests/mutants/mutants.mk
include .ci/lint.mk
include grader/setup/setup.mk
include grader/setup/package/package.mk
include grader/tests/fuzz/fuzz.mk
include runtime/sim/frontend/lang/lang.mk
include runtime/sim/cost/cost.mk
include runtime/compat/cudart/cudart.mk
include runtime/bench/model.mk
include runtime/bench/bench.mk
include runtime/bench/patterns/patterns.mk
include exercises/exercises.mk
include chapters/chapters.mk
include docs/book/book.mk
-include $(shell find $(BUILD)/obj $(BUILD)/san $(BUILD)/lint -name '*.d' 2>/dev/null)

clean:
	rm -rf $(BUILD)
