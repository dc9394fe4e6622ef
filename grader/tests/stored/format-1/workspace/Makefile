# The book's commands: make watch, make check EX=add, make lab CH=01.
# `kernelbook init` renews this file, unless you have changed it.
KERNELBOOK = /opt/kernelbook/lib/kernelbook/build/kernelbook
STUDY = KB_FROM_MAKE=1 $(KERNELBOOK)
typed = $(if $(filter command line,$(origin $(1))),$(2) '$($(1))')
LANG_FLAG = $(call typed,LANGUAGE,--lang)
export EX CH

.PHONY: start track watch check hint profile solution reset lab progress list doctor
start track:
	@$(STUDY) $@ $(LANG_FLAG)
watch check:
	@$(STUDY) $@ $${EX:+"$$EX"} $(LANG_FLAG) $(call typed,DEVICE,--device)
hint profile solution reset:
	@$(STUDY) $@ $${EX:+"$$EX"} $(LANG_FLAG)
lab:
	@$(STUDY) $@ $${CH:+"$$CH"} $(LANG_FLAG) $(call typed,DEVICE,--device)
progress list doctor:
	@$(STUDY) $@
