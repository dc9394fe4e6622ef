/* Finds, describes and opens CUDA devices. */
#include <stdio.h>
#include <stdlib.h>

#include "backends/cuda/compiler.h"
#include "backends/cuda/internal.h"
#include "base/base.h"

typedef struct {
    int device;
    void *context;
    /* Small buffers share a block, which the driver unmaps when its last one is freed. This byte
     * keeps it, so that a short-lived buffer need not map it again. */
    cu_address anchor;
} cuda_device;

static unsigned attribute(int device, int which)
{
    int value = 0;
    kb_cu.DeviceGetAttribute(&value, which, device);
    return (unsigned)value;
}

static void describe(int ordinal, kb_device_info *info)
{
    int device = 0;
    int version = 0;
    kb_cu.DeviceGet(&device, ordinal);
    kb_cu.DriverGetVersion(&version);
    *info = (kb_device_info){
        .platform = "NVIDIA CUDA driver",
        .vendor = "NVIDIA Corporation",
        .type = KB_DEVICE_GPU,
        .languages = KB_CUDA,
        .compute_units = attribute(device, CU_DEVICE_MULTIPROCESSOR_COUNT),
        .clock_mhz = attribute(device, CU_DEVICE_CLOCK_RATE) / 1000,
        .warp_size = attribute(device, CU_DEVICE_WARP_SIZE),
        .capability_major = attribute(device, CU_DEVICE_COMPUTE_CAPABILITY_MAJOR),
        .capability_minor = attribute(device, CU_DEVICE_COMPUTE_CAPABILITY_MINOR),
        .max_group_threads = attribute(device, CU_DEVICE_MAX_THREADS_PER_BLOCK),
        .local_memory = KB_MAX(attribute(device, CU_DEVICE_MAX_SHARED_MEMORY_PER_BLOCK),
                               attribute(device, CU_DEVICE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)),
        .constant_memory = attribute(device, CU_DEVICE_TOTAL_CONSTANT_MEMORY),
        .has_double = true,
        .shares_host_memory = attribute(device, CU_DEVICE_INTEGRATED),
    };
    snprintf(info->id, sizeof info->id, "cuda:%d", ordinal);
    snprintf(info->version, sizeof info->version, "CUDA %d.%d", version / 1000,
             version % 1000 / 10);
    kb_cu.DeviceGetName(info->name, sizeof info->name - 1, device);
    kb_cu.DeviceTotalMem_v2(&info->global_memory, device);
    info->max_buffer_size = info->global_memory;
    for (int i = 0; i < 3; i++) {
        info->max_threads[i] = attribute(device, CU_DEVICE_MAX_BLOCK_DIM_X + i);
        info->max_groups[i] = attribute(device, CU_DEVICE_MAX_GRID_DIM_X + i);
    }
}

size_t kb_cuda_list(kb_device_info *infos, size_t capacity)
{
    int count = 0;
    if (kb_cuda_load() || kb_cu.DeviceGetCount(&count) != CU_SUCCESS)
        return 0;
    for (int i = 0; i < count && (size_t)i < capacity; i++)
        describe(i, &infos[i]);
    return (size_t)count;
}

kb_status kb_cuda_open(kb_device *dev, const char *selector)
{
    if (kb_cuda_load())
        return kb_fail(KB_NO_DEVICE,
                       "the cuda device needs an NVIDIA GPU and its driver (%s); sim runs CUDA "
                       "kernels without them",
                       kb_cuda_load());
    size_t index = 0;
    KB_TRY(kb_pick_device(&kb_cuda_backend, selector, &index, &dev->info));
    if (kb_nvrtc_load())
        return kb_fail(KB_NO_DEVICE, "%s", kb_nvrtc_load());

    cuda_device opened = {0};
    KB_TRY(kb_cuda_check(kb_cu.DeviceGet(&opened.device, (int)index), "opening the device"));
    KB_TRY(kb_cuda_check(kb_cu.DevicePrimaryCtxRetain(&opened.context, opened.device),
                         "opening the device"));
    kb_cu.CtxSetCurrent(opened.context);
    if (kb_cu.MemAlloc_v2(&opened.anchor, 1) != CU_SUCCESS)
        opened.anchor = 0;
    dev->impl = kb_alloc(1, sizeof opened);
    *(cuda_device *)dev->impl = opened;
    return KB_OK;
}

void kb_cuda_close(kb_device *dev)
{
    cuda_device *opened = dev->impl;
    kb_cuda_enter(dev);
    if (opened->anchor)
        kb_cu.MemFree_v2(opened->anchor);
    kb_cu.CtxSetCurrent(NULL);
    kb_cu.DevicePrimaryCtxRelease_v2(opened->device);
    free(opened);
}

void kb_cuda_enter(const kb_device *dev)
{
    kb_cu.CtxSetCurrent(((const cuda_device *)dev->impl)->context);
}
