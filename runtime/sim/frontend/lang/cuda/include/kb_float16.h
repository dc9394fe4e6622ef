/* What half and bfloat16 have in common, which is nearly all. cuda_fp16.h and cuda_bf16.h each
 * include this, having defined:
 *
 *   KB_ONE, KB_TWO           the type, and the pair of them
 *   KB_NAMED(before, after)  a name with the type's in its middle
 *   KB_ONE_RAW, KB_TWO_RAW   the structs of their bits
 *   KB_OTHER                 the other 16-bit type
 *   KB_NARROW, KB_WIDEN      the conversions to its bits and back
 *   KB_FUSED(a, b, c)        a * b + c of floats, in a form that then rounds to the type rightly
 *   KB_ADDITION              its KB_ATOMIC_ operation
 *   KB_HAS_OPERATORS, KB_PAIR_HAS_OPERATORS
 *
 * Each operation widens to float and rounds its result back. A float has over twice their digits,
 * so rounding twice does no harm. */
#pragma clang system_header

/* clang-format off */
struct KB_ONE_RAW { unsigned short x; };
struct __align__(4) KB_TWO_RAW { unsigned short x, y; };
struct KB_OTHER;

struct KB_ONE {
    unsigned short bits;
    KB_ONE() = default;
    template <class _Value, class = kb_if_number<_Value>>
    KB_ANYWHERE KB_ONE(_Value a) : bits(kb_math(KB_NARROW, kb_as_real(+a))) {}
    template <class _Value, class = kb_if<__is_same(_Value, KB_OTHER)>>
    explicit KB_ANYWHERE KB_ONE(const _Value &a) : KB_ONE((float)a) {}
    KB_ANYWHERE constexpr KB_ONE(KB_ONE_RAW raw) : bits(raw.x) {}
    KB_ANYWHERE operator float() const { return KB_WIDEN(bits); }
    KB_ANYWHERE operator KB_ONE_RAW() const { return {bits}; }
    template <class _Value, class = kb_if<kb_is_integer<_Value> && !__is_same(_Value, bool)>>
    explicit KB_ANYWHERE operator _Value() const { return kb_saturate<_Value>(KB_WIDEN(bits)); }

    /* Templates, so that the type stays trivial, and these are chosen only for a volatile one. */
    template <int = 0> KB_ANYWHERE void operator=(KB_ONE a) volatile { bits = a.bits; }
    template <int = 0> KB_ANYWHERE KB_ONE(const volatile KB_ONE &a) : bits(a.bits) {}
    template <int = 0> KB_ANYWHERE operator KB_ONE_RAW() const volatile { return {bits}; }
};

struct __align__(4) KB_TWO {
    KB_ONE x, y;
    KB_TWO() = default;
    KB_ANYWHERE constexpr KB_TWO(const KB_ONE &x, const KB_ONE &y) : x(x), y(y) {}
    KB_ANYWHERE KB_TWO(KB_TWO_RAW raw) : x(KB_ONE_RAW{raw.x}), y(KB_ONE_RAW{raw.y}) {}
    KB_ANYWHERE operator KB_TWO_RAW() const { return {x.bits, y.bits}; }
};

/* ---- Conversions ---- */

#define KB_FROM_BITS(value) KB_BITS(KB_ONE, (unsigned short)(value))
KB_ANYWHERE KB_ONE KB_NAMED(__ushort_as_, )(unsigned short a) { return KB_FROM_BITS(a); }
KB_ANYWHERE KB_ONE KB_NAMED(__short_as_, )(short a) { return KB_FROM_BITS(a); }
KB_ANYWHERE unsigned short KB_NAMED(__, _as_ushort)(KB_ONE a) { return a.bits; }
KB_ANYWHERE short KB_NAMED(__, _as_short)(KB_ONE a) { return a.bits; }
KB_ANYWHERE float KB_NAMED(__, 2float)(KB_ONE a) { return a; }
KB_ANYWHERE KB_ONE KB_NAMED(__float2, )(float a) { return a; }
KB_ANYWHERE KB_ONE KB_NAMED(__double2, )(double a) { return a; }
KB_ANYWHERE signed char KB_NAMED(__, 2char_rz)(KB_ONE a) { return (signed char)a; }
KB_ANYWHERE unsigned char KB_NAMED(__, 2uchar_rz)(KB_ONE a) { return (unsigned char)a; }

