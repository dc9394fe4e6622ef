/* The vector types, with CUDA's alignments, and dim3. */
#pragma once

#define KB_VECTORS(name, Type)                                                                     \
    struct name##1                                                                                 \
    {                                                                                              \
        Type x;                                                                                    \
    };                                                                                             \
    struct __align__(2 * sizeof(Type)) name##2                                                     \
    {                                                                                              \
        Type x, y;                                                                                 \
    };                                                                                             \
    struct name##3                                                                                 \
    {                                                                                              \
        Type x, y, z;                                                                              \
    };                                                                                             \
    struct __align__(sizeof(Type) < 4 ? 4 * sizeof(Type) : 16) name##4                             \
    {                                                                                              \
        Type x, y, z, w;                                                                           \
    };                                                                                             \
    KB_ANYWHERE name##1 make_##name##1(Type x)                                                     \
    {                                                                                              \
        return {x};                                                                                \
    }                                                                                              \
    KB_ANYWHERE name##2 make_##name##2(Type x, Type y)                                             \
    {                                                                                              \
        return {x, y};                                                                             \
    }                                                                                              \
    KB_ANYWHERE name##3 make_##name##3(Type x, Type y, Type z)                                     \
    {                                                                                              \
        return {x, y, z};                                                                          \
    }                                                                                              \
    KB_ANYWHERE name##4 make_##name##4(Type x, Type y, Type z, Type w)                             \
    {                                                                                              \
        return {x, y, z, w};                                                                       \
    }

KB_VECTORS(char, signed char)
KB_VECTORS(uchar, unsigned char)
KB_VECTORS(short, short)
KB_VECTORS(ushort, unsigned short)
KB_VECTORS(int, int)
KB_VECTORS(uint, unsigned)
KB_VECTORS(long, long)
KB_VECTORS(ulong, unsigned long)
KB_VECTORS(longlong, long long)
KB_VECTORS(ulonglong, unsigned long long)
KB_VECTORS(float, float)
KB_VECTORS(double, double)

/* CUDA 13 spells out the alignment of its widest vectors. */
#define KB_WIDE_VECTOR(name, Type, bytes)                                                          \
    struct __align__(bytes) name##4_##bytes##a                                                     \
    {                                                                                              \
        Type x, y, z, w;                                                                           \
    };                                                                                             \
    KB_ANYWHERE name##4_##bytes##a make_##name##4_##bytes##a(Type x, Type y, Type z, Type w)       \
    {                                                                                              \
        return {x, y, z, w};                                                                       \
    }
#define KB_WIDE_VECTORS(name, Type) KB_WIDE_VECTOR(name, Type, 16) KB_WIDE_VECTOR(name, Type, 32)

KB_WIDE_VECTORS(long, long)
KB_WIDE_VECTORS(ulong, unsigned long)
KB_WIDE_VECTORS(longlong, long long)
KB_WIDE_VECTORS(ulonglong, unsigned long long)
KB_WIDE_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    KB_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z)
    {
    }
    KB_ANYWHERE constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z)
    {
    }
    KB_ANYWHERE constexpr operator uint3() const
    {
        return {x, y, z};
    }
};
