/* Integer functions. The library is compiled with -fwrapv, so no overflow here is a finding. */

#define NARROW_PRODUCTS(T, Wide)                                                                   \
    HELPER T high_product(T a, T b)                                                                \
    {                                                                                              \
        return (Wide)a * b >> BITS(T);                                                             \
    }                                                                                              \
    HELPER T saturated_mad(T a, T b, T c)                                                          \
    {                                                                                              \
        return clamp((Wide)a * b + c, (Wide)SMALLEST(T), (Wide)LARGEST(T));                        \
    }
NARROW_PRODUCTS(char, int)
NARROW_PRODUCTS(uchar, uint)
NARROW_PRODUCTS(short, int)
NARROW_PRODUCTS(ushort, uint)
NARROW_PRODUCTS(int, long)
NARROW_PRODUCTS(uint, ulong)

HELPER ulong high_product(ulong a, ulong b)
{
    ulong middle = (a >> 32) * (uint)b + ((ulong)(uint)a * (uint)b >> 32);
    ulong other = (uint)a * (b >> 32) + (uint)middle;
    return (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
}

HELPER long high_product(long a, long b)
{
    return high_product((ulong)a, (ulong)b) - (a >> 63 & b) - (b >> 63 & a);
}

HELPER ulong saturated_mad(ulong a, ulong b, ulong c)
{
    ulong low = a * b + c;
    return pick((high_product(a, b) != 0) | (low < c), ULONG_MAX, low);
}

HELPER long saturated_mad(long a, long b, long c)
{
    long low = a * b + c;
    long high = high_product(a, b) + (c >> 63) + ((ulong)low < (ulong)c);
    return pick(high == low >> 63, low, high >> 63 ^ LONG_MAX);
}

/* clang-format off */
#define INTEGER(T, U, S) \
    DEFINE1(U, abs, T, pick(a < 0, (U)-a, (U)a)) \
    DEFINE2(U, abs_diff, T, T, (U)max(a, b) - (U)min(a, b)) \
    DEFINE2(T, add_sat, T, T, \
            pick(((T)(a + b) < a) == (b < 0), (T)(a + b), pick(b < 0, SMALLEST(T), LARGEST(T)))) \
    DEFINE2(T, sub_sat, T, T, \
            pick(((T)(a - b) > a) == (b < 0), (T)(a - b), pick(b < 0, LARGEST(T), SMALLEST(T)))) \
    DEFINE2(T, hadd, T, T, (a & b) + ((a ^ b) >> 1)) \
    DEFINE2(T, rhadd, T, T, (a | b) - ((a ^ b) >> 1)) \
    DEFINE1(T, clz, T, \
            pick(a == 0, BITS(T), \
                 BITS(T) == 64 ? __builtin_clzl(a) : __builtin_clz((U)a) - 32 + BITS(T))) \
    DEFINE1(T, popcount, T, BITS(T) == 64 ? __builtin_popcountl(a) : __builtin_popcount((U)a)) \
    DEFINE2(T, mul_hi, T, T, high_product(a, b)) \
    DEFINE3(T, mad_hi, T, T, T, high_product(a, b) + c) \
    DEFINE3(T, mad_sat, T, T, T, saturated_mad(a, b, c)) \
    DEFINE2(T, rotate, T, T, (U)a << (b & BITS(T) - 1) | (U)a >> (-b & BITS(T) - 1))
INTEGER_TYPES(INTEGER)

#define UPSAMPLE(R, High, Low) DEFINE2(R, upsample, High, Low, (R)a << BITS(Low) | b)
UPSAMPLE(short, char, uchar) UPSAMPLE(ushort, uchar, uchar)
UPSAMPLE(int, short, ushort) UPSAMPLE(uint, ushort, ushort)
UPSAMPLE(long, int, uint) UPSAMPLE(ulong, uint, uint)

/* Operands beyond 24 bits give a result that the device chooses. NVIDIA's drop the upper bits. */
#define LOW_24(T, a) ((T)((uint)a << 8) >> 8)
#define PRODUCTS_24(T) \
    DEFINE2(T, mul24, T, T, LOW_24(T, a) * LOW_24(T, b)) DEFINE3(T, mad24, T, T, T, mul24(a, b) + c)
PRODUCTS_24(int) PRODUCTS_24(uint)
    /* clang-format on */
