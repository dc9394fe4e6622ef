/* The `sim` back end: its two devices and its table. queues/ carries out the commands. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/device.h"
#include "sim/program.h"

/* A GPU's file may hold any positive number, and a device's properties are small whole ones. */
static unsigned whole(double value)
{
    return (unsigned)fmin(fmax(round(value), 1), 1e6);
}

/* The modelled GPU. Its memory costs the host's only where it is touched. */
static kb_device_info describe(void)
{
    const kb_gpu *gpu = kb_sim_gpu();
    size_t threads = (size_t)gpu->threads_per_group;
    return (kb_device_info){
        .id = "sim",
        .platform = "kernelbook",
        .name = "Checking simulator",
        .vendor = "kernelbook",
        .version = "OpenCL C 1.2 and CUDA C++17",
        .type = KB_DEVICE_SIMULATOR,
        .languages = KB_OPENCL | KB_CUDA,
        .compute_units = whole(gpu->units),
        .clock_mhz = whole(gpu->clock_mhz),
        .warp_size = SIM_LANES,
        .capability_major = whole(gpu->capability) / 10,
        .capability_minor = whole(gpu->capability) % 10,
        .max_group_threads = threads,
        .max_threads = {threads, threads, KB_MIN(threads, 64)},
        .max_groups = {2147483647, 65535, 65535},
        .global_memory = (size_t)gpu->memory_mib << 20,
        .max_buffer_size = (size_t)gpu->memory_mib << 20,
        .local_memory = (size_t)gpu->local_bytes_per_group,
        .constant_memory = (size_t)gpu->constant_bytes,
        .has_double = true,
    };
}

static size_t list(kb_device_info *infos, size_t capacity)
{
    if (capacity > 0)
        infos[0] = describe();
    return 1;
}

static kb_status open_device(kb_device *dev, const char *selector)
{
    bool is_integrated = strcmp(selector, "integrated") == 0;
    if (selector[0] != '\0' && !is_integrated && strcmp(selector, "discrete") != 0)
        return kb_fail(KB_NO_DEVICE,
                       "there is no device \"sim:%s\"; the simulator is \"sim\", which is "
                       "\"sim:discrete\", or \"sim:integrated\"",
                       selector);
    KB_TRY(kb_cost_load_model());
    dev->info = describe();
    dev->info.shares_host_memory = is_integrated;
    if (is_integrated) {
        snprintf(dev->info.id, sizeof dev->info.id, "sim:integrated");
        snprintf(dev->info.name, sizeof dev->info.name, "Checking simulator, integrated");
    }
    dev->impl = kb_alloc(1, sizeof(sim_device));
    return KB_OK;
}

void kb_sim_reset(kb_device *dev, const kb_sim_options *options)
{
    sim_device *device = dev->impl;
    free(device->report.costs);
    *device = (sim_device){.options = *options,
                           .schedule = device->schedule,
                           .native = device->native,
                           .repeats = device->repeats};
}

const kb_sim_report *kb_sim_last_report(const kb_device *dev)
{
    return &((const sim_device *)dev->impl)->report;
}

void sim_report_add(sim_device *device, const kb_finding *finding)
{
    if (device->report.finding_count < KB_SIM_MAX_FINDINGS)
        device->report.findings[device->report.finding_count++] = *finding;
}

sim_schedule *sim_schedule_of(const kb_device *dev)
{
    return &((sim_device *)dev->impl)->schedule;
}

static void close_device(kb_device *dev)
{
    kb_sim_reset(dev, &(kb_sim_options){0});
    free(sim_schedule_of(dev)->spans);
    sim_native_free(&((sim_device *)dev->impl)->native);
    free(dev->impl);
}

void kb_sim_fill(kb_buffer *buffer, const kb_fill *fill)
{
    enum { STREAMED_FROM = 32 << 20 };
    sim_memory *memory = buffer->impl;
    sim_memory_fill(memory, fill);
    bool streams = (buffer->flags & KB_READ_ONLY) && memory->size >= STREAMED_FROM;
    memory->residence = streams ? SIM_STREAMED : SIM_DENSE;
}

const void *kb_sim_bytes(kb_buffer *buffer, size_t offset, size_t size)
{
    sim_memory *memory = buffer->impl;
    sim_memory_touch(memory, offset, size);
    return memory->bytes + offset;
}

bool kb_sim_next_written(kb_buffer *buffer, size_t *offset, size_t *size)
{
    return sim_memory_next_written(buffer->impl, offset, size);
}

uint64_t kb_sim_buffer_serial(const kb_buffer *buffer)
{
    return ((const sim_memory *)buffer->impl)->serial;
}

bool kb_sim_saw_atomics(const kb_buffer *buffer)
{
    return ((const sim_memory *)buffer->impl)->saw_atomics;
}

static void kernel_destroy(kb_kernel *kernel)
{
    (void)kernel;
}

static const kb_backend_extras extras = {
    .bind = sim_program_bind,
    .fill = sim_queue_fill,
    .event_end = sim_event_end,
    .exchange = sim_exchange,
    .pending = sim_find_pending,
};

const kb_backend kb_sim_backend = {
    .name = "sim",
    .list = list,
    .open = open_device,
    .close = close_device,
    .queue_create = sim_queue_create,
    .queue_finish = sim_queue_finish,
    .queue_destroy = sim_queue_destroy,
    .queue_wait = sim_queue_wait,
    .queue_mark = sim_queue_mark,
    .event_wait = sim_event_wait,
    .event_microseconds = sim_event_microseconds,
    .event_destroy = sim_event_destroy,
    .buffer_create = sim_buffer_create,
    .buffer_destroy = sim_buffer_destroy,
    .write = sim_queue_write,
    .read = sim_queue_read,
    .copy = sim_queue_copy,
    .zero = sim_queue_zero,
    .write_now = sim_write_now,
    .read_now = sim_read_now,
    .flush = sim_flush,
    .invalidate = sim_invalidate,
    .timeline_start = sim_timeline_start,
    .timeline_stop = sim_timeline_stop,
    .program_build = sim_program_build,
    .program_destroy = sim_program_destroy,
    .kernel_create = sim_kernel_create,
    .kernel_destroy = kernel_destroy,
    .launch = sim_queue_launch,
    .extras = &extras,
};
