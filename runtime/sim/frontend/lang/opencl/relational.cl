/* Relational functions. Truth is 1 for a scalar and -1 for an element of a vector, just as the
 * language's own operators give it. */

#if WIDTH == 1
#define TRUTH(S) int
#else
#define TRUTH(S) V(S)
#endif

#define AS(T, value) __builtin_astype(value, V(T))
#define LEAST_NORMAL_float FLT_MIN
#define LEAST_NORMAL_double DBL_MIN

#define TEST1(T, S, name, value)                                                                   \
    BUILTIN TRUTH(S) name(V(T) a)                                                                  \
    {                                                                                              \
        return value;                                                                              \
    }
#define TEST2(T, S, name, value)                                                                   \
    BUILTIN TRUTH(S) name(V(T) a, V(T) b)                                                          \
    {                                                                                              \
        return value;                                                                              \
    }

#define TESTS(T, U, S)                                                                             \
    TEST2(T, S, isequal, a == b)                                                                   \
    TEST2(T, S, isnotequal, a != b)                                                                \
    TEST2(T, S, isgreater, a > b)                                                                  \
    TEST2(T, S, isgreaterequal, a >= b)                                                            \
    TEST2(T, S, isless, a < b)                                                                     \
    TEST2(T, S, islessequal, a <= b)                                                               \
    TEST2(T, S, islessgreater, (a < b) | (a > b))                                                  \
    TEST2(T, S, isordered, (a == a) & (b == b))                                                    \
    TEST2(T, S, isunordered, (a != a) | (b != b))                                                  \
    TEST1(T, S, isfinite, fabs(a) < (T)INFINITY)                                                   \
    TEST1(T, S, isinf, fabs(a) == (T)INFINITY)                                                     \
    TEST1(T, S, isnan, a != a)                                                                     \
    TEST1(T, S, isnormal, isfinite(a) & (fabs(a) >= LEAST_NORMAL_##T))                             \
    TEST1(T, S, signbit, AS(S, a) < (S)0)
FLOAT_TYPES(TESTS)

#define BITSELECT(T, U, S)                                                                         \
    BUILTIN V(T) bitselect(V(T) a, V(T) b, V(T) c)                                                 \
    {                                                                                              \
        return AS(T, (V(U))((AS(U, a) & ~AS(U, c)) | (AS(U, b) & AS(U, c))));                      \
    }
ALL_TYPES(BITSELECT)

#if WIDTH == 1

#define SELECT_BY(T, S, Mask) DEFINE3(T, select, T, T, Mask, pick(c != 0, b, a))
#define ANY_AND_ALL(T) DEFINE1(int, any, T, a < 0) DEFINE1(int, all, T, a < 0)

#else

#define CHOSEN(S, i) pick((S)c[i] < 0, b[i], a[i])
#define SELECT_BY(T, S, Mask)                                                                      \
    BUILTIN V(T) select(V(T) a, V(T) b, V(Mask) c)                                                 \
    {                                                                                              \
        return (V(T))(EACH(CHOSEN, S));                                                            \
    }

#define FOLD(op, i) (bits op a[i])
#define ANY_AND_ALL(T)                                                                             \
    BUILTIN int any(V(T) a)                                                                        \
    {                                                                                              \
        T bits = 0;                                                                                \
        EACH(FOLD, |=);                                                                            \
        return bits < 0;                                                                           \
    }                                                                                              \
    BUILTIN int all(V(T) a)                                                                        \
    {                                                                                              \
        T bits = -1;                                                                               \
        EACH(FOLD, &=);                                                                            \
        return bits < 0;                                                                           \
    }

#endif

#define SELECT(T, U, S) SELECT_BY(T, S, S) SELECT_BY(T, S, U)
ALL_TYPES(SELECT)

ANY_AND_ALL(char)
ANY_AND_ALL(short)
ANY_AND_ALL(int)
ANY_AND_ALL(long)
