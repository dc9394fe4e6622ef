/* Geometric functions, which exist up to four elements. */
#if WIDTH <= 4

#define DOT1 a *b
#define DOT2 fma(a.y, b.y, a.x *b.x)
#define DOT3 fma(a.z, b.z, DOT2)
#define DOT4 fma(a.w, b.w, DOT3)

#define GEOMETRIC(T, U, S)                                                                         \
    BUILTIN T dot(V(T) a, V(T) b)                                                                  \
    {                                                                                              \
        return JOIN(DOT, WIDTH);                                                                   \
    }                                                                                              \
    BUILTIN T length(V(T) a)                                                                       \
    {                                                                                              \
        return sqrt(dot(a, a));                                                                    \
    }                                                                                              \
    BUILTIN T distance(V(T) a, V(T) b)                                                             \
    {                                                                                              \
        return length(a - b);                                                                      \
    }                                                                                              \
    BUILTIN V(T) normalize(V(T) a)                                                                 \
    {                                                                                              \
        T square = dot(a, a);                                                                      \
        return a * pick(square == 0, (T)1, rsqrt(square));                                         \
    }
FLOAT_TYPES(GEOMETRIC)

BUILTIN float fast_length(V(float) a)
{
    return half_sqrt(dot(a, a));
}

BUILTIN float fast_distance(V(float) a, V(float) b)
{
    return fast_length(a - b);
}

BUILTIN V(float) fast_normalize(V(float) a)
{
    return normalize(a);
}

#if WIDTH >= 3
#define CROSS(T, U, S)                                                                             \
    BUILTIN V(T) cross(V(T) a, V(T) b)                                                             \
    {                                                                                              \
        V(T) product = 0;                                                                          \
        product.xyz = a.yzx * b.zxy - a.zxy * b.yzx;                                               \
        return product;                                                                            \
    }
FLOAT_TYPES(CROSS)
#endif

#endif
