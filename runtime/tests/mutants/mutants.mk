# make test-rule-mutants turns the checker's rules off one by one, and expects a test to fail.

MUTANTS_DIR := runtime/tests/mutants
TIDY_SOURCES += $(MUTANTS_DIR)/mutant.c

# Without sanitizers, since a test forks once for each mutant that it reaches.
.PHONY: test-rule-mutants
test-rule-mutants: $(LIBKB) $(LOWER)
	$(Q)sh $(MUTANTS_DIR)/run.sh $(BUILD)/mutants "$(LIBKB) $(LIBKB_LIBS)" \
	    $(CC) -std=c11 -O0 $(KB_CPPFLAGS) $(TEST_CPPFLAGS)
