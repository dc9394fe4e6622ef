/* Where a thread is, barriers, fences, and loads and stores with cache hints. */
#pragma once

#include "vectors.h"

/* threadIdx.x is a call, so that reading it touches no memory. */
#define KB_POSITION(name, what)                                                                    \
    struct kb_##name {                                                                             \
        __declspec(property(get = get_x)) unsigned x;                                              \
        __declspec(property(get = get_y)) unsigned y;                                              \
        __declspec(property(get = get_z)) unsigned z;                                              \
        static KB_DEVICE unsigned get_x()                                                          \
        {                                                                                          \
            return __kb_id(what, 0);                                                               \
        }                                                                                          \
        static KB_DEVICE unsigned get_y()                                                          \
        {                                                                                          \
            return __kb_id(what, 1);                                                               \
        }                                                                                          \
        static KB_DEVICE unsigned get_z()                                                          \
        {                                                                                          \
            return __kb_id(what, 2);                                                               \
        }                                                                                          \
        KB_DEVICE operator uint3() const                                                           \
        {                                                                                          \
            return {get_x(), get_y(), get_z()};                                                    \
        }                                                                                          \
        KB_DEVICE operator dim3() const                                                            \
        {                                                                                          \
            return {get_x(), get_y(), get_z()};                                                    \
        }                                                                                          \
    };                                                                                             \
    static const __device__ __attribute__((nodebug)) kb_##name name = {};

KB_POSITION(threadIdx, KB_ID_THREAD)
KB_POSITION(blockIdx, KB_ID_GROUP)
KB_POSITION(blockDim, KB_ID_THREADS)
KB_POSITION(gridDim, KB_ID_GROUPS)

constexpr int warpSize = 32;

KB_DEVICE int __syncthreads_count(int predicate)
{
    return __kb_barrier(KB_FENCE_LOCAL | KB_FENCE_GLOBAL, predicate);
}

KB_DEVICE int __syncthreads_and(int predicate)
{
    return __syncthreads_count(!predicate) == 0;
}

KB_DEVICE int __syncthreads_or(int predicate)
{
    return __syncthreads_count(predicate) != 0;
}

/* clang has a built-in of this name, which cannot be redefined. */
#define __syncthreads kb_syncthreads
KB_DEVICE void __syncthreads()
{
    __kb_barrier(KB_FENCE_LOCAL | KB_FENCE_GLOBAL, 0);
}

KB_DEVICE void __threadfence_block()
{
    __kb_fence(KB_SCOPE_GROUP);
}

KB_DEVICE void __threadfence()
{
    __kb_fence(KB_SCOPE_DEVICE);
}

KB_DEVICE void __threadfence_system()
{
    __kb_fence(KB_SCOPE_DEVICE);
}

KB_DEVICE void __nanosleep(unsigned)
{
}

KB_DEVICE long long clock64()
{
    return __kb_clock();
}

KB_DEVICE long clock()
{
    return (int)__kb_clock();
}

KB_DEVICE void __trap()
{
    __builtin_trap();
}

/* clang drops an assumption that calls anything, even for threadIdx.x. */
KB_ANYWHERE void kb_assume(bool condition)
{
    __builtin_assume(condition);
}
#define __builtin_assume(...) kb_assume(__VA_ARGS__)

/* An address in shared memory has 32 bits: 12 of the object's number, and 20 of a biased offset. */
KB_DEVICE size_t __cvta_generic_to_shared(const void *p)
{
    return (size_t)p >> KB_OFFSET_BITS << 20 | ((size_t)p + 0x80000) % 0x100000;
}

KB_DEVICE void *__cvta_shared_to_generic(size_t address)
{
    size_t start = ((address >> 20) * 2 + 1) << (KB_OFFSET_BITS - 1);
    return (void *)(start + address % 0x100000 - 0x80000);
}

KB_DEVICE size_t __cvta_generic_to_global(const void *p)
{
    return (size_t)p;
}

KB_DEVICE void *__cvta_global_to_generic(size_t address)
{
    return (void *)address;
}

#define KB_LOAD(name)                                                                              \
    template <class _Value> KB_DEVICE _Value name(const _Value *p)                                 \
    {                                                                                              \
        return *p;                                                                                 \
    }
KB_LOAD(__ldg)
KB_LOAD(__ldca)
KB_LOAD(__ldcg)
KB_LOAD(__ldcs)
KB_LOAD(__ldlu)
KB_LOAD(__ldcv)

#define KB_STORE(name)                                                                             \
    template <class _Value, class _Source> KB_DEVICE void name(_Value *p, _Source value)           \
    {                                                                                              \
        *p = value;                                                                                \
    }
KB_STORE(__stwb)
KB_STORE(__stcg)
KB_STORE(__stcs)
KB_STORE(__stwt)
