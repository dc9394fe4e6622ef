/* What the CUDA back end's files share. */
#ifndef KB_BACKENDS_CUDA_INTERNAL_H
#define KB_BACKENDS_CUDA_INTERNAL_H

#include "backends/cuda/cuda.h"

kb_status kb_cuda_open(kb_device *dev, const char *selector);
void kb_cuda_close(kb_device *dev);

/* Makes the device's context this thread's. It comes before any other call to the driver. */
void kb_cuda_enter(const kb_device *dev);

kb_status kb_cuda_build(kb_program *program, const kb_source *source);
void kb_cuda_destroy_program(kb_program *program);
kb_status kb_cuda_create_kernel(kb_kernel *kernel);

#endif
