// Math functions and intrinsics. `one` keeps the compiler from working them out.
#include "expect.h"

#include <cmath>
#include <float.h>
#include <math_constants.h>

template <class Real> __device__ void functions(long *out, Real one)
{
    Real half = one / 2, two = one * 2;
    NEAR(sin(one), 0.84147098), NEAR(cos(one), 0.54030231), NEAR(tan(one), 1.55740772);
    NEAR(asin(half), M_PI / 6), NEAR(acos(half), M_PI / 3), NEAR(atan2(one, -one), 3 * M_PI_4);
    NEAR(sinh(one), 1.17520119), NEAR(acosh(cosh(two)), 2), NEAR(atanh(tanh(half)), 0.5);
    NEAR(exp(one), M_E), NEAR(exp2(half), M_SQRT2), NEAR(exp10(two), 100), NEAR(log(two), M_LN2);
    NEAR(expm1(one / 1e9f), 1e-9), NEAR(log1p(one / 1e9f), 1e-9), NEAR(log10(two), 0.30103);
    NEAR(pow(two, 10), 1024), NEAR(rsqrt(two), M_SQRT1_2), NEAR(rcbrt(-8 * one), -0.5);
    NEAR(hypot(3 * one, 4 * one), 5), NEAR(tgamma(5 * one), 24), NEAR(lgamma(3 * one), M_LN2);
    NEAR(erf(half), 0.52049988), NEAR(erfinv(half), 0.47693628), NEAR(erfinv(-one * 0.75f), -0.81341985);
    NEAR(erfcinv(erfc(4 * two)), 8), NEAR(normcdf(one), 0.84134475), NEAR(normcdfinv(one / 40), -1.95996398);
    EXPECT(sinpi(one) == 0 && cospi(half) == 0 && sinpi(-half) == -1 && erfinv(one) == INFINITY);
    EXPECT(floor(-half) == -1 && ceil(half) == 1 && rint(two + half) == 2 && lround(two + half) == 3);
    EXPECT(fmod(7 * one, two) == 1 && remainder(7 * one, two) == -1 && copysign(two, -one) == -2);
    EXPECT(fmin(one, (Real)NAN) == 1 && fdim(one, two) == 0 && fdim(two, half) == 1.5f && abs(-half) == half);
    EXPECT(isnan(sqrt(-one)) && isinf(one / 0) && !isfinite(one / 0) && signbit(0 * -one));
    EXPECT(nextafter(one, two) - 1 == (sizeof one == 4 ? FLT_EPSILON : DBL_EPSILON));
    EXPECT(ldexp(one, 5) == 32 && ilogb(40 * one) == 5 && fma(two, two, one) == 5);

    int exponent;
    Real whole, sine, cosine;
    EXPECT(frexp(12 * one, &exponent) == 0.75f && exponent == 4);
    EXPECT(modf(-two - half, &whole) == -half && whole == -2);
    sincos(one, &sine, &cosine);
    EXPECT(sine == sin(one) && cosine == cos(one));
    static_assert(sizeof(std::sqrt(one)) == sizeof one && sizeof(fmax(one, 1.0)) == 8);
}

__device__ void float_intrinsics(long *out, float one)
{
    NEAR(__expf(one), M_E), NEAR(__logf(2 * one), M_LN2), NEAR(__powf(2 * one, 3), 8);
    NEAR(__exp10f(one), 10), NEAR(__log10f(100 * one), 2), NEAR(__tanf(one), 1.55740772);
    NEAR(__fdividef(one, 3), 1 / 3.0), NEAR(sqrtf(2 * one), M_SQRT2), NEAR(CUDART_PI_F, M_PI);
    EXPECT(__saturatef(2 * one) == 1 && __saturatef(NAN * one) == 0 && __frcp_rn(4 * one) == 0.25f);
    float near_one = one + 0x1p-13f;
    EXPECT(__fmaf_rn(near_one, near_one, -1) == 0x1p-12f + 0x1p-26f);
    EXPECT(__fadd_rn(__fmul_rn(near_one, near_one), -1) == 0x1p-12f);
    EXPECT(__float2int_rn(2.5f * one) == 2 && __float2int_rd(-0.5f * one) == -1);
    EXPECT(__float2int_rz(1e20f) == INT_MAX && __float2uint_ru(-3 * one) == 0);
    EXPECT(__float_as_uint(one) == 0x3f800000 && __double2hiint(one) == 0x3ff00000);
    EXPECT(__hiloint2double(0x40000000, 0) == 2 && __longlong_as_double(__double_as_longlong(one)) == 1);
}

