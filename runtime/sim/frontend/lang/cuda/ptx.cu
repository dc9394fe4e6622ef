/* The instructions of inline PTX, which llvm/assembly.c finds by name. A reference is a result. */
#include <cuda_bf16.h>
#include <cuda_pipeline_primitives.h>

typedef uint8_t u8;
typedef uint16_t u16, b16;
typedef uint32_t u32, b32, pred;
typedef uint64_t u64, b64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef float f32;
typedef double f64;

// clang-format off
#define JOINED(a, b) a##b
#define NUMBERED(number, name, ...) \
    __device__ void JOINED(instruction, number)(__VA_ARGS__) __asm__("ptx." name); \
    __device__ void JOINED(instruction, number)(__VA_ARGS__)
#define INSTRUCTION(name, ...) NUMBERED(__COUNTER__, name, __VA_ARGS__)

/* A register may be wider than a load's or a conversion's type, and is then filled by its sign. */
template <class T> KB_DEVICE u64 bits(T a) { return a; }
KB_DEVICE u64 bits(f32 a) { return KB_BITS(u32, a); }
KB_DEVICE u64 bits(f64 a) { return KB_BITS(u64, a); }
#define GIVES(Result, name, value, ...) INSTRUCTION(name, u64 &d, __VA_ARGS__) { d = bits((Result)(value)); }
#define UNARY(T, name, value) GIVES(T, name "." #T, value, T a)
#define BINARY(T, name, value) GIVES(T, name "." #T, value, T a, T b)
#define TERNARY(T, name, value) GIVES(T, name "." #T, value, T a, T b, T c)

KB_DEVICE u64 pick(bool condition, u64 a, u64 b) { return b ^ ((a ^ b) & -(u64)condition); }
KB_DEVICE u64 low_bits(u32 count) { return pick(count >= 64, ~0ul, (1ul << (count & 63)) - 1); }

/* ---- Special registers. %warpid and %smid are left out: a GPU's depend on what else it runs ---- */

#define SPECIAL(name, value) INSTRUCTION("%" name, u64 &d) { d = (u32)(value); }
#define TRIPLE(name, of) SPECIAL(name ".x", of.x) SPECIAL(name ".y", of.y) SPECIAL(name ".z", of.z)
#define LANE __kb_id(KB_ID_LANE, 0)
TRIPLE("tid", threadIdx) TRIPLE("ntid", blockDim) TRIPLE("ctaid", blockIdx) TRIPLE("nctaid", gridDim)
SPECIAL("laneid", LANE) SPECIAL("lanemask_eq", 1u << LANE)
SPECIAL("lanemask_lt", (1u << LANE) - 1) SPECIAL("lanemask_le", (2u << LANE) - 1)
SPECIAL("lanemask_ge", ~0u << LANE) SPECIAL("lanemask_gt", ~1u << LANE)

/* ---- Moves and predicates ---- */

