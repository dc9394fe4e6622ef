# `make lint` checks everything and `make format` rewrites it. ONLY='grader/cli runtime/core'
# narrows either to paths that start so.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy

find_files = $(filter $(addsuffix %,$(ONLY)) $(if $(ONLY),,%),$(shell \
    find $(wildcard .ci chapters docs exercises grader runtime solutions) -type f \( $(1) \)))
C_FILES = $(call find_files,-name '*.c' -o -name '*.h')
SHELL_FILES = $(call find_files,-name '*.sh' -o -path .ci/run)
PYTHON_FILES = $(call find_files,-name '*.py')

# Each .mk file adds the host C that only it builds to TIDY_SOURCES.
TIDY_SOURCES += $(LIBKB_SOURCES) $(GRADER_SOURCES) $(GRADER_MAIN) $(TEST_SOURCES) \
    $(if $(CLANG),$(LOWER_SOURCES))
TIDY_FLAGS = -std=c11 $(KB_CPPFLAGS) $(TEST_CPPFLAGS) $(if $(CLANG),-isystem $(LLVM_INCLUDE))

# Tests may look inside any folder, and a template is a part of a teacher's tree.
LAYERED_FILES = $(filter-out runtime/tests/% grader/tests/% grader/publish/templates/%,$(C_FILES))

.PHONY: lint lint-layers format
lint-layers:
	$(Q)awk -f .ci/layers.awk .ci/layers.txt $(LAYERED_FILES)

lint: lint-layers
	$(Q)$(if $(C_FILES),$(CLANG_FORMAT) --dry-run --Werror $(C_FILES))
	$(Q)$(if $(SHELL_FILES),shellcheck $(SHELL_FILES))
	$(Q)$(if $(PYTHON_FILES),flake8 $(PYTHON_FILES))
	$(Q)$(if $(PYTHON_FILES),mypy --strict --cache-dir $(BUILD)/lint/mypy $(PYTHON_FILES))
	$(Q)$(MAKE) $(JOBS) -s -k $(patsubst %,$(BUILD)/lint/%.ok,\
	    $(filter $(C_FILES),$(TIDY_SOURCES))) $(BUILD)/lint/
	@echo "lint: clean"

$(BUILD)/lint/:
	@mkdir -p $@

$(BUILD)/lint/%.ok: % .clang-tidy
	@mkdir -p $(@D)
	$(Q)$(CC) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $@.d $<
	$(Q)$(CLANG_TIDY) --quiet $< -- $(TIDY_FLAGS) >$@ 2>&1 || { cat $@; exit 1; }

format:
	$(Q)$(CLANG_FORMAT) -i $(C_FILES)
