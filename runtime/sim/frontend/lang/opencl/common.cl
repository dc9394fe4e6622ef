/* Common functions, and min, max and clamp for every type. */

#define INTEGER_ORDER(T, U, S)                                                                     \
    DEFINE2(T, min, T, T, pick(b < a, b, a))                                                       \
    DEFINE2(T, max, T, T, pick(a < b, b, a))
INTEGER_TYPES(INTEGER_ORDER)

#define FLOAT_ORDER(T, U, S)                                                                       \
    DEFINE2(T, min, T, T, fmin(a, b))                                                              \
    DEFINE2(T, max, T, T, fmax(a, b))
FLOAT_TYPES(FLOAT_ORDER)

#define CLAMP(T, U, S)                                                                             \
    SCALAR_SECOND(T, min, T)                                                                       \
    SCALAR_SECOND(T, max, T)                                                                       \
    DEFINE3(T, clamp, T, T, T, min(max(a, b), c))                                                  \
    VECTORS_ONLY(BUILTIN V(T) clamp(V(T) a, T b, T c) { return clamp(a, (V(T))b, (V(T))c); })
ALL_TYPES(CLAMP)

#define COMMON(T, U, S)                                                                            \
    HELPER T hermite(T t)                                                                          \
    {                                                                                              \
        return t * t * (3 - 2 * t);                                                                \
    }                                                                                              \
    DEFINE1(T, degrees, T, (T)(180 / M_PI) * a)                                                    \
    DEFINE1(T, radians, T, (T)(M_PI / 180) * a)                                                    \
    DEFINE1(T, sign, T, pick(a > 0, (T)1, pick(a < 0, (T)-1, pick(a == 0, a, (T)0))))              \
    DEFINE2(T, step, T, T, pick(b < a, (T)0, (T)1))                                                \
    DEFINE3(T, mix, T, T, T, a + (b - a) * c)                                                      \
    DEFINE3(T, smoothstep, T, T, T, hermite(clamp((c - a) / (b - a), (T)0, (T)1)))
FLOAT_TYPES(COMMON)

#if WIDTH > 1
#define COMMON_WITH_SCALARS(T, U, S)                                                               \
    BUILTIN V(T) step(T a, V(T) b)                                                                 \
    {                                                                                              \
        return step((V(T))a, b);                                                                   \
    }                                                                                              \
    BUILTIN V(T) mix(V(T) a, V(T) b, T c)                                                          \
    {                                                                                              \
        return mix(a, b, (V(T))c);                                                                 \
    }                                                                                              \
    BUILTIN V(T) smoothstep(T a, T b, V(T) c)                                                      \
    {                                                                                              \
        return smoothstep((V(T))a, (V(T))b, c);                                                    \
    }
FLOAT_TYPES(COMMON_WITH_SCALARS)
#endif
