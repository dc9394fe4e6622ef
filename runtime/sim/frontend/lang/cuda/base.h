/* Qualifiers, the primitives, and the helpers that the rest of the prelude shares. */
#pragma once

#include "../math_functions.h"
#include "../primitives.h"
#include "../rounding.h"

/* clang is given an architecture that all its versions know. Kernels see the modelled GPU's. */
#if defined(__CUDA_ARCH__) && defined(KB_CUDA_ARCH)
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ KB_CUDA_ARCH
#endif

#define __KB_SIMULATOR__ 1
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __NVCC__ 1
#define typeof __typeof__

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__ __inline__
#if __clang_major__ < 15 /* later ones have the keyword */
#define __noinline__
#endif
#define __nv_pure__
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

/* The third bound, on the blocks in a cluster, matters to no launch here. A struct picks the other
 * two, since a macro would take a comma between template arguments for one of its own. */
struct kb_bounds {
    long long threads, blocks, cluster;
};
#define __launch_bounds__(...)                                                                     \
    __attribute__((launch_bounds(kb_bounds{__VA_ARGS__}.threads, kb_bounds{__VA_ARGS__}.blocks)))

/* What clang/mend.c makes of a shared variable whose type has a constructor. */
#define KB_UNCONSTRUCTED(name)                                                                     \
    auto &name = []() __attribute__((device))->kb_type_of_##name &                                 \
    {                                                                                              \
        __shared__ __align__(alignof(kb_type_of_##name)) char name[sizeof(kb_type_of_##name)];     \
        return *(kb_type_of_##name *)name;                                                         \
    }                                                                                              \
    ()

/* Without debug information of its own, inlined code takes the line of the learner's call. */
#define KB_INLINE inline __attribute__((always_inline, nodebug))
#define KB_DEVICE __device__ KB_INLINE
#define KB_ANYWHERE __host__ __device__ KB_INLINE

/* What the C library has too. A whole program's host code uses the real one. */
#ifdef KB_WHOLE_PROGRAM
#define KB_LIBRARY KB_DEVICE
#else
#define KB_LIBRARY KB_ANYWHERE
#endif

extern "C" {
__device__ __attribute__((const)) unsigned __kb_id(int what, unsigned dimension);
__device__ unsigned __kb_id_active_mask(int what, unsigned dimension);
__device__ unsigned __kb_barrier(unsigned fences, int predicate);
__device__ void __kb_fence(int scope);
__device__ uint16_t __kb_atomic16(void *p, int op, uint16_t b, uint16_t c);
__device__ unsigned __kb_atomic32(void *p, int op, unsigned b, unsigned c);
__device__ uint64_t __kb_atomic64(void *p, int op, uint64_t b, uint64_t c);
__device__ unsigned __kb_warp(int op, unsigned mask, unsigned value, unsigned selector,
                              unsigned width);
__host__ __device__ __attribute__((const)) float __kb_math32(int function, float a, float b);
__host__ __device__ __attribute__((const)) double __kb_math64(int function, double a, double b);
__device__ __attribute__((const)) float __kb_directed32(int operation, int rounding, float a,
                                                        float b = 0, float c = 0);
__device__ __attribute__((const)) double __kb_directed64(int operation, int rounding, double a,
                                                         double b = 0, double c = 0);
__device__ uint64_t __kb_clock();
__host__ __device__ void __kb_assert_fail(const char *text);
}

/* For headers that follow libstdc++'s, which takes these keywords for names of its own. */
template <class _Value> constexpr bool kb_is_number = __is_arithmetic(_Value) || __is_enum(_Value);
template <class _Value> constexpr bool kb_is_integer = __is_integral(_Value);
template <class _Value> constexpr bool kb_is_signed = __is_signed(_Value);

#define KB_BITS(Type, value) __builtin_bit_cast(Type, value)

/* `condition ? a : b` as a select, which only the vector form of the operator gives. */
#define KB_PICK(Type, Mask)                                                                        \
    KB_ANYWHERE Type kb_pick(bool condition, Type a, Type b)                                       \
    {                                                                                              \
        typedef Type Values __attribute__((vector_size(sizeof(Type))));                            \
        typedef Mask Masks __attribute__((vector_size(sizeof(Type))));                             \
        return (Masks{condition} != 0 ? Values{a} : Values{b})[0];                                 \
    }
KB_PICK(int, int)
KB_PICK(unsigned, int)
KB_PICK(float, int)
KB_PICK(double, long)