#define MOVES(T) UNARY(T, "mov", a) \
    GIVES(u64, "selp." #T, pick(c & 1, bits(a), bits(b)), T a, T b, pred c)
MOVES(b16) MOVES(u16) MOVES(s16) MOVES(b32) MOVES(u32) MOVES(s32) MOVES(f32)
MOVES(b64) MOVES(u64) MOVES(s64) MOVES(f64)
UNARY(pred, "mov", a & 1) UNARY(pred, "not", ~a & 1)

#define HALVES(Whole, Half, size) \
    GIVES(Whole, "mov." #Whole "={2}", (Whole)high << size | low, Half low, Half high) \
    INSTRUCTION("mov." #Whole "{2}=", u64 &low, u64 &high, Whole a) { low = (Half)a, high = a >> size; }
HALVES(b32, b16, 16) HALVES(b64, b32, 32)

#define TEST(T, name, value) GIVES(pred, "setp." name "." #T, value, T a, T b) \
    INSTRUCTION("setp." name "." #T "|", u64 &p, u64 &q, T a, T b) { p = (value), q = !p; }
#define EQUALITY(T) TEST(T, "eq", a == b) TEST(T, "ne", (a < b) | (a > b))
#define ORDER(T, lt, le, gt, ge) TEST(T, lt, a < b) TEST(T, le, a <= b) TEST(T, gt, a > b) TEST(T, ge, a >= b)
#define TESTS(T) EQUALITY(T) ORDER(T, "lt", "le", "gt", "ge")
#define INTEGER_TESTS(size) EQUALITY(b##size) TESTS(s##size) TESTS(u##size) ORDER(u##size, "lo", "ls", "hi", "hs")
INTEGER_TESTS(16) INTEGER_TESTS(32) INTEGER_TESTS(64)

/* ---- Integers. The file is compiled with -fwrapv ---- */

KB_DEVICE s32 high(s32 a, s32 b) { return __mulhi(a, b); }
KB_DEVICE u32 high(u32 a, u32 b) { return __umulhi(a, b); }
KB_DEVICE s64 high(s64 a, s64 b) { return __mul64hi(a, b); }
KB_DEVICE u64 high(u64 a, u64 b) { return __umul64hi(a, b); }

/* The field's last bit, or the value's, fills the rest if the type is signed. */
template <class T> KB_DEVICE u64 field(T a, u32 start, u32 length) {
    u64 shifted = pick(start < 64, (T)-1 < 0 ? (u64)((s64)a >> (start & 63)) : (u64)a >> (start & 63), -(u64)(a < 0));
    bool sign = (T)-1 < 0 & length > 0 & shifted >> (min(length - 1, 63u)) & 1;
    return (shifted & low_bits(length)) | (-(u64)sign & ~low_bits(length));
}

#define INTEGERS(T) \
    BINARY(T, "add", a + b) BINARY(T, "sub", a - b) BINARY(T, "div", a / b) BINARY(T, "rem", a % b) \
    BINARY(T, "min", min(a, b)) BINARY(T, "max", max(a, b)) \
    BINARY(T, "mul.lo", a * b) BINARY(T, "mul.hi", high(a, b)) \
    TERNARY(T, "mad.lo", a * b + c) TERNARY(T, "mad.hi", high(a, b) + c) \
    GIVES(T, "bfe." #T, field(a, b & 255, c & 255), T a, u32 b, u32 c) \
    GIVES(u32, "bfind." #T, 63 - __clzll(a ^ -(T)(a < 0)), T a)
INTEGERS(s32) INTEGERS(u32) INTEGERS(s64) INTEGERS(u64)

#define WIDE(T, Wide) GIVES(Wide, "mul.wide." #T, (Wide)a * b, T a, T b) \
    GIVES(Wide, "mad.wide." #T, (Wide)a * b + c, T a, T b, Wide c)
WIDE(s32, s64) WIDE(u32, u64) WIDE(s16, s32) WIDE(u16, u32)
GIVES(s32, "dp4a.s32.s32", __dp4a(a, b, c), s32 a, s32 b, s32 c)
GIVES(u32, "dp4a.u32.u32", __dp4a(a, b, c), u32 a, u32 b, u32 c)

#define LOGIC(T) BINARY(T, "and", a & b) BINARY(T, "or", a | b) BINARY(T, "xor", a ^ b)
#define SHIFT(T, name, op, size) GIVES(T, name "." #T, pick(b < size, a op (b & (size - 1)), 0), T a, u32 b)
#define WORDS(size, suffix) \
    LOGIC(b##size) UNARY(b##size, "not", ~a) UNARY(s##size, "neg", -a) UNARY(s##size, "abs", abs(a)) \
    SHIFT(b##size, "shl", <<, size) SHIFT(b##size, "shr", >>, size) SHIFT(u##size, "shr", >>, size) \
    GIVES(s##size, "shr.s" #size, a >> min(b, size - 1u), s##size a, u32 b) \
    UNARY(b##size, "popc", __popc##suffix(a)) UNARY(b##size, "clz", __clz##suffix(a)) \
    UNARY(b##size, "brev", __brev##suffix(a)) \
    INSTRUCTION("bfi.b" #size, u64 &d, b##size a, b##size b, u32 start, u32 length) { \
        u64 mask = pick((start & 255) < size, low_bits(length & 255) << (start & 63), 0); \
        d = (b##size)((b & ~mask) | ((u64)a << (start & 63) & mask)); \
    }
WORDS(32, ) WORDS(64, ll) LOGIC(b16) LOGIC(pred)

TERNARY(b32, "shf.l.wrap", __funnelshift_l(a, b, c)) TERNARY(b32, "shf.l.clamp", __funnelshift_lc(a, b, c))
TERNARY(b32, "shf.r.wrap", __funnelshift_r(a, b, c)) TERNARY(b32, "shf.r.clamp", __funnelshift_rc(a, b, c))

/* A selector's top bit asks for eight copies of the byte's sign. */
INSTRUCTION("prmt.b32", u64 &d, u32 a, u32 b, u32 c) {
    u32 bytes = __byte_perm(a, b, c);
    u32 asks = ((c >> 3 & 1) | (c >> 7 & 1) << 8 | (c >> 11 & 1) << 16 | (c >> 15 & 1) << 24) * 255;
    d = (bytes & ~asks) | ((bytes >> 7 & 0x01010101) * 255 & asks);
}

#define ROW(i) (-(table >> i & 1) & (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c))
GIVES(b32, "lop3.b32", ROW(0) | ROW(1) | ROW(2) | ROW(3) | ROW(4) | ROW(5) | ROW(6) | ROW(7), u32 a, u32 b, u32 c, u32 table)

/* ---- Floats ---- */

KB_DEVICE f32 flushed(f32 a) { return kb_pick(fabsf(a) < 0x1p-126f, a * 0, a); }
KB_DEVICE f32 extreme(bool is_max, f32 a, f32 b) {
    u32 x = KB_BITS(u32, a), y = KB_BITS(u32, b); /* zero is greater than minus zero */
    return kb_pick(a == b, KB_BITS(f32, kb_pick(is_max, x & y, x | y)), kb_pick(is_max, fmaxf(a, b), fminf(a, b)));
}

#define FLOAT1(name, value) UNARY(f32, name, value) UNARY(f32, name ".ftz", (a = flushed(a), flushed(value)))
#define FLOAT2(name, value) BINARY(f32, name, value) BINARY(f32, name ".ftz", (a = flushed(a), b = flushed(b), flushed(value)))
#define FLOAT3(name, value) TERNARY(f32, name, value) \
    TERNARY(f32, name ".ftz", (a = flushed(a), b = flushed(b), c = flushed(c), flushed(value)))
#define REAL1(name, value) FLOAT1(name, value) UNARY(f64, name, value)
#define REAL2(name, value) FLOAT2(name, value) BINARY(f64, name, value)
#define REAL3(name, value) FLOAT3(name, value) TERNARY(f64, name, value)
#define ARITHMETIC(name, op) REAL2(name, a op b) REAL2(name ".rn", __kb_rounded(__kb_rounded(a) op __kb_rounded(b)))
ARITHMETIC("add", +) ARITHMETIC("sub", -) ARITHMETIC("mul", *)
REAL3("fma.rn", fma(a, b, c)) REAL3("mad.rn", fma(a, b, c)) REAL2("div.rn", a / b)
REAL1("abs", fabs(a)) REAL1("neg", -a) REAL1("rcp.rn", 1 / a) REAL1("sqrt.rn", sqrt(a)) REAL1("rsqrt.approx", rsqrt(a))
FLOAT2("min", extreme(false, a, b)) FLOAT2("max", extreme(true, a, b))
BINARY(f64, "min", fmin(a, b)) BINARY(f64, "max", fmax(a, b))
FLOAT2("div.full", a / b) FLOAT2("div.approx", __fdividef(a, b))
FLOAT1("rcp.approx", KB_FAST(RECIPROCAL, a)) FLOAT1("sqrt.approx", KB_FAST(SQRT, a))
FLOAT1("ex2.approx", KB_FAST(EXP2, a)) FLOAT1("lg2.approx", __log2f(a))
FLOAT1("sin.approx", __sinf(a)) FLOAT1("cos.approx", __cosf(a)) UNARY(f32, "tanh.approx", tanhf(a))

#define REAL_TESTS(T) TESTS(T) TEST(T, "equ", !((a < b) | (a > b))) TEST(T, "neu", a != b) \
    TEST(T, "ltu", !(a >= b)) TEST(T, "leu", !(a > b)) TEST(T, "gtu", !(a <= b)) TEST(T, "geu", !(a < b)) \
    TEST(T, "num", (a == a) & (b == b)) TEST(T, "nan", (a != a) | (b != b))
REAL_TESTS(f32) REAL_TESTS(f64)

#define ON_BITS(Bits, T, name, function) \
    GIVES(Bits, name, KB_BITS(Bits, function(KB_BITS(T, a), KB_BITS(T, b))), Bits a, Bits b)
#define NARROW_ARITHMETIC(name, Bits, T, two) \
    ON_BITS(Bits, T, "add." name, __hadd##two) ON_BITS(Bits, T, "add.rn." name, __hadd##two) \
    ON_BITS(Bits, T, "sub." name, __hsub##two) ON_BITS(Bits, T, "sub.rn." name, __hsub##two) \
    ON_BITS(Bits, T, "mul." name, __hmul##two) ON_BITS(Bits, T, "mul.rn." name, __hmul##two) \
    ON_BITS(Bits, T, "min." name, __hmin##two) ON_BITS(Bits, T, "max." name, __hmax##two) \
    GIVES(Bits, "fma.rn." name, KB_BITS(Bits, __hfma##two(KB_BITS(T, a), KB_BITS(T, b), KB_BITS(T, c))), Bits a, Bits b, Bits c)
#define NARROW(name, T) \
    NARROW_ARITHMETIC(name, b16, T, ) NARROW_ARITHMETIC(name "x2", b32, T##2, 2) \
    GIVES(b16, "cvt.rn." name ".f32", T(a).bits, f32 a) GIVES(f32, "cvt.f32." name, KB_BITS(T, a), b16 a) \
    GIVES(b32, "cvt.rn." name "x2.f32", KB_BITS(b32, T##2(low, high)), f32 high, f32 low)
NARROW("f16", half) NARROW("bf16", nv_bfloat16)

/* ---- Conversions ---- */

#define CONVERT(rounding, To, From, value) GIVES(To, "cvt" rounding "." #To "." #From, value, From a)
#define WHOLE(To, From, convert) CONVERT(".rni", To, From, convert(rint(a))) CONVERT(".rzi", To, From, convert(trunc(a))) \
    CONVERT(".rmi", To, From, convert(floor(a))) CONVERT(".rpi", To, From, convert(ceil(a)))
#define FROM_INTEGERS(rounding, T) \
    CONVERT(rounding, T, u8, a) CONVERT(rounding, T, u16, a) CONVERT(rounding, T, u32, a) CONVERT(rounding, T, u64, a) \
    CONVERT(rounding, T, s8, a) CONVERT(rounding, T, s16, a) CONVERT(rounding, T, s32, a) CONVERT(rounding, T, s64, a)
#define TO_INTEGER(T) FROM_INTEGERS("", T) WHOLE(T, f32, kb_saturate<T>)
TO_INTEGER(u8) TO_INTEGER(u16) TO_INTEGER(u32) TO_INTEGER(u64)
TO_INTEGER(s8) TO_INTEGER(s16) TO_INTEGER(s32) TO_INTEGER(s64)
FROM_INTEGERS(".rn", f32) FROM_INTEGERS(".rn", f64) WHOLE(f32, f32, ) WHOLE(f64, f64, )
CONVERT("", f64, f32, a) CONVERT(".rn", f32, f64, a) CONVERT(".sat", f32, f32, __saturatef(a))

/* ---- Memory. The addresses of global memory are generic ones ---- */

KB_DEVICE u64 generic(u64 address) { return address; }
KB_DEVICE u64 shared(u64 address) { return pick(address >> 32, address, (u64)__cvta_shared_to_generic(address)); }
UNARY(u64, "cvta.global", a) UNARY(u64, "cvta.to.global", a)
UNARY(u64, "cvta.shared", shared(a)) UNARY(u64, "cvta.to.shared", __cvta_generic_to_shared((void *)a))
INSTRUCTION("prefetch", u64) {}

template <class T, int count> struct vector { typedef T type __attribute__((ext_vector_type(count))); };
#define ACCESS(T, kind, qualifier, place) \
    GIVES(T, "ld" kind "." #T, *(qualifier T *)place(at), u64 at) \
    INSTRUCTION("st" kind "." #T, u64 at, T a) { *(qualifier T *)place(at) = a; } \
    INSTRUCTION("ld" kind ".v2." #T, u64 &x, u64 &y, u64 at) { \
        auto v = *(qualifier vector<T, 2>::type *)place(at); \
        x = bits((T)v.x), y = bits((T)v.y); \
    } \
    INSTRUCTION("st" kind ".v2." #T, u64 at, T x, T y) { *(qualifier vector<T, 2>::type *)place(at) = vector<T, 2>::type{x, y}; }
#define ACCESS4(T, kind, qualifier, place) ACCESS(T, kind, qualifier, place) \
    INSTRUCTION("ld" kind ".v4." #T, u64 &x, u64 &y, u64 &z, u64 &w, u64 at) { \
        auto v = *(qualifier vector<T, 4>::type *)place(at); \
        x = bits((T)v.x), y = bits((T)v.y), z = bits((T)v.z), w = bits((T)v.w); \
    } \
    INSTRUCTION("st" kind ".v4." #T, u64 at, T x, T y, T z, T w) { \
        *(qualifier vector<T, 4>::type *)place(at) = vector<T, 4>::type{x, y, z, w}; \
    }
#define ACCESSES(FORM, T) FORM(T, "", , generic) FORM(T, ".volatile", volatile, generic) \
    FORM(T, ".shared", , shared) FORM(T, ".volatile.shared", volatile, shared)
typedef u8 b8;
#define OF_SIZE(FORM, size) ACCESSES(FORM, b##size) ACCESSES(FORM, u##size) ACCESSES(FORM, s##size)
OF_SIZE(ACCESS4, 8) OF_SIZE(ACCESS4, 16) OF_SIZE(ACCESS4, 32) ACCESSES(ACCESS4, f32)
OF_SIZE(ACCESS, 64) ACCESSES(ACCESS, f64)

#define ORDERED(T, name, op, kind, place) \
    GIVES(T, "atom" kind "." name "." #T, (kb_ordered<KB_ATOMIC_##op>((T *)place(at), b, b, order, scope)), u64 at, T b, int order, int scope) \
    INSTRUCTION("red" kind "." name "." #T, u64 at, T b, int order, int scope) { \
        kb_ordered<KB_ATOMIC_##op>((T *)place(at), b, b, order, scope); \
    }
#define ATOMIC(T, name, op) ORDERED(T, name, op, "", generic) ORDERED(T, name, op, ".shared", shared)
#define SWAP(T, kind, place) GIVES(T, "atom" kind ".cas." #T, (kb_ordered<KB_ATOMIC_CAS>((T *)place(at), b, c, order, scope)), \
    u64 at, T b, T c, int order, int scope)
#define FLAG(T, kind, place) \
    GIVES(T, "ld" kind "." #T ".ordered", __nv_atomic_load_n((T *)place(at), order, scope), u64 at, int order, int scope) \
    INSTRUCTION("st" kind "." #T ".ordered", u64 at, T a, int order, int scope) { __nv_atomic_store_n((T *)place(at), a, order, scope); }
#define FLAGS(T) FLAG(T, "", generic) FLAG(T, ".shared", shared)
#define ATOMICS(size) \
    ATOMIC(b##size, "and", AND) ATOMIC(b##size, "or", OR) ATOMIC(b##size, "xor", XOR) ATOMIC(b##size, "exch", EXCHANGE) \
    ATOMIC(u##size, "min", UMIN) ATOMIC(u##size, "max", UMAX) ATOMIC(s##size, "min", SMIN) ATOMIC(s##size, "max", SMAX) \
    ATOMIC(u##size, "add", ADD) ATOMIC(f##size, "add", FADD) SWAP(b##size, "", generic) SWAP(b##size, ".shared", shared) \
    FLAGS(b##size) FLAGS(u##size) FLAGS(s##size) FLAGS(f##size)
ATOMICS(32) ATOMICS(64) ATOMIC(s32, "add", ADD) ATOMIC(u32, "inc", INC) ATOMIC(u32, "dec", DEC)
INSTRUCTION("fence", int order, int scope) { __nv_atomic_thread_fence(order, scope); }
INSTRUCTION("membar", int order, int scope) { __nv_atomic_thread_fence(order, scope); }

INSTRUCTION("cp.async.shared", u64 to, u64 from, u32 size, u32 size_read) {
    __pipeline_memcpy_async((void *)shared(to), (void *)from, size, size - size_read);
}
INSTRUCTION("cp.async.commit_group", void) { __pipeline_commit(); }
INSTRUCTION("cp.async.wait_group", u32 newest) { __pipeline_wait_prior(newest); }
INSTRUCTION("cp.async.wait_all", void) { __pipeline_commit(), __pipeline_wait_prior(0); }

/* ---- Between threads ---- */

INSTRUCTION("bar.sync", void) { __syncthreads(); }
INSTRUCTION("bar.warp.sync", u32 mask) { __syncwarp(mask); }
INSTRUCTION("nanosleep.u32", u32) {}
INSTRUCTION("trap", void) { __trap(); }
INSTRUCTION("activemask.b32", u64 &d) { d = __activemask(); }
GIVES(b32, "vote.sync.ballot.b32", __ballot_sync(mask, a & 1), pred a, u32 mask)
#define VOTE(name) GIVES(pred, "vote.sync." #name ".pred", __##name##_sync(mask, a & 1), pred a, u32 mask)
VOTE(all) VOTE(any) VOTE(uni)
#define REDUCE(T, name) GIVES(T, "redux.sync." #name "." #T, __reduce_##name##_sync(mask, a), T a, u32 mask)
REDUCE(s32, add) REDUCE(s32, min) REDUCE(s32, max) REDUCE(u32, add) REDUCE(u32, min) REDUCE(u32, max)
REDUCE(b32, and) REDUCE(b32, or) REDUCE(b32, xor)

/* c holds the bits that tell a segment, and the bound within one. A lane past it reads itself. */
#define SHUFFLE(name, source, op) \
    KB_DEVICE void shuffle_##name(u64 &d, u64 &p, u32 a, u32 b, u32 c, u32 mask) { \
        int lane = LANE, step = b & 31, segment = c >> 8 & 31, from = source; \
        bool is_within = from op ((lane & segment) | ((int)c & 31 & ~segment)); \
        d = __shfl_sync(mask, a, kb_pick(is_within, from, lane)), p = is_within; \
    } \
    INSTRUCTION("shfl.sync." #name ".b32|", u64 &d, u64 &p, u32 a, u32 b, u32 c, u32 mask) { shuffle_##name(d, p, a, b, c, mask); } \
    INSTRUCTION("shfl.sync." #name ".b32", u64 &d, u32 a, u32 b, u32 c, u32 mask) { u64 p; shuffle_##name(d, p, a, b, c, mask); }
SHUFFLE(up, lane - step, >=) SHUFFLE(down, lane + step, <=) SHUFFLE(bfly, lane ^ step, <=)
SHUFFLE(idx, (lane & segment) | (step & ~segment), <=)
