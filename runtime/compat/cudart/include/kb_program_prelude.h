/* Included before each .cu file of a whole program, for the host and for the device. The device's
 * built-ins come first, so that the C++ library's `using` declarations pick them up too. */
#pragma once
#pragma clang system_header

#define KB_WHOLE_PROGRAM 1

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include <cuda/base.h>

#include <cuda/atomics.h>
#include <cuda/floats.h>
#include <cuda/integers.h>
#include <cuda/newer_atomics.h>
#include <cuda/threads.h>
#include <cuda/unsupported.h>
#include <cuda/vectors.h>
#include <cuda/warps.h>

/* The host's copy is the real one, and its section tells this library so. */
#ifndef __CUDA_ARCH__
#undef __managed__
#define __managed__ __attribute__((device, section("kb_managed")))
#endif

/* clang-format off */
extern "C" {
__device__ int printf(const char *format, ...);
__device__ void *malloc(size_t size);
__device__ void free(void *p);
}
KB_DEVICE void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
KB_DEVICE void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
KB_DEVICE void __assert_fail(const char *text, const char *, unsigned, const char *) { __kb_assert_fail(text); }

/* libstdc++ calls these from std::clamp, std::array and others that kernels may use. */
namespace std {
KB_DEVICE void __glibcxx_assert_fail() {}
KB_DEVICE void __glibcxx_assert_fail(const char *, int, const char *, const char *text) noexcept { __kb_assert_fail(text); }
}

/* What nvcc makes visible in every file. */
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <initializer_list>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

#include <cuda_runtime.h>

/* CUDA's additions to math.h also run on the host. As templates they give way to a newer C
 * library's, and to the program's own. */
#define KB_ON_HOST(name, value) \
    template <class _Real = double> inline _Real name(_Real a) { return value; } \
    template <class _Real = float> inline float name##f(float a) { return value; }
KB_ON_HOST(rsqrt, 1 / sqrt(a))
KB_ON_HOST(rcbrt, 1 / cbrt(a))
KB_ON_HOST(sinpi, sin(M_PI * a))
KB_ON_HOST(cospi, cos(M_PI * a))
KB_ON_HOST(normcdf, erfc(-a * M_SQRT1_2) / 2)
KB_ON_HOST(erfinv, kb_math(KB_MATH_ERFINV, a))
KB_ON_HOST(erfcinv, kb_math(KB_MATH_ERFCINV, a))
KB_ON_HOST(normcdfinv, -M_SQRT2 * kb_math(KB_MATH_ERFCINV, 2 * a))
/* clang-format on */
