// half and bfloat16 against NVIDIA's own code. The digests are of what its headers compute on the
// host: `nvcc -arch=sm_90 float16.cu && ./a.out` prints any that differ, as in slow_dialect.c.
#include "expect.h"

#include <cuda_bf16.h>
#include <stdio.h>

#define BOTH __host__ __device__
typedef unsigned long long word;
enum { THREADS = 128, ROUNDS = 32, PARTS = 4 };

BOTH word mix(word a) { a = (a ^ a >> 31) * 0x9e3779b97f4a7c15; return (a ^ a >> 29) * 0xbf58476d1ce4e5b9 >> 1 ^ a; }

// All NaNs count as one.
struct Digest {
    word sum;
    BOTH Digest &operator,(word a) { sum = mix(sum + a + 1); return *this; }
    BOTH Digest &operator,(half a) { return *this, word(__hisnan(a) ? 0x7fff : __half_as_ushort(a)); }
    BOTH Digest &operator,(nv_bfloat16 a) { return *this, word(__hisnan(a) ? 0x7fff : __bfloat16_as_ushort(a)); }
    BOTH Digest &operator,(half2 a) { return *this, a.x, a.y; }
    BOTH Digest &operator,(nv_bfloat162 a) { return *this, a.x, a.y; }
};

// Zeros, infinities, NaNs and the extremes come often.
BOTH unsigned short some_bits(word r, unsigned short infinity)
{
    const unsigned short special[] = {0, 1, infinity, (unsigned short)(infinity - 1), 0x7fff, 0x3c00, 0x3f80, 0};
    return r >> 20 & 3 ? r : special[r >> 24 & 7] | (r & 0x8000);
}

#define COMPARISON(op) word(__h##op(a, b)), word(__hb##op##2(p, q)), word(__h##op##2_mask(p, q)), __h##op##2(p, q)
#define COMPARISONS(op) COMPARISON(op), COMPARISON(op##u)
#define ARITHMETIC(op, suffix) __h##op##suffix(a, b), __h##op##2##suffix(p, q)
// Adding 0 hides the sign of a zero, which NVIDIA's host code does not choose as documented.
#define WITH_NAN(op, T) __h##op##_nan(a, b) + T(0), __h##op##2_nan(p, q) + T##2(0, 0)
#define ROUNDINGS(op) ARITHMETIC(op, ), ARITHMETIC(op, _rn), ARITHMETIC(op, _sat)

#define DIGEST(T, name, infinity)                                                                       \
    BOTH word digest_##name(int part, word seed)                                                        \
    {                                                                                                   \
        word r = mix(seed + 1), s = mix(r);                                                             \
        T a = __ushort_as_##name(some_bits(r, infinity)), b = __ushort_as_##name(some_bits(s, infinity)); \
        T##2 p = make_##name##2(a, b), q = __halves2##name##2(b, r >> 40 & 1 ? a : b);                  \
        long long whole = (long long)(s << 1) >> (r >> 44 & 63);                                        \
        float f = (float)a * (1 + (float)(s >> 32 & 0x1fff) * 0x1p-13f);                                \
        Digest d = {seed};                                                                              \
        if (part == 0)                                                                                  \
            d, __float2##name(f), __float2##name##_rz(f), __float2##name##_ru(f), __float2##name##_rd(f), \
                __double2##name(f * (1 + 0x1p-40)), T(whole), T((word)whole), T((int)whole),            \
                T((unsigned)whole), T((short)whole), __ll2##name##_rn(whole), half(a), nv_bfloat16(a);  \
        if (part == 1)                                                                                  \
            d, word((signed char)a), word((unsigned char)a), word((short)a), word((unsigned short)a),   \
                word((int)a), word((unsigned)a), word((long long)a), word(__##name##2ull_rz(a)),        \
                word((bool)a), word(__##name##2char_rz(a)), word(__##name##2int_rz(a));                 \
        if (part == 2)                                                                                  \
            d, COMPARISONS(eq), COMPARISONS(ne), COMPARISONS(lt), COMPARISONS(le), COMPARISONS(gt),     \
                COMPARISONS(ge), word(a != b), word(p != q), word(p == q), word(p <= q), word(a > b),   \
                word(__hisinf(a)), __hisnan2(p);                                                        \
        if (part == 3)                                                                                  \
            d, ROUNDINGS(add), ROUNDINGS(sub), ROUNDINGS(mul), ARITHMETIC(max, ), ARITHMETIC(min, ),    \
                WITH_NAN(max, T), WITH_NAN(min, T), a / b, p / q, -p, __habs2(p), ++a, q--,             \
                __lowhigh2highlow(q), __lows2##name##2(p, q), __highs2##name##2(p, q);                  \
        return d.sum;                                                                                   \
    }
DIGEST(half, half, 0x7c00)
DIGEST(nv_bfloat16, bfloat16, 0x7f80)

BOTH word digest(int index, int thread)
{
    word sum = 0;
    for (int seed = thread * ROUNDS; seed < (thread + 1) * ROUNDS; seed++)
        sum += index < PARTS ? digest_half(index, seed) : digest_bfloat16(index - PARTS, seed);
    return sum;
}

BOTH word recorded(int index)
{
    const word digests[2 * PARTS] = {
        0xb3a879fc4199db82, 0xff67037b48938194, 0x63c7296a56abac7d, 0xc6000dd24f52f8ce,
        0x2ba929e4670ea0de, 0xef3f7fc5c54c727c, 0x1107a0dbbd138ab4, 0x418f0ddd1f9057e3};
    return digests[index];
}

PROBE
{
    // The first block does it all, so that it can compare the sums.
    for (int i = 0; i < 2 * PARTS && blockIdx.x == 0; i++) {
        word *sum = SCRATCH(word, i);
        atomicAdd(sum, digest(i, threadIdx.x) + digest(i, threadIdx.x + THREADS / 2));
        __syncthreads();
        EXPECT(*sum == recorded(i));
    }
    FINISH;
}

int main()
{
    int status = 0;
    for (int i = 0; i < 2 * PARTS; i++) {
        word sum = 0;
        for (int thread = 0; thread < THREADS; thread++)
            sum += digest(i, thread);
        if (sum != recorded(i))
            status = printf("0x%016llx, ", sum);
    }
    return status;
}
