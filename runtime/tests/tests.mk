# Each test_X.c or slow_X.c in a tests folder is one program; the other files are helpers.
# `make test-X` and `make slow-X` run one. CK_RUN_CASE=name narrows it to one test case.

TEST_SOURCES := $(wildcard runtime/tests/*.c grader/tests/*.c)
# The longest start first, so that the cores finish together.
LONG_SUITES := grader/tests/test_verify.c grader/tests/test_book.c
QUICK_SUITES := $(LONG_SUITES) \
    $(filter-out $(LONG_SUITES),$(wildcard runtime/tests/test_*.c grader/tests/test_*.c))
SLOW_SUITES := $(wildcard runtime/tests/slow_*.c grader/tests/slow_*.c)
TEST_HELPERS := $(filter-out $(QUICK_SUITES) $(SLOW_SUITES),$(TEST_SOURCES))

TEST_CPPFLAGS := -DKB_BUILD_DIR='"$(abspath $(BUILD))"' -DKB_CLANG='"$(CLANG)"'
$(call sanitized,$(TEST_SOURCES)): FILE_CPPFLAGS += $(TEST_CPPFLAGS)
$(call sanitized,$(TEST_SOURCES)): $(LLVM_STAMP)

test_programs = $(patsubst %.c,$(BUILD)/san/%,$(1))
LINK_TEST = $(CC) $(LDFLAGS) $(SANITIZE) $^ $$(pkg-config --libs check) -o $@

$(BUILD)/san/runtime-helpers.a: $(call sanitized,$(filter runtime/%,$(TEST_HELPERS)))
$(BUILD)/san/grader-helpers.a: $(call sanitized,$(filter grader/%,$(TEST_HELPERS)))

$(call test_programs,$(filter runtime/%,$(QUICK_SUITES) $(SLOW_SUITES))): %: %.o \
    $(BUILD)/san/runtime-helpers.a $(BUILD)/san/libkb.a
	$(call say,LINK,$@)
	$(Q)$(LINK_TEST) $(LIBKB_LIBS)

$(call test_programs,$(filter grader/%,$(QUICK_SUITES) $(SLOW_SUITES))): %: %.o \
    $(addprefix $(BUILD)/san/,grader-helpers.a runtime-helpers.a libgrader.a libkb.a)
	$(call say,LINK,$@)
	$(Q)$(LINK_TEST) $(KERNELBOOK_LDFLAGS) $(GRADER_LIBS)

# Defines target $(1) to run the suites whose sources are $(2).
define suite_target
.PHONY: $(1)
$(1): all $(call test_programs,$(2))
	$(Q)sh runtime/tests/run.sh $(call test_programs,$(2))
endef

$(foreach name,$(sort $(basename $(notdir $(QUICK_SUITES) $(SLOW_SUITES)))),$(eval $(call \
    suite_target,$(patsubst slow_%,slow-%,$(name:test_%=test-%)),\
    $(filter %/$(name).c,$(TEST_SOURCES)))))
$(eval $(call suite_target,quick-suites,$(QUICK_SUITES)))
$(eval $(call suite_target,slow-suites,$(SLOW_SUITES)))

$(addprefix $(BUILD)/san/grader/tests/,test_commands test_session test_study test_watch): | \
    $(KERNELBOOK)-sanitized
$(addprefix $(BUILD)/san/grader/tests/,test_leaks test_publish test_shortage test_old_kernel): | \
    $(KERNELBOOK)-sanitized
$(call test_programs,$(addprefix grader/tests/,test_class.c slow_class.c test_teacher_files.c \
    test_whole_grade.c)): | $(KERNELBOOK)-sanitized
$(call test_programs,$(addprefix grader/tests/,test_grade.c test_containment.c slow_containment.c)): \
    | $(KERNELBOOK)-sanitized
$(call test_programs,$(wildcard grader/tests/test_run*.c) grader/tests/slow_run.c): \
    | $(KERNELBOOK)-sanitized
