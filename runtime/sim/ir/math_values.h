/* The values in math_functions.h that libm lacks. They accept any operands, since a warp's idle
 * lanes hold garbage. */
#ifndef KB_SIM_IR_MATH_VALUES_H
#define KB_SIM_IR_MATH_VALUES_H

#include <math.h>
#include <stdbool.h>

#include "rounding.h"

static inline double sim_keep_bits(double x, double bits)
{
    if (!(bits >= 1 && bits <= 52) || !isfinite(x))
        return x;
    int exponent = 0;
    double fraction = frexp(x, &exponent);
    return ldexp(rint(ldexp(fraction, (int)bits)), exponent - (int)bits);
}

/* A GPU's quick sine takes its angle as a float's worth of turns, so a large one loses digits. The
 * half_ functions, which give `bits`, may not. */
static inline double sim_rough_angle(double x, double bits)
{
    return bits == 0 ? 2 * M_PI * ((float)x * (float)(0.5 / M_PI)) : x;
}

/* Reducing before the multiplication keeps whole and half turns exact. */
static inline double sim_sinpi(double x)
{
    double turn = remainder(x, 2);
    if (fabs(turn) > 0.5)
        turn = copysign(1, turn) - turn;
    return turn == 0 ? copysign(0, x) : sin(M_PI * turn);
}

static inline double sim_cospi(double x)
{
    return sin(M_PI * (0.5 - fabs(remainder(x, 2))));
}

static inline double sim_rootn(double x, double n)
{
    bool is_odd = fmod(n, 2) != 0;
    if (n == 0 || (x < 0 && !is_odd))
        return NAN;
    double root = pow(fabs(x), 1 / n);
    return is_odd ? copysign(root, x) : root;
}

/* lgamma() writes a global. */
static inline double sim_lgamma(double x)
{
    int sign = 0;
    return lgamma_r(x, &sign);
}

static inline double sim_quotient_bits(double x, double y)
{
    /* OpenCL promises seven bits, and remquo() only three. */
    double rest = fmod(fabs(x), 128 * fabs(y));
    double bits = fmod(rint((rest - remainder(rest, y)) / fabs(y)), 128);
    return (x < 0) == (y < 0) ? bits : -bits;
}

enum { SIM_NEWTON_STEPS = 8 };

/* Newton's method on log(erfc(x)), which is nearly a parabola. */
static inline double sim_erfcinv(double y)
{
    double tail = y > 1 ? 2 - y : y;
    double x = sqrt(-log(tail));
    for (int step = 0; step < SIM_NEWTON_STEPS && erfc(x) > 0; step++)
        x += log(erfc(x) / tail) * erfc(x) / (M_2_SQRTPI * exp(-x * x));
    return y > 1 ? -x : x;
}

static inline double sim_erfinv(double y)
{
    if (fabs(y) > 0.5)
        return copysign(sim_erfcinv(1 - fabs(y)), y);
    double x = y;
    for (int step = 0; step < SIM_NEWTON_STEPS; step++)
        x -= (erf(x) - y) / (M_2_SQRTPI * exp(-x * x));
    return x;
}

enum { SIM_HALF_SIGN = 0x8000, SIM_HALF_INFINITY = 0x7c00, SIM_HALF_NAN = 0x7fff };

/* The bits of x as a 16-bit float with that many of fraction, as a number. */
static inline double sim_to_16_bits(double x, double rounding, int fraction_bits)
{
    int infinity = SIM_HALF_SIGN - (1 << fraction_bits), least = 2 - (1 << (14 - fraction_bits));
    if (isnan(x))
        return SIM_HALF_NAN;
    double sign = signbit(x) ? SIM_HALF_SIGN : 0;
    if (isinf(x))
        return sign + infinity;
    bool nearest = rounding == KB_ROUND_NEAREST;
    bool outward = rounding == (signbit(x) ? KB_ROUND_DOWN : KB_ROUND_UP);
    int exponent = (int)fmax(logb(x), least);
    double steps = ldexp(fabs(x), fraction_bits - exponent);
    steps = nearest ? rint(steps) : (outward ? ceil(steps) : floor(steps));
    double limit = nearest || outward ? infinity : infinity - 1;
    return sign + fmin(((exponent - least) << fraction_bits) + steps, limit);
}

static inline double sim_to_half(double x, double rounding)
{
    return sim_to_16_bits(x, rounding, 10);
}

static inline double sim_to_bfloat16(double x, double rounding)
{
    return sim_to_16_bits(x, rounding, 7);
}

/* a + b, with its last bit set if it is inexact. It then rounds to fewer bits as the exact sum
 * would. */
static inline double sim_odd_sum(double a, double b)
{
    double sum = a + b, of_b = sum - a, error = (a - (sum - of_b)) + (b - of_b);
    int exponent = 0;
    bool is_even = fmod(ldexp(frexp(sum, &exponent), 53), 2) == 0;
    return is_even && error != 0 ? nextafter(sum, copysign(INFINITY, error)) : sum;
}

static inline double sim_from_half(double number)
{
    int bits = (int)fmax(0, fmin(number, 0xffff));
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size = exponent == 0 ? ldexp(fraction, -24) : ldexp(fraction + 1024, exponent - 25);
    if (exponent == 31)
        size = fraction == 0 ? INFINITY : NAN;
    return bits & SIM_HALF_SIGN ? -size : size;
}

#endif
