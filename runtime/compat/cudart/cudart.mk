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
    cooperative_groups.h cuda_bf16.h cuda_fp16.h cuda_pipeline_primitives.h kb_float16.h \
    kb_scoped_atomics.h math_constants.h)
# With these, we have a header for each of a toolkit's, so that an installed one is never read.
CUDART_ALIASES := \
    builtin_types.h channel_descriptor.h common_functions.h cuda.h cuda_device_runtime_api.h \
    cuda_profiler_api.h cuda_stdint.h cuda_surface_types.h cuda_texture_types.h \
    device_atomic_functions.h device_double_functions.h device_functions.h \
    device_launch_parameters.h device_types.h driver_functions.h host_config.h host_defines.h \
    library_types.h math_functions.h surface_functions.h surface_indirect_functions.h \
    surface_types.h texture_fetch_functions.h texture_indirect_functions.h texture_types.h \
    vector_functions.h vector_types.h crt/host_defines.h crt/device_functions.h \
    crt/math_functions.h crt/common_functions.h sm_20_atomic_functions.h sm_20_intrinsics.h \
    sm_30_intrinsics.h sm_32_atomic_functions.h sm_32_intrinsics.h sm_35_atomic_functions.h \
    sm_35_intrinsics.h sm_60_atomic_functions.h sm_61_intrinsics.h
CUDART_GROUPS := cooperative_groups/reduce.h cooperative_groups/scan.h
CUDART_NVTX := nvToolsExtCudaRt.h nvtx3/nvToolsExt.h nvtx3/nvToolsExtCudaRt.h
CUDART_LACKING := $(shell sed '/^\#/d' $(LANG_SOURCE)/cuda/unsupported_headers.txt)
# Thrust, CUB and libcu++ have too many to list, but each of theirs starts with one of these.
CUDART_REFUSED := thrust/detail/config.h cub/config.cuh cuda/__cccl_config nv/target \
    cuda/std/detail/__config

# $(call cudart_write,headers,line), like lang_write.
cudart_write = cd $(CUDART_INCLUDE) && mkdir -p $(sort $(dir $(1))) && \
    for h in $(1); do printf "$(2)\n" >$$h; done

# Including a file that does not exist is the one error that stops clang at once.
$(CUDART_INCLUDE)/kb_c_calls.h: $(wildcard $(CUDART_SOURCE)/include/*) $(CUDART_SHARED) \
        $(CUDART_SOURCE)/cudart.mk $(LANG_SOURCE)/cuda/unsupported_headers.txt
	$(call say,GEN,$(@D))
	$(Q)rm -rf $(@D) && cp -R $(CUDART_SOURCE)/include $(@D) && cp $(CUDART_SHARED) $(@D)
	$(Q)$(call cudart_write,$(CUDART_ALIASES),#include <cuda_runtime.h>)
	$(Q)$(call cudart_write,$(CUDART_GROUPS),#include <cooperative_groups.h>)
	$(Q)$(call cudart_write,$(CUDART_NVTX),#include <nvToolsExt.h>)
	$(Q)$(call cudart_write,cuda_pipeline.h,#include <cuda_pipeline_primitives.h>)
	$(Q)$(call cudart_write,cuda/atomic cuda/std/atomic,#include <kb_scoped_atomics.h>)
	$(Q)$(call cudart_write,$(CUDART_LACKING),#ifndef KB_OMIT_HEADERS\n$\
	    #include <KB_UNSUPPORTED: the header $$h>\n#endif)
	$(Q)$(call cudart_write,$(CUDART_REFUSED),#include <KB_UNSUPPORTED: the headers of $${h%%/*}>)
	$(Q)sed -n 's/^cudaError_t \(\w*\)(.*KB_AT);/#define \1(...) KB_CALL(\1, __VA_ARGS__)/p' \
	    $(CUDART_SOURCE)/include/cuda_runtime_api.h >$@

endif

$(BUILD)/san/kb-cudart.a: $(call sanitized,$(wildcard runtime/compat/cudart/*.c) $(LIBKB_SOURCES))
CUDART_TESTS := $(addprefix $(BUILD)/san/runtime/tests/,test_cudart test_gpus)
$(CUDART_TESTS): $(BUILD)/san/kb-cudart.a
$(CUDART_TESTS): private LIBKB_LIBS += -l:libstdc++.so.6
