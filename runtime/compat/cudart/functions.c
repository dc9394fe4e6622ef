/* Questions about a kernel, and its settings. */
#include "compat/cudart/cudart.h"
#include "sim/sim.h"

/* Registers are only estimated for a launch, so the answers assume few enough to fill a unit. */
enum { ASSUMED_REGISTERS = 32 };

static int most_threads(const kb_kernel *kernel)
{
    size_t own = kernel->max_group_threads;
    return (int)(own ? own : kb_compat_device()->info.max_group_threads);
}

static int blocks_per_unit(const kb_kernel *kernel, int threads, size_t shared)
{
    size_t space = kb_compat_device()->info.local_memory;
    if (threads > most_threads(kernel) || shared > space || kernel->local_memory + shared > space)
        return 0;
    kb_occupancy occupancy = {.group_threads = (unsigned)threads,
                              .registers = kb_sim_kernel_registers(kernel, (unsigned)threads),
                              .local_memory = (unsigned)(kernel->local_memory + shared)};
    kb_cost_occupancy(kb_sim_gpu(), &occupancy);
    return (int)occupancy.groups_per_unit;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared,
                                                          kb_cuda_site at)
{
    CUDART_CALL(at);
    kb_kernel *found = NULL;
    CUDART_TRY(cudart_check_out(blocks));
    CUDART_TRY(cudart_find_kernel(kernel, &found));
    if (threads < 1)
        return cudart_refuse(cudaErrorInvalidValue, "a block has %d threads", threads);
    *blocks = blocks_per_unit(found, threads, shared);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel,
                                               size_t shared, int limit, kb_cuda_site at)
{
    CUDART_CALL(at);
    const kb_device_info *info = &kb_compat_device()->info;
    const int warp = (int)info->warp_size;
    kb_kernel *found = NULL;
    CUDART_TRY(cudart_check_out(blocks));
    CUDART_TRY(cudart_check_out(threads));
    CUDART_TRY(cudart_find_kernel(kernel, &found));
    int best = *blocks = *threads = 0;
    for (int size = limit > 0 ? KB_MIN(limit, most_threads(found)) : most_threads(found); size > 0;
         size = (size - 1) / warp * warp) {
        int resident = blocks_per_unit(found, size, shared);
        if (resident * size <= best)
            continue;
        best = resident * size;
        *blocks = resident * (int)info->compute_units;
        *threads = size;
    }
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *out, const void *kernel, kb_cuda_site at)
{
    CUDART_CALL(at);
    const kb_device_info *info = &kb_compat_device()->info;
    kb_kernel *found = NULL;
    CUDART_TRY(cudart_check_out(out));
    CUDART_TRY(cudart_find_kernel(kernel, &found));
    int version = (int)(10 * info->capability_major + info->capability_minor);
    *out = (cudaFuncAttributes){
        .sharedSizeBytes = found->local_memory,
        .maxThreadsPerBlock = most_threads(found),
        .numRegs = ASSUMED_REGISTERS,
        .ptxVersion = version,
        .binaryVersion = version,
        .maxDynamicSharedSizeBytes = (int)(info->local_memory - found->local_memory),
        .preferredShmemCarveout = cudaSharedmemCarveoutDefault,
    };
    CUDART_MISTAKE(cudaSuccess, KB_CAUSE_REGISTERS_ASSUMED, .count = ASSUMED_REGISTERS);
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value,
                                 kb_cuda_site at)
{
    CUDART_CALL(at);
    size_t space = kb_compat_device()->info.local_memory;
    kb_kernel *found = NULL;
    CUDART_TRY(cudart_find_kernel(kernel, &found));
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value > 0 &&
        found->local_memory + (size_t)value > space)
        return cudart_unsupported(kb_say("over %zu KiB of shared memory", space >> 10).text);
    return cudaSuccess;
}

/* A preference, which a GPU may ignore too. */
cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache config, kb_cuda_site at)
{
    CUDART_CALL(at);
    (void)config;
    kb_kernel *found = NULL;
    return cudart_find_kernel(kernel, &found);
}
