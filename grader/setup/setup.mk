# The targets that people type. Each installs first and then starts a new make, since what is
# installed decides what can be built.

INSTALL_MISSING := sh grader/setup/install.sh
STUDY := KB_FROM_MAKE=1 $(KERNELBOOK)
OTHER_LLVM ?= 19

# A newer compiler's new warning must not stand between a learner and a verdict.
BUILD_QUIETLY = $(MAKE) -q all || sh grader/setup/build.sh $(MAKE) $(JOBS) WERROR= all

# EX reaches the command through the environment, so the shell never reads it as code.
export EX

# In the environment, LANGUAGE is the locale's and DEVICE may be anyone's.
typed = $(if $(filter command line,$(origin $(1))),$($(1)))
LANG_FLAG = $(if $(call typed,LANGUAGE),--lang "$$LANGUAGE")
DEVICE_FLAG = $(if $(call typed,DEVICE),--device "$$DEVICE")

.PHONY: start track watch check hint profile solution reset progress list doctor
.PHONY: test test-all test-slurm test-other-llvm test-bare-root

start:
	@$(INSTALL_MISSING) check
	+@$(BUILD_QUIETLY)
	@$(STUDY) $@ $(LANG_FLAG)

track:
	+@$(BUILD_QUIETLY)
	@$(STUDY) $@ $(LANG_FLAG)

watch check:
	+@$(BUILD_QUIETLY)
	@$(STUDY) $@ $${EX:+"$$EX"} $(LANG_FLAG) $(DEVICE_FLAG)

hint profile solution reset:
	+@$(BUILD_QUIETLY)
	@$(STUDY) $@ $${EX:+"$$EX"} $(LANG_FLAG)

progress list doctor:
	+@$(BUILD_QUIETLY)
	@$(STUDY) $@

test:
	@$(INSTALL_MISSING) check test lint
	@$(MAKE) $(JOBS) all
	@$(MAKE) lint
	@$(MAKE) $(JOBS) quick-suites

test-all: test
	@$(INSTALL_MISSING) opencl-peers
	@$(MAKE) $(JOBS) slow-suites
	@$(MAKE) test-rule-mutants
	@$(MAKE) fuzz
	@$(MAKE) test-slurm
	@$(MAKE) test-pages
	@$(MAKE) test-other-llvm
	@$(MAKE) test-bare-root
	@$(MAKE) test-packages

test-other-llvm:
	@$(INSTALL_MISSING) check test llvm-$(OTHER_LLVM)
	@$(MAKE) $(JOBS) BUILD=$(BUILD)/llvm-$(OTHER_LLVM) LLVM_CONFIG=llvm-config-$(OTHER_LLVM) \
	    quick-suites

test-slurm:
	@$(INSTALL_MISSING) check slurm
	@$(MAKE) $(JOBS) all
	@sh .ci/slurm.sh $(KERNELBOOK)

test-bare-root:
	@$(INSTALL_MISSING) roots
	@sh .ci/bare-root.sh $(or $(TARGETS),start test)