#define KB_ROUNDED_FROM(Type, name, suffix, rounding) \
    KB_ANYWHERE KB_ONE KB_NAMED(__##name##2, suffix)(Type a) { \
        return KB_FROM_BITS(kb_math(KB_NARROW, kb_as_real(+a), rounding)); \
    }
#define KB_ROUNDED_INTEGER(Type, name, suffix, rounding, whole) \
    KB_ROUNDED_FROM(Type, name, suffix, rounding) \
    KB_ANYWHERE Type KB_NAMED(__, 2##name##suffix)(KB_ONE a) { return kb_saturate<Type>(whole(a)); }
#define KB_ROUNDED(suffix, rounding, whole) \
    KB_ROUNDED_FROM(float, float, suffix, rounding) \
    KB_ROUNDED_INTEGER(short, short, suffix, rounding, whole) \
    KB_ROUNDED_INTEGER(unsigned short, ushort, suffix, rounding, whole) \
    KB_ROUNDED_INTEGER(int, int, suffix, rounding, whole) \
    KB_ROUNDED_INTEGER(unsigned, uint, suffix, rounding, whole) \
    KB_ROUNDED_INTEGER(long long, ll, suffix, rounding, whole) \
    KB_ROUNDED_INTEGER(unsigned long long, ull, suffix, rounding, whole)
KB_ROUNDED(_rn, KB_ROUND_NEAREST, rintf) KB_ROUNDED(_rz, KB_ROUND_TO_ZERO, truncf)
KB_ROUNDED(_ru, KB_ROUND_UP, ceilf) KB_ROUNDED(_rd, KB_ROUND_DOWN, floorf)

KB_ANYWHERE KB_TWO KB_NAMED(make_, 2)(KB_ONE x, KB_ONE y) { return {x, y}; }
KB_ANYWHERE KB_TWO KB_NAMED(__halves2, 2)(KB_ONE x, KB_ONE y) { return {x, y}; }
KB_ANYWHERE KB_TWO KB_NAMED(__floats2, 2_rn)(float x, float y) { return {x, y}; }
KB_ANYWHERE KB_TWO KB_NAMED(__float2, 2_rn)(float a) { return {a, a}; }
KB_ANYWHERE KB_TWO KB_NAMED(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
KB_ANYWHERE float2 KB_NAMED(__, 22float2)(KB_TWO a) { return {a.x, a.y}; }
KB_ANYWHERE KB_TWO KB_NAMED(__low2, 2)(KB_TWO a) { return {a.x, a.x}; }
KB_ANYWHERE KB_TWO KB_NAMED(__high2, 2)(KB_TWO a) { return {a.y, a.y}; }
KB_ANYWHERE KB_TWO KB_NAMED(__lows2, 2)(KB_TWO a, KB_TWO b) { return {a.x, b.x}; }
KB_ANYWHERE KB_TWO KB_NAMED(__highs2, 2)(KB_TWO a, KB_TWO b) { return {a.y, b.y}; }
KB_ANYWHERE KB_ONE KB_NAMED(__low2, )(KB_TWO a) { return a.x; }
KB_ANYWHERE KB_ONE KB_NAMED(__high2, )(KB_TWO a) { return a.y; }
KB_ANYWHERE KB_TWO __lowhigh2highlow(KB_TWO a) { return {a.y, a.x}; }
KB_ANYWHERE float __low2float(KB_TWO a) { return a.x; }
KB_ANYWHERE float __high2float(KB_TWO a) { return a.y; }

/* ---- Comparisons. Those whose names have a u also hold if either operand is NaN ---- */

KB_ANYWHERE bool __hisnan(KB_ONE a) { return (float)a != (float)a; }
KB_ANYWHERE KB_TWO __hisnan2(KB_TWO a) { return {__hisnan(a.x), __hisnan(a.y)}; }
KB_ANYWHERE int __hisinf(KB_ONE a) { return ((float)a == INFINITY) - ((float)a == -INFINITY); }

#define KB_COMPARISON(name, value) \
    KB_ANYWHERE bool __h##name(KB_ONE a, KB_ONE b) { return value; } \
    KB_ANYWHERE KB_TWO __h##name##2(KB_TWO a, KB_TWO b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
    KB_ANYWHERE bool __hb##name##2(KB_TWO a, KB_TWO b) { return __h##name(a.x, b.x) & __h##name(a.y, b.y); } \
    KB_ANYWHERE unsigned __h##name##2_mask(KB_TWO a, KB_TWO b) { \
        return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; \
    }
#define KB_OPPOSITES(name, value, opposite) KB_COMPARISON(name, value) KB_COMPARISON(opposite, !(value))
KB_OPPOSITES(eq, (float)a == (float)b, neu) KB_OPPOSITES(lt, (float)a < (float)b, geu)
KB_OPPOSITES(le, (float)a <= (float)b, gtu) KB_OPPOSITES(gt, (float)a > (float)b, leu)
KB_OPPOSITES(ge, (float)a >= (float)b, ltu) KB_OPPOSITES(ne, __hlt(a, b) | __hgt(a, b), equ)

/* ---- Arithmetic ---- */

#define KB_OF_ONE(name, paired, value) \
    KB_ANYWHERE KB_ONE name(KB_ONE a) { return value; } \
    KB_ANYWHERE KB_TWO paired(KB_TWO a) { return {name(a.x), name(a.y)}; }
#define KB_OF_TWO(name, suffix, value) \
    KB_ANYWHERE KB_ONE name##suffix(KB_ONE a, KB_ONE b) { return value; } \
    KB_ANYWHERE KB_TWO name##2##suffix(KB_TWO a, KB_TWO b) { return {name##suffix(a.x, b.x), name##suffix(a.y, b.y)}; }
#define KB_OF_THREE(suffix, value) \
    KB_ANYWHERE KB_ONE __hfma##suffix(KB_ONE a, KB_ONE b, KB_ONE c) { return value; } \
    KB_ANYWHERE KB_TWO __hfma2##suffix(KB_TWO a, KB_TWO b, KB_TWO c) { \
        return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)}; \
    }

