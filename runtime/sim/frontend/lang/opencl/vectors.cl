/* vload, vstore and shuffle. A vload has no vector among its parameters, so all its widths are in
 * the scalar library. */

#define ELEMENT(p, i) p[i]
#define STORE_ELEMENT(p, i) (p[i] = a[i])

/* These promise only an element's alignment. */
#define LOOSE(T, U, S)                                                                             \
    typedef T##2 loose_##T##2 __attribute__((aligned(sizeof(T))));                                 \
    typedef T##4 loose_##T##4 __attribute__((aligned(sizeof(T))));                                 \
    typedef T##8 loose_##T##8 __attribute__((aligned(sizeof(T))));                                 \
    typedef T##16 loose_##T##16 __attribute__((aligned(sizeof(T))));
ALL_TYPES(LOOSE)

#define WIDENED(bits, i) MATH(float, FROM_HALF, bits[i], 0)
#define HALF_BITS(T, value, rounding) (ushort) MATH(T, TO_HALF, value, KB_ROUND_##rounding)

#define EACH_ROUNDING(X, ...)                                                                      \
    X(, NEAREST, __VA_ARGS__)                                                                      \
    X(_rte, NEAREST, __VA_ARGS__)                                                                  \
    X(_rtz, TO_ZERO, __VA_ARGS__)                                                                  \
    X(_rtp, UP, __VA_ARGS__)                                                                       \
    X(_rtn, DOWN, __VA_ARGS__)

#if WIDTH == 1

#define VLOAD(space, T, n)                                                                         \
    BUILTIN T##n vload##n(size_t offset, const space T *p)                                         \
    {                                                                                              \
        return *(const space loose_##T##n *)(p + offset * n);                                      \
    }

/* clang would read a fourth element for a vector of three. */
#define VLOADS(space, T)                                                                           \
    VLOAD(space, T, 2)                                                                             \
    VLOAD(space, T, 4) VLOAD(space, T, 8) VLOAD(space, T, 16)                                      \
        BUILTIN T##3 vload3(size_t offset, const space T *p)                                       \
    {                                                                                              \
        p += offset * 3;                                                                           \
        return (T##3)(EACH3(ELEMENT, p));                                                          \
    }
#define VLOADS_OF(T, U, S) READABLE_SPACES(VLOADS, T)
ALL_TYPES(VLOADS_OF)

#define VLOAD_HALF(space, name, n, stride)                                                         \
    BUILTIN float##n name##n(size_t offset, const space half *p)                                   \
    {                                                                                              \
        ushort##n bits = vload##n(0, (const space ushort *)p + offset * stride);                   \
        return (float##n)(EACH##n(WIDENED, bits));                                                 \
    }

#define VLOAD_HALVES(space, name, stride_of_three)                                                 \
    BUILTIN float name(size_t offset, const space half *p)                                         \
    {                                                                                              \
        return WIDENED(((const space ushort *)p), offset);                                         \
    }                                                                                              \
    VLOAD_HALF(space, name, 2, 2)                                                                  \
    VLOAD_HALF(space, name, 3, stride_of_three)                                                    \
    VLOAD_HALF(space, name, 4, 4)                                                                  \
    VLOAD_HALF(space, name, 8, 8)                                                                  \
    VLOAD_HALF(space, name, 16, 16)
READABLE_SPACES(VLOAD_HALVES, vload_half, 3)
READABLE_SPACES(VLOAD_HALVES, vloada_half, 4)

#define VSTORE_HALF(suffix, rounding, space, T, name, stride)                                      \
    BUILTIN void name##suffix(T a, size_t offset, space half *p)                                   \
    {                                                                                              \
        ((space ushort *)p)[offset] = HALF_BITS(T, a, rounding);                                   \
    }

#else

#if WIDTH == 3
#define STORE(space, T) EACH3(STORE_ELEMENT, p)
#else
#define STORE(space, T) *(space V(loose_##T) *)p = a
#endif

#define VSTORE(space, T)                                                                           \
    BUILTIN void V(vstore)(V(T) a, size_t offset, space T * p)                                     \
    {                                                                                              \
        p += offset * WIDTH;                                                                       \
        STORE(space, T);                                                                           \
    }
#define VSTORES_OF(T, U, S) WRITABLE_SPACES(VSTORE, T)
ALL_TYPES(VSTORES_OF)

#define NARROWED_float(rounding, i) HALF_BITS(float, a[i], rounding)
#define NARROWED_double(rounding, i) HALF_BITS(double, a[i], rounding)
#define VSTORE_HALF(suffix, rounding, space, T, name, stride)                                      \
    BUILTIN void JOIN(V(name), suffix)(V(T) a, size_t offset, space half * p)                      \
    {                                                                                              \
        V(ushort) bits = (V(ushort))(EACH(NARROWED_##T, rounding));                                \
        V(vstore)(bits, 0, (space ushort *)p + offset * stride);                                   \
    }

#endif

#define VSTORE_HALVES(space, T)                                                                    \
    EACH_ROUNDING(VSTORE_HALF, space, T, vstore_half, WIDTH)                                       \
    EACH_ROUNDING(VSTORE_HALF, space, T, vstorea_half, (WIDTH == 3 ? 4 : WIDTH))
WRITABLE_SPACES(VSTORE_HALVES, float)
WRITABLE_SPACES(VSTORE_HALVES, double)

#if WIDTH != 1 && WIDTH != 3

#define FROM_TWO(n, i) pick(mask[i] & n, FROM(b, n, i), FROM(a, n, i))
#define FROM(source, n, i) source[mask[i] & n - 1]
#define FROM_ONE(n, i) FROM(a, n, i)

#define SHUFFLE(T, U, n)                                                                           \
    BUILTIN V(T) shuffle(T##n a, V(U) mask)                                                        \
    {                                                                                              \
        return (V(T))(EACH(FROM_ONE, n));                                                          \
    }                                                                                              \
    BUILTIN V(T) shuffle2(T##n a, T##n b, V(U) mask)                                               \
    {                                                                                              \
        return (V(T))(EACH(FROM_TWO, n));                                                          \
    }
#define SHUFFLES(T, U, S) SHUFFLE(T, U, 2) SHUFFLE(T, U, 4) SHUFFLE(T, U, 8) SHUFFLE(T, U, 16)
ALL_TYPES(SHUFFLES)

#endif
