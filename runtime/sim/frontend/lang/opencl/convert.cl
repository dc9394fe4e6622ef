/* convert_TYPE, with saturation and rounding. The simulator's conversion from a float to an
 * integer always saturates, as a GPU's does. */

#if WIDTH == 1
#define CONVERT(To, From, suffix, value) DEFINE1(To, convert_##To##suffix, From, value)
#else
#define CONVERT(To, From, suffix, value)                                                           \
    DECLARED To convert_##To##suffix(From);                                                        \
    BUILTIN V(To) JOIN(V(convert_##To), suffix)(V(From) a)                                         \
    {                                                                                              \
        return (V(To))(EACH(CALL1, convert_##To##suffix));                                         \
    }
#endif

#define SATURATED(To)                                                                              \
    pick((a < 0) & ((long)a < (long)SMALLEST(To)), SMALLEST(To),                                   \
         pick((a > 0) & ((ulong)a > (ulong)LARGEST(To)), LARGEST(To), (To)a))

#define EXACT_ROUNDINGS(To, From, sat, value)                                                      \
    CONVERT(To, From, sat, value)                                                                  \
    CONVERT(To, From, sat##_rte, value)                                                            \
    CONVERT(To, From, sat##_rtz, value)                                                            \
    CONVERT(To, From, sat##_rtp, value)                                                            \
    CONVERT(To, From, sat##_rtn, value)

#define INTEGER_TO_INTEGER(To, From)                                                               \
    EXACT_ROUNDINGS(To, From, , a)                                                                 \
    EXACT_ROUNDINGS(To, From, _sat, SATURATED(To))

/* trunc() hides a constant from LLVM, which would fold one that is out of range to poison. */
#define FLOAT_ROUNDINGS(To, From, sat, truncated)                                                  \
    CONVERT(To, From, sat, truncated)                                                              \
    CONVERT(To, From, sat##_rte, rint(a))                                                          \
    CONVERT(To, From, sat##_rtz, truncated)                                                        \
    CONVERT(To, From, sat##_rtp, ceil(a))                                                          \
    CONVERT(To, From, sat##_rtn, floor(a))

#define FLOAT_TO_INTEGER(To, From)                                                                 \
    FLOAT_ROUNDINGS(To, From, , a)                                                                 \
    FLOAT_ROUNDINGS(To, From, _sat, trunc(a))

/* These round to nearest, and take one step back if that went the wrong way. */
#define STEP(To, condition, toward) pick(condition, nextafter((To)a, (To)toward), (To)a)
#define INEXACT_TO_FLOAT(To, From, went_up, went_down)                                             \
    CONVERT(To, From, , a)                                                                         \
    CONVERT(To, From, _rte, a)                                                                     \
    CONVERT(To, From, _rtz, STEP(To, ((a > 0) & (went_up)) | ((a < 0) & (went_down)), 0))          \
    CONVERT(To, From, _rtp, STEP(To, went_down, INFINITY))                                         \
    CONVERT(To, From, _rtn, STEP(To, went_up, -INFINITY))

#define AND_BACK(To, From) (From) trunc((To)a)
#define WIDE_INTEGER_TO_FLOAT(To, From)                                                            \
    INEXACT_TO_FLOAT(To, From, (AND_BACK(To, From) > a) | ((To)a == (To)LARGEST(From)),            \
                     AND_BACK(To, From) < a)
#define EXACT_TO_FLOAT(To, From) EXACT_ROUNDINGS(To, From, , a)

/* clang-format off */
#define FROM_8_AND_16(X, To) X(To, char) X(To, uchar) X(To, short) X(To, ushort)
#define FROM_32(X, To) X(To, int) X(To, uint)
#define FROM_64(X, To) X(To, long) X(To, ulong)

#define TO_INTEGER(T, U, S) \
    FROM_8_AND_16(INTEGER_TO_INTEGER, T) FROM_32(INTEGER_TO_INTEGER, T) \
    FROM_64(INTEGER_TO_INTEGER, T) FLOAT_TO_INTEGER(T, float) FLOAT_TO_INTEGER(T, double)
INTEGER_TYPES(TO_INTEGER)

FROM_8_AND_16(EXACT_TO_FLOAT, float)
FROM_32(WIDE_INTEGER_TO_FLOAT, float)
FROM_64(WIDE_INTEGER_TO_FLOAT, float)
EXACT_TO_FLOAT(float, float)
INEXACT_TO_FLOAT(float, double, (float)a > a, (float)a < a)

FROM_8_AND_16(EXACT_TO_FLOAT, double)
FROM_32(EXACT_TO_FLOAT, double)
FROM_64(WIDE_INTEGER_TO_FLOAT, double)
EXACT_TO_FLOAT(double, float)
EXACT_TO_FLOAT(double, double)
/* clang-format on */
