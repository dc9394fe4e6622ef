/* The `opencl` back end runs kb.h's calls on any OpenCL driver. It loads libOpenCL at first use, so
 * nothing links with it. Programs reach it through kb_device_open("opencl").
 *
 * This header is for code that examines the driver itself, as `kernelbook doctor` does: call
 * kb_opencl_load(), and then the driver's functions through kb_cl. */
#ifndef KB_BACKENDS_OPENCL_OPENCL_H
#define KB_BACKENDS_OPENCL_OPENCL_H

#include "backends/opencl/api.h"

/* Like kb_device_list(), without starting any other back end's driver. */
size_t kb_opencl_list(kb_device_info *infos, size_t capacity);

#endif
