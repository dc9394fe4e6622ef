/* Macros that define a built-in once, as an expression in the scalars a, b and c. In a vector
 * width's library, the same line defines the function that applies it to each element. */
#ifndef KB_SIM_LANG_OPENCL_LIBRARY_H
#define KB_SIM_LANG_OPENCL_LIBRARY_H

#include <opencl-c-base.h>

#include "math_functions.h"
#include "primitives.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define DECLARED __attribute__((overloadable))
#define BUILTIN __attribute__((overloadable, always_inline))
#define HELPER static inline BUILTIN

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

/* clang-format off */
#define EACH2(F, x) F(x, 0), F(x, 1)
#define EACH3(F, x) EACH2(F, x), F(x, 2)
#define EACH4(F, x) EACH3(F, x), F(x, 3)
#define EACH8(F, x) EACH4(F, x), F(x, 4), F(x, 5), F(x, 6), F(x, 7)
#define EACH16(F, x) \
    EACH8(F, x), F(x, 8), F(x, 9), F(x, 10), F(x, 11), F(x, 12), F(x, 13), F(x, 14), F(x, 15)
#define EACH(F, x) JOIN(EACH, WIDTH)(F, x)

/* X(type, the unsigned type of its size, the signed one) */
#define INTEGER_TYPES(X) \
    X(char, uchar, char) X(uchar, uchar, char) X(short, ushort, short) X(ushort, ushort, short) \
    X(int, uint, int) X(uint, uint, int) X(long, ulong, long) X(ulong, ulong, long)
#define FLOAT_TYPES(X) X(float, uint, int) X(double, ulong, long)
#define ALL_TYPES(X) INTEGER_TYPES(X) FLOAT_TYPES(X)

#define WRITABLE_SPACES(X, ...) \
    X(__global, __VA_ARGS__) X(__local, __VA_ARGS__) X(__private, __VA_ARGS__)
#define READABLE_SPACES(X, ...) WRITABLE_SPACES(X, __VA_ARGS__) X(__constant, __VA_ARGS__)
/* clang-format on */

#define BITS(T) (8 * (int)sizeof(T))
#define IS_SIGNED(T) ((T)-1 < 0)
#define LARGEST(T) ((T)(ULONG_MAX >> (64 - BITS(T) + IS_SIGNED(T))))
#define SMALLEST(T) ((T)~LARGEST(T))

#if WIDTH == 1

#define V(T) T
#define DEFINE1(R, name, A, value)                                                                 \
    BUILTIN R name(A a)                                                                            \
    {                                                                                              \
        return value;                                                                              \
    }
#define DEFINE2(R, name, A, B, value)                                                              \
    BUILTIN R name(A a, B b)                                                                       \
    {                                                                                              \
        return value;                                                                              \
    }
#define DEFINE3(R, name, A, B, C, value)                                                           \
    BUILTIN R name(A a, B b, C c)                                                                  \
    {                                                                                              \
        return value;                                                                              \
    }
#define VECTORS_ONLY(...)

#else

#define V(T) JOIN(T, WIDTH)
#define CALL1(name, i) name(a[i])
#define CALL2(name, i) name(a[i], b[i])
#define CALL3(name, i) name(a[i], b[i], c[i])
#define DEFINE1(R, name, A, value)                                                                 \
    DECLARED R name(A);                                                                            \
    BUILTIN V(R) name(V(A) a)                                                                      \
    {                                                                                              \
        return (V(R))(EACH(CALL1, name));                                                          \
    }
#define DEFINE2(R, name, A, B, value)                                                              \
    DECLARED R name(A, B);                                                                         \
    BUILTIN V(R) name(V(A) a, V(B) b)                                                              \
    {                                                                                              \
        return (V(R))(EACH(CALL2, name));                                                          \
    }
#define DEFINE3(R, name, A, B, C, value)                                                           \
    DECLARED R name(A, B, C);                                                                      \
    BUILTIN V(R) name(V(A) a, V(B) b, V(C) c)                                                      \
    {                                                                                              \
        return (V(R))(EACH(CALL3, name));                                                          \
    }
#define VECTORS_ONLY(...) __VA_ARGS__

#endif

/* The form of name(T, B) whose second operand is one scalar for all the elements. */
#define SCALAR_SECOND(T, name, B)                                                                  \
    VECTORS_ONLY(BUILTIN V(T) name(V(T) a, B b) { return name(a, (V(B))b); })

/* With both values already computed, the optimised scalar library makes this a select. A branch
 * would turn an uninitialised operand into a finding. */
#if WIDTH == 1
#define PICK(T, U, S)                                                                              \
    BUILTIN T pick(bool condition, T a, T b)                                                       \
    {                                                                                              \
        return condition ? a : b;                                                                  \
    }
#else
#define PICK(T, U, S) DECLARED T pick(bool condition, T a, T b);
#endif
#define pick kb_pick /* a learner's own function may have the short name */
ALL_TYPES(PICK)

__attribute__((const)) uint __kb_id(int what, uint dimension);
__attribute__((const)) float __kb_math32(int function, float a, float b);
__attribute__((const)) double __kb_math64(int function, double a, double b);

#define MATH_float __kb_math32
#define MATH_double __kb_math64
#define MATH(T, NAME, a, b) MATH_##T(KB_MATH_##NAME, a, b)

#endif
