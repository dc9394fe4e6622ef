/* The `cuda` back end runs kb.h's calls on an NVIDIA GPU. It loads the driver and the compiler,
 * NVRTC, at first use, so nothing links with them. Programs reach it through
 * kb_device_open("cuda").
 *
 * This header is for code that examines the installation, as `kernelbook doctor` does: call
 * kb_cuda_load(), and then the driver's functions through kb_cu. */
#ifndef KB_BACKENDS_CUDA_CUDA_H
#define KB_BACKENDS_CUDA_CUDA_H

#include "backends/cuda/api.h"

/* Like kb_device_list(), without starting any other back end's driver. */
size_t kb_cuda_list(kb_device_info *infos, size_t capacity);

/* Loads NVRTC, once. Gives NULL, or why it could not. */
const char *kb_nvrtc_load(void);

/* Of the NVRTC that was loaded, as CUDA writes versions: 12040 for 12.4. */
int kb_nvrtc_version(void);

#endif