__device__ void integer_intrinsics(long *out, int one)
{
    int zero = one - 1;
    EXPECT(min(-one, 1) == -1 && min(-one, 1u) == 1 && max(one * 1LL << 40, 5LL) == 1LL << 40);
    EXPECT(max(1.5f, 2.5 * one) == 2.5 && abs(-one) == 1 && llabs(-one) == 1 && sqrt(4 * one) == 2);
    EXPECT(__popc(-one) == 32 && __popcll(-one) == 64 && __clz(zero) == 32 && __clzll(one) == 63);
    EXPECT(__ffs(zero) == 0 && __ffs(40 * one) == 4 && __ffs(INT_MIN * one) == 32);
    EXPECT(__ffsll(one * 1LL << 40) == 41 && __brev(6 * one) == 0x60000000 && __brevll(one) == 1ull << 63);
    EXPECT(__mul24(0x1ffffff * one, 5) == -5 && __umul24(0x1000002 * one, 3) == 6);
    EXPECT(__mulhi(-one, 5) == -1 && __umulhi(-one, 5) == 4);
    EXPECT(__umul64hi(-one, -one) == -2ull && __mul64hi(-3 * one, 1LL << 62) == -1);
    EXPECT(__hadd(INT_MAX, INT_MAX - one) == INT_MAX - 1 && __urhadd(-one, -2) == ~0u);
    EXPECT(__sad(-3 * one, 4, 1) == 8 && __usad(3 * one, 10, 1) == 8);
    EXPECT(__byte_perm(0x33221100 * one, 0x77665544, 0x0527) == 0x00552277);
    EXPECT(__funnelshift_l(0x80000000, one, 33) == 3 && __funnelshift_rc(0, 7 * one, 40) == 7);
    EXPECT(__dp4a(0x01ff0203 * one, 0x01020304, 100) == 117 && __dp4a(0xffu * one, 2u, 0u) == 510);
}

__device__ void directed_rounding(long *out, int one)
{
    const float tiny = 1e-30f * one, step = 0x1p-23f;
    EXPECT(__fadd_ru(1, tiny) == 1 + step && __fadd_rd(1, tiny) == 1 && __fadd_rz(-1, -tiny) == -1);
    EXPECT(__fsub_rd(1, tiny) == 1 - step / 2 && __fsub_ru(1, tiny) == 1 && signbit(__fsub_rd(one, 1)));
    EXPECT(__fmul_ru(1 + step, one + step) == 1 + 3 * step && __fmul_rz(1e30f, 1e30f * one) == 0x1.fffffep127f);
    EXPECT(__fdiv_rd(one, 3) == 0x1.555554p-2f && __frcp_ru(3 * one) == 0x1.555556p-2f);
    EXPECT(__fsqrt_rz(2 * one) == 0x1.6a09e6p0f && __fsqrt_ru(2 * one) == 0x1.6a09e8p0f);
    EXPECT(__fmaf_ru(tiny, tiny, 1) == 1 + step && __fma_rd(tiny, -tiny, 1) == 1 - 0x1p-53);
    EXPECT(__dadd_ru(1, tiny) == 1 + 0x1p-52 && __ddiv_ru(one, 3) - __drcp_rd(3 * one) == 0x1p-54);
    EXPECT(__dsqrt_ru(2 * one) - __dsqrt_rd(2 * one) == 0x1p-52 && __dmul_ru(1e-300 * one, 1e-300) == 0x1p-1074);
    EXPECT(__double2float_rd(0.1 * one) < 0.1 && __double2float_ru(0.1 * one) == 0.1f);
    EXPECT(__int2float_ru(0x1000000 + one) == 0x1000002 && __uint2float_rz(-one) == 0xffffff00u);
    EXPECT(__ll2double_rd(-(1LL << 53) - one) == -0x1p53 - 2 && __ull2float_ru((1ull << 63) + one) == 0x1.000002p63f);
    EXPECT(1 + tiny == 1 && 1 - tiny == 1);
}

PROBE
{
    directed_rounding(out, blockDim.y);
    functions<float>(out, blockDim.y);
    functions<double>(out, blockDim.y);
    float_intrinsics(out, blockDim.y);
    integer_intrinsics(out, blockDim.y);
    FINISH;
}