KB_ANYWHERE KB_ONE kb_pick(bool condition, KB_ONE a, KB_ONE b) { return KB_FROM_BITS(kb_pick(condition, a.bits, b.bits)); }
KB_ANYWHERE KB_ONE kb_unit_range(KB_ONE a) { return kb_pick((float)a > 0, KB_ONE(fminf(a, 1)), KB_FROM_BITS(0)); }
KB_ANYWHERE KB_ONE kb_rectified(KB_ONE a) { return kb_pick((float)a <= 0, KB_FROM_BITS(0), a); }

#define KB_ARITHMETIC(name, op) \
    KB_OF_TWO(name, , (float)a op (float)b) KB_OF_TWO(name, _rn, name(a, b)) \
    KB_OF_TWO(name, _sat, kb_unit_range(name(a, b)))
KB_ARITHMETIC(__hadd, +) KB_ARITHMETIC(__hsub, -) KB_ARITHMETIC(__hmul, *)
KB_ANYWHERE KB_ONE __hdiv(KB_ONE a, KB_ONE b) { return (float)a / (float)b; }
KB_ANYWHERE KB_TWO __h2div(KB_TWO a, KB_TWO b) { return {__hdiv(a.x, b.x), __hdiv(a.y, b.y)}; }
KB_OF_ONE(__hneg, __hneg2, KB_FROM_BITS(a.bits ^ 0x8000))
KB_OF_ONE(__habs, __habs2, KB_FROM_BITS(a.bits & 0x7fff))

