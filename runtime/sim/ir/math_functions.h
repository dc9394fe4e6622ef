/* The functions behind __kb_math32 and __kb_math64, as X(NAME, value). The value is a C
 * expression in the doubles a and b; a float's result is rounded from it. The FAST_ ones stand for
 * a GPU's approximate instructions: they cost less. They and RSQRT keep b significant bits, or all
 * if b is 0. */
#ifndef KB_SIM_IR_MATH_FUNCTIONS_H
#define KB_SIM_IR_MATH_FUNCTIONS_H

#include "rounding.h"

#if !defined(__OPENCL_C_VERSION__) && !defined(__CUDA__)
#include "math_values.h"
#endif

#define KB_MATH_FUNCTIONS(X)                                                                       \
    X(SQRT, sqrt(a))                                                                               \
    X(FLOOR, floor(a))                                                                             \
    X(CEIL, ceil(a))                                                                               \
    X(TRUNC, trunc(a))                                                                             \
    X(RINT, rint(a))                                                                               \
    X(ROUND, round(a))                                                                             \
    X(FMOD, fmod(a, b))                                                                            \
    X(COPYSIGN, copysign(a, b))                                                                    \
    X(EXP, exp(a))                                                                                 \
    X(EXP2, exp2(a))                                                                               \
    X(LOG, log(a))                                                                                 \
    X(LOG2, log2(a))                                                                               \
    X(LOG10, log10(a))                                                                             \
    X(POW, pow(a, b))                                                                              \
    X(SIN, sin(a))                                                                                 \
    X(COS, cos(a))                                                                                 \
    X(TAN, tan(a))                                                                                 \
    X(ASIN, asin(a))                                                                               \
    X(ACOS, acos(a))                                                                               \
    X(ATAN, atan(a))                                                                               \
    X(ATAN2, atan2(a, b))                                                                          \
    X(SINH, sinh(a))                                                                               \
    X(COSH, cosh(a))                                                                               \
    X(TANH, tanh(a))                                                                               \
    X(ASINH, asinh(a))                                                                             \
    X(ACOSH, acosh(a))                                                                             \
    X(ATANH, atanh(a))                                                                             \
    X(SINPI, sim_sinpi(a))                                                                         \
    X(COSPI, sim_cospi(a))                                                                         \
    X(EXP10, pow(10, a))                                                                           \
    X(EXPM1, expm1(a))                                                                             \
    X(LOG1P, log1p(a))                                                                             \
    X(LOGB, logb(a))                                                                               \
    X(RSQRT, sim_keep_bits(1 / sqrt(a), b))                                                        \
    X(CBRT, cbrt(a))                                                                               \
    X(ROOTN, sim_rootn(a, b))                                                                      \
    X(HYPOT, hypot(a, b))                                                                          \
    X(ERF, erf(a))                                                                                 \
    X(ERFC, erfc(a))                                                                               \
    X(ERFINV, sim_erfinv(a))                                                                       \
    X(ERFCINV, sim_erfcinv(a))                                                                     \
    X(TGAMMA, tgamma(a))                                                                           \
    X(LGAMMA, sim_lgamma(a))                                                                       \
    X(REMAINDER, remainder(a, b))                                                                  \
    X(QUOTIENT_BITS, sim_quotient_bits(a, b))                                                      \
    X(LDEXP, ldexp(a, (int)fmax(-1e4, fmin(b, 1e4))))                                              \
    X(NEXTAFTER32, nextafterf((float)a, (float)b))                                                 \
    X(NEXTAFTER64, nextafter(a, b))                                                                \
    X(TO_HALF, sim_to_half(a, b))                                                                  \
    X(FROM_HALF, sim_from_half(a))                                                                 \
    X(TO_BFLOAT16, sim_to_bfloat16(a, b))                                                          \
    X(ODD_SUM, sim_odd_sum(a, b))                                                                  \
    X(FAST_RECIPROCAL, sim_keep_bits(1 / a, b))                                                    \
    X(FAST_SQRT, sim_keep_bits(sqrt(a), b))                                                        \
    X(FAST_EXP2, sim_keep_bits(exp2(a), b))                                                        \
    X(FAST_LOG2, sim_keep_bits(log2(a), b))                                                        \
    X(FAST_SIN, sim_keep_bits(sin(sim_rough_angle(a, b)), b))                                      \
    X(FAST_COS, sim_keep_bits(cos(sim_rough_angle(a, b)), b))

#define KB_MATH_ENUMERATOR(name, value) KB_MATH_##name,
enum { KB_MATH_FUNCTIONS(KB_MATH_ENUMERATOR) KB_MATH_COUNT };
#undef KB_MATH_ENUMERATOR

#endif
