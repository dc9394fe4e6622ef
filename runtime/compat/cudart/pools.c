/* Memory pools. Each allocation has addresses of its own, so that a use after its free is seen; a
 * pool only keeps the accounts. */
#include <string.h>

#include "compat/cudart/cudart.h"

/* A pool is taken to grow by this much at a time. */
#define CHUNK ((uint64_t)32 << 20)

typedef struct CUmemPoolHandle_st {
    cudart_handle handle;
    uint64_t values[cudaMemPoolAttrUsedMemHigh + 1]; /* by attribute */
    struct CUmemPoolHandle_st *next;
} pool_state;

static pool_state *live, *default_pool, *current_pool;

static pool_state *create(void)
{
    pool_state *pool = cudart_new_handle(CUDART_POOL, sizeof *pool);
    for (int policy = 1; policy < cudaMemPoolAttrReleaseThreshold; policy++)
        pool->values[policy] = 1;
    pool->next = live;
    return live = pool;
}

static pool_state *device_pool(bool is_default)
{
    default_pool = default_pool ? default_pool : create();
    return current_pool && !is_default ? current_pool : default_pool;
}

static void trim(pool_state *pool, uint64_t keep)
{
    uint64_t *reserved = &pool->values[cudaMemPoolAttrReservedMemCurrent];
    keep = KB_MAX(keep, pool->values[cudaMemPoolAttrUsedMemCurrent]);
    if (keep < *reserved)
        *reserved = kb_groups_for(keep, CHUNK) * CHUNK;
}

void cudart_trim_pools(void)
{
    for (pool_state *pool = live; pool; pool = pool->next)
        trim(pool, pool->values[cudaMemPoolAttrReleaseThreshold]);
}

void cudart_leave_pool(const cudart_allocation *allocation)
{
    for (pool_state *pool = live; pool; pool = pool->next)
        if (pool == allocation->pool)
            pool->values[cudaMemPoolAttrUsedMemCurrent] -= allocation->size;
}

static void raise_to(uint64_t *value, uint64_t least)
{
    *value = KB_MAX(*value, least);
}

static cudaError_t allocate_from(pool_state *pool, void **out, size_t size, cudaStream_t stream)
{
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_begin_command(stream, &queue));
    CUDART_TRY(cudart_allocate_into(CUDART_DEVICE, out, size));
    if (*out)
        cudart_find(*out)->pool = pool;
    uint64_t *values = pool->values, used = values[cudaMemPoolAttrUsedMemCurrent] += size;
    raise_to(&values[cudaMemPoolAttrUsedMemHigh], used);
    raise_to(&values[cudaMemPoolAttrReservedMemCurrent], kb_groups_for(used, CHUNK) * CHUNK);
    raise_to(&values[cudaMemPoolAttrReservedMemHigh], values[cudaMemPoolAttrReservedMemCurrent]);
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **out, size_t size, cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    return allocate_from(device_pool(false), out, size, stream);
}

cudaError_t cudaMallocFromPoolAsync(void **out, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_POOL, pool));
    return allocate_from(pool, out, size, stream);
}

static cudaError_t get_pool(cudaMemPool_t *out, int device, bool is_default)
{
    CUDART_TRY(cudart_check_out((const void *)out));
    CUDART_TRY(cudart_check_device(device));
    *out = device_pool(is_default);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *out, int device, kb_cuda_site at)
{
    CUDART_CALL(at);
    return get_pool(out, device, true);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *out, int device, kb_cuda_site at)
{
    CUDART_CALL(at);
    return get_pool(out, device, false);
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_device(device));
    CUDART_TRY(cudart_check_handle(CUDART_POOL, pool));
    current_pool = pool;
    return cudaSuccess;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *out, const cudaMemPoolProps *properties,
                              kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_out((const void *)out));
    if (!properties || properties->allocType != cudaMemAllocationTypePinned)
        return cudart_refuse(cudaErrorInvalidValue,
                             "allocType must be cudaMemAllocationTypePinned");
    if (properties->location.type != cudaMemLocationTypeDevice || properties->maxSize)
        return cudart_unsupported("a pool that is not the device's, or has a maxSize");
    CUDART_TRY(cudart_check_device(properties->location.id));
    *out = create();
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_POOL, pool));
    if (pool == default_pool)
        return cudart_refuse(cudaErrorInvalidValue, "the default pool always exists");
    current_pool = pool == current_pool ? NULL : current_pool;
    KB_UNLINK(live, pool);
    cudart_destroy_handle(&pool->handle);
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_POOL, pool));
    trim(pool, keep);
    return cudaSuccess;
}

/* The policies are ints, and the rest have 64 bits. */
static cudaError_t check_attribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, const void *value,
                                   kb_verb verb, size_t *size)
{
    CUDART_TRY(cudart_check_handle(CUDART_POOL, pool));
    if (!value || attribute < 1 || attribute > cudaMemPoolAttrUsedMemHigh)
        return cudart_refuse(cudaErrorInvalidValue,
                             "it takes an attribute and its value's address");
    *size = attribute < cudaMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(uint64_t);
    return cudart_check_host_range(value, *size, verb);
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value,
                                    kb_cuda_site at)
{
    CUDART_CALL(at);
    size_t size = 0;
    CUDART_TRY(check_attribute(pool, attribute, value, KB_WRITES, &size));
    memcpy(value, &pool->values[attribute], size);
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value,
                                    kb_cuda_site at)
{
    CUDART_CALL(at);
    size_t size = 0;
    uint64_t given = 0;
    CUDART_TRY(check_attribute(pool, attribute, value, KB_READS, &size));
    memcpy(&given, value, size);
    bool is_peak =
        attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    if (attribute > cudaMemPoolAttrReleaseThreshold && (!is_peak || given != 0))
        return cudart_refuse(cudaErrorInvalidValue, "of the counts, only a peak can be set, to 0");
    pool->values[attribute] = is_peak ? pool->values[attribute - 1] : given;
    return cudaSuccess;
}
