/* The part of namespace std that kernels use; <cmath>, <algorithm>, <limits> and the like all lead
 * here. A file that names anything else in std is compiled again with the real library. */
#pragma once

#include <float.h>
#include <stdio.h>

/* clang-format off */
namespace std {

using ::size_t, ::ptrdiff_t, ::intptr_t, ::uintptr_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t,
    ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t;
using ::printf, ::fprintf, ::puts, ::memcpy, ::memset, ::malloc, ::free, ::exit, ::rand, ::srand,
    ::atoi, ::time;
using ::abs, ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atan2, ::atanh, ::cbrt, ::ceil, ::copysign,
    ::cos, ::cosh, ::erf, ::erfc, ::exp, ::exp2, ::expm1, ::fabs, ::fdim, ::floor, ::fma, ::fmax,
    ::fmin, ::fmod, ::frexp, ::hypot, ::ilogb, ::isfinite, ::isinf, ::isnan, ::ldexp, ::lgamma,
    ::llrint, ::llround, ::log, ::log10, ::log1p, ::log2, ::logb, ::lrint, ::lround, ::modf,
    ::nearbyint, ::nextafter, ::pow, ::remainder, ::rint, ::round, ::scalbn, ::signbit, ::sin,
    ::sinh, ::sqrt, ::tan, ::tanh, ::tgamma, ::trunc;
using ::ceilf, ::cosf, ::expf, ::fabsf, ::floorf, ::fmaf, ::fmaxf, ::fminf, ::logf, ::powf, ::sinf,
    ::sqrtf;

#define KB_CONSTANT_FUNCTION KB_ANYWHERE constexpr

template <class _Value> KB_CONSTANT_FUNCTION _Value min(_Value a, _Value b) { return b < a ? b : a; }
template <class _Value> KB_CONSTANT_FUNCTION _Value max(_Value a, _Value b) { return a < b ? b : a; }
template <class _Value> KB_CONSTANT_FUNCTION _Value clamp(_Value a, _Value low, _Value high) {
    return std::min(std::max(a, low), high);
}
template <class _Value> KB_ANYWHERE void swap(_Value &a, _Value &b) {
    _Value first = a;
    a = b;
    b = first;
}

template <class _Value, _Value _Constant> struct integral_constant {
    static constexpr _Value value = _Constant;
    KB_CONSTANT_FUNCTION operator _Value() const { return _Constant; }
};
template <bool _Truth> using bool_constant = integral_constant<bool, _Truth>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class _First, class _Second> struct is_same : bool_constant<__is_same(_First, _Second)> {};
template <class _First, class _Second> constexpr bool is_same_v = __is_same(_First, _Second);

#define KB_TRAIT(name) \
    template <class _Value> struct name : bool_constant<__##name(_Value)> {}; \
    template <class _Value> constexpr bool name##_v = name<_Value>::value;
KB_TRAIT(is_integral) KB_TRAIT(is_floating_point) KB_TRAIT(is_arithmetic)
KB_TRAIT(is_signed) KB_TRAIT(is_unsigned) KB_TRAIT(is_pointer)

template <bool, class _Value = void> struct enable_if {};
template <class _Value> struct enable_if<true, _Value> { using type = _Value; };
template <bool _Truth, class _Value = void> using enable_if_t = typename enable_if<_Truth, _Value>::type;

template <bool, class _First, class _Second> struct conditional { using type = _Second; };
template <class _First, class _Second> struct conditional<true, _First, _Second> { using type = _First; };
template <bool _Truth, class _First, class _Second>
using conditional_t = typename conditional<_Truth, _First, _Second>::type;

#define KB_LIMIT(Type, name, value) static KB_CONSTANT_FUNCTION Type name() { return value; }

template <class _Integer> struct numeric_limits {
    static constexpr bool is_integer = true, has_infinity = false, is_signed = _Integer(-1) < 0;
    static constexpr int digits = 8 * sizeof(_Integer) - is_signed;
    KB_LIMIT(_Integer, max, ~0ull >> (64 - digits))
    KB_LIMIT(_Integer, min, ~max())
    KB_LIMIT(_Integer, lowest, min())
    KB_LIMIT(_Integer, epsilon, 0)
    KB_LIMIT(_Integer, infinity, 0)
};

#define KB_REAL_LIMITS(Real, PREFIX) \
    template <> struct numeric_limits<Real> { \
        static constexpr bool is_integer = false, has_infinity = true, is_signed = true; \
        static constexpr int digits = PREFIX##_MANT_DIG; \
        KB_LIMIT(Real, max, PREFIX##_MAX) KB_LIMIT(Real, min, PREFIX##_MIN) \
        KB_LIMIT(Real, lowest, -PREFIX##_MAX) KB_LIMIT(Real, epsilon, PREFIX##_EPSILON) \
        KB_LIMIT(Real, denorm_min, __##PREFIX##_DENORM_MIN__) \
        KB_LIMIT(Real, infinity, INFINITY) KB_LIMIT(Real, quiet_NaN, NAN) \
    };
KB_REAL_LIMITS(float, FLT)
KB_REAL_LIMITS(double, DBL)

}
/* clang-format on */
