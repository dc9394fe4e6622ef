# Our CUDA runtime: the headers that a whole program is compiled with, and what it is linked with.
ifneq ($(CLANG),)

CUDART_SOURCE := runtime/compat/cudart
CUDART_SOURCES := $(wildcard $(CUDART_SOURCE)/*.c)
CUDART_LIBRARY := $(BUILD)/kb-cudart.lib
CUDART_INCLUDE := $(BUILD)/cudart

all: $(CUDART_LIBRARY) $(CUDART_INCLUDE)/kb_c_calls.h
TIDY_SOURCES += $(CUDART_SOURCES)

# Without debugging information, the only source lines on a stack are the program's.
$(CUDART_LIBRARY): $(call objects,$(CUDART_SOURCES) $(LIBKB_SOURCES))
	$(call say,AR,$@)
	$(Q)rm -f $@ && $(AR) qcs $@ $^ && strip --strip-debug $@

CUDART_SHARED := $(addprefix $(LANG_SOURCE)/cuda/include/,\
    cooperative_groups.h cuda_fp16.h math_constants.h)
CUDART_ALIASES := cuda.h cuda_profiler_api.h device_launch_parameters.h device_functions.h \
    device_atomic_functions.h math_functions.h vector_types.h vector_functions.h builtin_types.h \
    host_defines.h sm_20_atomic_functions.h sm_60_atomic_functions.h
# NVIDIA's libraries, which follow the standard ones in that list.
CUDART_LACKING := $(filter-out $(CUDART_ALIASES),\
    $(shell sed -n '/^mma.h/,$$p' $(LANG_SOURCE)/cuda/unsupported_headers.txt))

# $(call cudart_write,headers,line), like lang_write.
cudart_write = cd $(CUDART_INCLUDE) && mkdir -p $(sort $(dir $(1))) && \
    for h in $(1); do echo "$(2)" >$$h; done

$(CUDART_INCLUDE)/kb_c_calls.h: $(wildcard $(CUDART_SOURCE)/include/*) $(CUDART_SHARED) \
        $(CUDART_SOURCE)/cudart.mk $(LANG_SOURCE)/cuda/unsupported_headers.txt
	$(call say,GEN,$(@D))
	$(Q)rm -rf $(@D) && cp -R $(CUDART_SOURCE)/include $(@D) && cp $(CUDART_SHARED) $(@D)
	$(Q)$(call cudart_write,$(CUDART_ALIASES),#include <cuda_runtime.h>)
	$(Q)$(call cudart_write,$(LANG_IN_GROUPS),#include <cooperative_groups.h>)
	$(Q)$(call cudart_write,$(CUDART_LACKING),#error KB_UNSUPPORTED: the header <$$h>)
	$(Q)sed -n 's/^cudaError_t \(\w*\)(.*KB_AT);/#define \1(...) KB_CALL(\1, __VA_ARGS__)/p' \
	    $(CUDART_SOURCE)/include/cuda_runtime_api.h >$@

endif

$(BUILD)/san/kb-cudart.a: $(call sanitized,$(wildcard runtime/compat/cudart/*.c) $(LIBKB_SOURCES))
CUDART_TESTS := $(addprefix $(BUILD)/san/runtime/tests/,test_cudart test_gpus)
$(CUDART_TESTS): $(BUILD)/san/kb-cudart.a
$(CUDART_TESTS): private LIBKB_LIBS += -l:libstdc++.so.6
