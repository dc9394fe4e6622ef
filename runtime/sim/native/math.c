/* The commonest functions of floats, a warp at a time, with the interpreter's results to the bit.
 *
 * The interpreter rounds the C library's double to a float. Here polynomials come within 2^-40 of
 * that double, which is nearly always enough to know how it rounds (Ziv's test). Lanes where it is
 * not, and those with an unusual operand, go to the C library. */
#include <math.h>
#include <string.h>

#include "sim/ir/math_functions.h"
#include "sim/native/runtime.h"

#define DOUBT 0x1p-37
#define ROUNDER 0x1.8p52 /* adding it rounds to a whole number, and leaves that in the low bits */
#define SIGN_BIT ((uint64_t)1 << 63)

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

SIM_INLINE uint64_t bits_of(double x)
{
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

SIM_INLINE double from_bits(uint64_t bits)
{
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Gives up on a lane, without a branch: the NaN that it makes fails the test. */
SIM_INLINE double only_if(bool is_sound, double x)
{
    return from_bits(bits_of(x) | (is_sound ? 0 : UINT64_MAX));
}

SIM_INLINE double power_of_2(uint64_t exponent)
{
    return from_bits((exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

/* The sum of coefficients[i] * x^i. */
SIM_INLINE double polynomial(double x, const double *coefficients, size_t count)
{
    double sum = coefficients[count - 1];
#pragma GCC unroll 16
    for (size_t i = 2; i <= count; i++)
        sum = sum * x + coefficients[count - i];
    return sum;
}

/* e^x, less `one`, which is 0 or 1. */
SIM_INLINE double exponential(double x, double one)
{
    static const double series[] = {1,           1. / 2,       1. / 6,       1. / 24,
                                    1. / 120,    1. / 720,     1. / 5040,    1. / 40320,
                                    1. / 362880, 1. / 3628800, 1. / 39916800};
    double rounded = x * M_LOG2E + ROUNDER, rest = x - (rounded - ROUNDER) * M_LN2;
    double scale = power_of_2(bits_of(rounded));
    double result = scale * rest * polynomial(rest, series, KB_COUNT(series)) + (scale - one);
    return from_bits(bits_of(only_if(x < 150, result)) & (x < -150 && one == 0 ? 0 : UINT64_MAX));
}

/* Of a fraction between the roots of 1/2 and 2, by the series of 2 atanh((x - 1) / (x + 1)). */
SIM_INLINE double logarithm(double x)
{
    static const double series[] = {2,       2. / 3,  2. / 5,  2. / 7, 2. / 9,
                                    2. / 11, 2. / 13, 2. / 15, 2. / 17};
    uint64_t exponent = (bits_of(x) + (bits_of(1) - bits_of(M_SQRT1_2))) >> FRACTION_BITS;
    double fraction = from_bits(bits_of(x) - ((exponent - EXPONENT_BIAS) << FRACTION_BITS));
    double doublings = from_bits(bits_of(ROUNDER) + exponent) - (ROUNDER + EXPONENT_BIAS);
    double s = (fraction - 1) / (fraction + 1);
    return only_if((x > 0) & (x < INFINITY),
                   doublings * M_LN2 + s * polynomial(s * s, series, KB_COUNT(series)));
}

/* The sine of x and so many quarter turns. The first part of pi / 2 multiplies exactly. */
SIM_INLINE double sine(double x, uint64_t quarters)
{
    static const double sines[] = {1,           -1. / 6,        1. / 120,       -1. / 5040,
                                   1. / 362880, -1. / 39916800, 1. / 6227020800};
    static const double cosines[] = {1,          -1. / 2,       1. / 24,        -1. / 720,
                                     1. / 40320, -1. / 3628800, 1. / 479001600, -1. / 87178291200};
    double rounded = x * M_2_PI + ROUNDER, turns = rounded - ROUNDER;
    double rest = x - turns * 0x1.921fb544p0 - turns * 0x1.0b4611a626331p-34;
    uint64_t quarter = bits_of(rounded) + quarters, is_odd = 0 - (quarter & 1);
    uint64_t even = bits_of(rest * polynomial(rest * rest, sines, KB_COUNT(sines)));
    uint64_t odd = bits_of(polynomial(rest * rest, cosines, KB_COUNT(cosines)));
    return only_if((fabs(x) < 0x1p16) & (fabs(rest) >= fabs(turns) * 0x1p-44),
                   from_bits(((odd & is_odd) | (even & ~is_odd)) ^ (quarter << 62 & SIGN_BIT)));
}

SIM_INLINE double hyperbolic_tangent(double x)
{
    double less_one = exponential(2 * fabs(x), 1);
    return copysign(less_one / (less_one + 2), x);
}

SIM_INLINE double to_nearest_half(double x, double rounding)
{
    int64_t exponent = (int64_t)(bits_of(fabs(x)) >> FRACTION_BITS) - EXPONENT_BIAS;
    uint64_t kept = (uint64_t)KB_MAX(exponent, -14);
    uint64_t steps = bits_of(fabs(x) * power_of_2(10 - kept) + ROUNDER);
    uint64_t sign = bits_of(x) >> 48 & SIM_HALF_SIGN;
    return only_if((rounding == KB_ROUND_NEAREST) & (exponent < 16),
                   from_bits(steps + (kept + 14) * 1024 + sign) - ROUNDER);
}

SIM_INLINE double from_half(double number)
{
    uint64_t bits = bits_of(number + ROUNDER) & 0xffff, exponent = bits >> 10 & 31;
    uint64_t is_normal = (exponent + 31) >> 5, steps = (bits & 1023) | is_normal << 10;
    double size =
        (from_bits(bits_of(ROUNDER) + steps) - ROUNDER) * power_of_2(exponent - is_normal - 24);
    bool is_bits = from_bits(bits_of(ROUNDER) + bits) - ROUNDER == number;
    return only_if(is_bits & (exponent < 31), from_bits(bits_of(size) | (bits << 48 & SIGN_BIT)));
}

#define FOR_LANES(value)                                                                           \
    for (unsigned l = 0; l < SIM_LANES; l++) {                                                     \
        double a = x[l];                                                                           \
        out[l] = (value);                                                                          \
    }                                                                                              \
    return true

SIM_INLINE bool estimate(int64_t function, const float *x, const float *y, double *restrict out)
{
    switch (function) {
    case KB_MATH_EXP:
        FOR_LANES(exponential(a, 0));
    case KB_MATH_EXP2:
        FOR_LANES(exponential(a * M_LN2, 0));
    case KB_MATH_LOG:
        FOR_LANES(logarithm(a));
    case KB_MATH_LOG2:
        FOR_LANES(logarithm(a) * M_LOG2E);
    case KB_MATH_POW:
        FOR_LANES(exponential(logarithm(a) * y[l], 0));
    case KB_MATH_SIN:
        FOR_LANES(sine(a, 0));
    case KB_MATH_COS:
        FOR_LANES(sine(a, 1));
    case KB_MATH_FAST_EXP2:
        FOR_LANES(only_if(y[l] == 0, exponential(a * M_LN2, 0)));
    case KB_MATH_FAST_LOG2:
        FOR_LANES(only_if(y[l] == 0, logarithm(a) * M_LOG2E));
    case KB_MATH_FAST_SIN:
        FOR_LANES(only_if(y[l] == 0, sine(sim_rough_angle(a, 0), 0)));
    case KB_MATH_FAST_COS:
        FOR_LANES(only_if(y[l] == 0, sine(sim_rough_angle(a, 0), 1)));
    case KB_MATH_TANH:
        FOR_LANES(hyperbolic_tangent(a));
    case KB_MATH_TO_HALF:
        FOR_LANES(to_nearest_half(a, y[l]));
    case KB_MATH_FROM_HALF:
        FOR_LANES(from_half(a));
    default:
        return false;
    }
}

SIM_ALSO_FOR("avx2")
bool native_math(int64_t function, const float *x, const float *y, uint32_t mask, float *out)
{
    double estimates[SIM_LANES];
    float low[SIM_LANES], high[SIM_LANES];
    if (!estimate(function, x, y, estimates))
        return false;
    int is_in_doubt = 0;
    for (unsigned l = 0; l < SIM_LANES; l++) {
        low[l] = (float)(estimates[l] * (1 - DOUBT));
        high[l] = (float)(estimates[l] * (1 + DOUBT));
        is_in_doubt |= low[l] != high[l];
    }
    if (mask == UINT32_MAX && !is_in_doubt)
        memcpy(out, low, sizeof low);
    else
        SIM_EACH_LANE (l, mask)
            out[l] = low[l] == high[l] ? low[l] : (float)kb_sim_math(function, x[l], y[l]);
    return true;
}
