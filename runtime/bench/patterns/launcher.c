/* What a launch costs the host: through kb.h, and through the driver's own call. */
#include <stdlib.h>

#include "backends/cuda/cuda.h"
#include "backends/opencl/opencl.h"
#include "base/base.h"
#include "bench/patterns/contest.h"
#include "core/core.h"

typedef struct {
    runner runner;
    kb_device *dev;
    kb_kernel *kernel;
    kb_buffer *buffer;
    bool is_raw;
} launcher;

static kb_status launch(const launcher *self)
{
    if (!self->is_raw)
        return kb_launch(self->kernel, &(kb_launch_desc){{1}, {32}, {kb_buf(self->buffer)}});
    void *queue = self->dev->own_queue->impl, *kernel = self->kernel->impl;
    void *argument = &self->buffer->impl;
    size_t threads = 32;
    bool failed =
        self->dev->backend == &kb_cuda_backend
            ? kb_cu.LaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, queue, &argument, NULL)
            : kb_cl.SetKernelArg(kernel, 0, sizeof self->buffer->impl, argument) ||
                  kb_cl.EnqueueNDRangeKernel(queue, kernel, 1, NULL, &threads, &threads, 0, NULL,
                                             NULL);
    return failed ? kb_fail(KB_DEVICE_ERROR, "the driver refused a launch") : KB_OK;
}

static kb_status run(runner *base, double *seconds)
{
    const launcher *self = (launcher *)base;
    double start = 0;
    for (int turn = 0; turn < 2; turn++) {
        start = kb_now();
        for (int i = 0; i < LAUNCHES; i++)
            KB_TRY(launch(self));
        KB_TRY(kb_device_finish(self->dev));
    }
    *seconds = (kb_now() - start) / LAUNCHES;
    return KB_OK;
}

static void close_launcher(runner *base)
{
    free(base);
}

kb_status launcher_open(kb_device *dev, bool is_raw, runner **out)
{
    launcher *self = kb_alloc(1, sizeof *self);
    *self = (launcher){{.run = run, .close = close_launcher}, dev, .is_raw = is_raw};
    *out = &self->runner;
    kb_program *program = NULL;
    kb_program_desc desc = {.source = kb_device_language(dev) == KB_CUDA
                                          ? "__global__ void idle(int *unused) { (void)unused; }"
                                          : "__kernel void idle(__global int *unused) {}",
                            .keep = true};
    KB_TRY(kb_program_build(dev, &desc, &program));
    KB_TRY(kb_program_kernel(program, "idle", &self->kernel));
    return kb_buffer_create(dev, &(kb_buffer_desc){.size = sizeof(int)}, &self->buffer);
}
