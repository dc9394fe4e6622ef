/* The one device: its properties and settings, waiting for it, and resetting it. */
#include <stdio.h>

#include "compat/cudart/graphs.h"
#include "sim/sim.h"

static unsigned device_flags;
static cudaFuncCache cache_config;
static size_t limits[] = {[cudaLimitStackSize] = 1024,
                          [cudaLimitPrintfFifoSize] = 8 << 20,
                          [cudaLimitMallocHeapSize] = 8 << 20};

/* What is the same on every modelled GPU. What we lack, such as textures and cooperative launches,
 * stays 0. */
static const cudaDeviceProp fixed = {
    .memPitch = INT_MAX,
    .textureAlignment = 512,
    .texturePitchAlignment = 32,
    .surfaceAlignment = 512,
    .reservedSharedMemPerBlock = 1024,
    .singleToDoublePrecisionPerfRatio = 2,
    .concurrentKernels = 1,
    .asyncEngineCount = 2,
    .deviceOverlap = 1,
    .canMapHostMemory = 1,
    .unifiedAddressing = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .hostRegisterSupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .memoryPoolsSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
};

static void get_properties(cudaDeviceProp *out)
{
    const kb_device_info *info = &kb_compat_device()->info;
    const kb_gpu *gpu = kb_sim_gpu();
    *out = fixed;
    snprintf(out->name, sizeof out->name, "%s", info->name);
    out->totalGlobalMem = info->global_memory;
    out->totalConstMem = info->constant_memory;
    out->sharedMemPerBlock = out->sharedMemPerBlockOptin = info->local_memory;
    out->major = (int)info->capability_major;
    out->minor = (int)info->capability_minor;
    out->multiProcessorCount = (int)info->compute_units;
    out->warpSize = (int)info->warp_size;
    out->clockRate = (int)info->clock_mhz * 1000;
    out->maxThreadsPerBlock = (int)info->max_group_threads;
    for (int d = 0; d < 3; d++) {
        out->maxThreadsDim[d] = (int)info->max_threads[d];
        out->maxGridSize[d] = (int)info->max_groups[d];
    }
    out->memoryClockRate = (int)gpu->memory_clock_mhz * 1000;
    out->memoryBusWidth = (int)gpu->memory_bus_bits;
    out->l2CacheSize = (int)gpu->l2_size_bytes;
    out->sharedMemPerMultiprocessor = (size_t)gpu->local_bytes_per_unit;
    out->regsPerBlock = out->regsPerMultiprocessor = (int)gpu->registers_per_unit;
    out->maxThreadsPerMultiProcessor = (int)gpu->warps_per_unit * out->warpSize;
    out->maxBlocksPerMultiProcessor = (int)gpu->groups_per_unit;
}

cudaError_t cudart_check_device(int device)
{
    if (device == 0)
        return cudaSuccess;
    return cudart_refuse(cudaErrorInvalidDevice, "there is no device %d, only device 0", device);
}

static cudaError_t answer(int *out, int value)
{
    CUDART_TRY(cudart_check_out(out));
    *out = value;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count, kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    return answer(count, 1);
}

cudaError_t cudaGetDevice(int *device, kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    return answer(device, 0);
}

cudaError_t cudaSetDevice(int device, kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    return cudart_check_device(device);
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted, kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    (void)wanted;
    return answer(device, 0);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *out, int device, kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    CUDART_TRY(cudart_check_out(out));
    CUDART_TRY(cudart_check_device(device));
    get_properties(out);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device,
                                   kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    cudaDeviceProp all;
    CUDART_TRY(cudart_check_device(device));
    get_properties(&all);
#define ROW(name, number, member) {cudaDevAttr##name, (int)all.member},
    const int rows[][2] = {KB_CUDA_ATTRIBUTES(ROW)};
    for (size_t i = 0; i < KB_COUNT(rows); i++)
        if (rows[i][0] == (int)attribute)
            return answer(value, rows[i][1]);
    return cudart_unsupported(kb_say("device attribute %d", (int)attribute).text);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer, kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    CUDART_TRY(cudart_check_device(device));
    CUDART_TRY(cudart_check_device(peer));
    return answer(can, 0);
}

cudaError_t cudaDriverGetVersion(int *version, kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    return answer(version, CUDA_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *version, kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaSetDeviceFlags(unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    return answer((int *)flags, (int)(device_flags | cudaDeviceMapHost));
}

static cudaError_t check_limit(cudaLimit limit)
{
    if ((size_t)limit < KB_COUNT(limits))
        return cudaSuccess;
    return cudart_unsupported(kb_say("device limit %d", (int)limit).text);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(check_limit(limit));
    limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_out(value));
    CUDART_TRY(check_limit(limit));
    *value = limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config, kb_cuda_site at)
{
    CUDART_CALL(at);
    cache_config = config;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *config, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_out(config));
    *config = cache_config;
    return cudaSuccess;
}

/* Banks are four bytes wide on every GPU since 2014, where this does nothing either. */
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config, kb_cuda_site at)
{
    CUDART_CALL(at);
    (void)config;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_out(config));
    *config = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_no_capture(true));
    return cudart_finish_device();
}

cudaError_t cudaThreadSynchronize(kb_cuda_site at)
{
    return cudaDeviceSynchronize(at);
}

cudaError_t cudaDeviceReset(kb_cuda_site at)
{
    CUDART_CALL_ALWAYS(at);
    cudart_finish_device();
    cudart_release_all();
    cudart_reset_variables();
    cudart_forget_errors();
    return cudaSuccess;
}

cudaError_t cudaThreadExit(kb_cuda_site at)
{
    return cudaDeviceReset(at);
}

/* As under CUDA, these do nothing where NVIDIA's profiler is not watching. */
cudaError_t cudaProfilerStart(kb_cuda_site at)
{
    CUDART_CALL(at);
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(kb_cuda_site at)
{
    return cudaProfilerStart(at);
}