KB_OF_THREE(, KB_FUSED((float)a, (float)b, (float)c))
KB_OF_THREE(_sat, kb_unit_range(__hfma(a, b, c)))
KB_OF_THREE(_relu, kb_rectified(__hfma(a, b, c)))
KB_ANYWHERE KB_TWO __hcmadd(KB_TWO a, KB_TWO b, KB_TWO c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

/* Zero is greater than minus zero. */
#define KB_EXTREME(name, of_floats, of_signs) \
    KB_OF_TWO(name, , kb_pick(__heq(a, b), KB_FROM_BITS(a.bits of_signs b.bits), KB_ONE(of_floats(a, b)))) \
    KB_OF_TWO(name, _nan, kb_pick(__hisnan(a) | __hisnan(b), KB_FROM_BITS(0x7fff), name(a, b)))
KB_EXTREME(__hmax, fmaxf, &) KB_EXTREME(__hmin, fminf, |)

#define KB_LIKE_FLOAT(name) KB_OF_ONE(h##name, h2##name, name##f(a))
KB_LIKE_FLOAT(ceil) KB_LIKE_FLOAT(cos) KB_LIKE_FLOAT(exp) KB_LIKE_FLOAT(exp2) KB_LIKE_FLOAT(exp10)
KB_LIKE_FLOAT(floor) KB_LIKE_FLOAT(log) KB_LIKE_FLOAT(log2) KB_LIKE_FLOAT(log10) KB_LIKE_FLOAT(rint)
KB_LIKE_FLOAT(rsqrt) KB_LIKE_FLOAT(sin) KB_LIKE_FLOAT(sqrt) KB_LIKE_FLOAT(tanh) KB_LIKE_FLOAT(trunc)
KB_OF_ONE(hrcp, h2rcp, 1 / (float)a)
KB_OF_ONE(htanh_approx, h2tanh_approx, htanh(a))

/* ---- Operators ---- */

#define KB_OPERATOR(Type, op, name) \
    KB_ANYWHERE Type operator op(Type a, Type b) { return name(a, b); } \
    KB_ANYWHERE Type &operator op##=(Type &a, Type b) { return a = name(a, b); }
#define KB_STEP(Type, op, value) \
    KB_ANYWHERE Type &operator op(Type &a) { return a = value; } \
    KB_ANYWHERE Type operator op(Type &a, int) { Type before = a; a = value; return before; }
#define KB_RELATION(Type, op, name) KB_ANYWHERE bool operator op(Type a, Type b) { return name(a, b); }
#define KB_OPERATORS(Type, two, both, one) \
    KB_OPERATOR(Type, +, __hadd##two) KB_OPERATOR(Type, -, __hsub##two) \
    KB_OPERATOR(Type, *, __hmul##two) KB_OPERATOR(Type, /, __h##two##div) \
    KB_STEP(Type, ++, a + one) KB_STEP(Type, --, a - one) \
    KB_ANYWHERE Type operator+(Type a) { return a; } \
    KB_ANYWHERE Type operator-(Type a) { return __hneg##two(a); } \
    KB_RELATION(Type, ==, __h##both##eq##two) KB_RELATION(Type, !=, __h##both##neu##two) \
    KB_RELATION(Type, <, __h##both##lt##two) KB_RELATION(Type, <=, __h##both##le##two) \
    KB_RELATION(Type, >, __h##both##gt##two) KB_RELATION(Type, >=, __h##both##ge##two)
#if KB_HAS_OPERATORS
KB_OPERATORS(KB_ONE, , , KB_ONE(1.f))
#endif
#if KB_PAIR_HAS_OPERATORS
KB_OPERATORS(KB_TWO, 2, b, KB_TWO(1.f, 1.f))
#endif

/* ---- Between threads ---- */

#define KB_SHUFFLES(name) \
    KB_DEVICE KB_ONE name(unsigned mask, KB_ONE a, unsigned selector, int width = 32) { \
        return KB_FROM_BITS(name(mask, a.bits, selector, width)); \
    } \
    KB_DEVICE KB_TWO name(unsigned mask, KB_TWO a, unsigned selector, int width = 32) { \
        return KB_BITS(KB_TWO, name(mask, KB_BITS(unsigned, a), selector, width)); \
    }
KB_SHUFFLES(__shfl_sync) KB_SHUFFLES(__shfl_up_sync)
KB_SHUFFLES(__shfl_down_sync) KB_SHUFFLES(__shfl_xor_sync)

KB_DEVICE KB_ONE atomicAdd(KB_ONE *p, KB_ONE b) { return KB_FROM_BITS(__kb_atomic16(p, KB_ADDITION, b.bits, 0)); }
KB_DEVICE KB_TWO atomicAdd(KB_TWO *p, KB_TWO b) {
    return KB_BITS(KB_TWO, __kb_atomic32(p, KB_ADDITION, KB_BITS(unsigned, b), 0));
}
/* clang-format on */

#undef KB_ONE
#undef KB_TWO
#undef KB_NAMED
#undef KB_ONE_RAW
#undef KB_TWO_RAW
#undef KB_OTHER
#undef KB_NARROW
#undef KB_WIDEN
#undef KB_FUSED
#undef KB_ADDITION
#undef KB_HAS_OPERATORS
#undef KB_PAIR_HAS_OPERATORS
