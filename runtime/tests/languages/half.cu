// half and bfloat16.
#include "expect.h"

#include <cuda_bf16.h>

// What NVIDIA's headers have only for a device.
template <class T, class T2> __device__ void on_the_device(long *out, T *total, T2 *totals)
{
    float one = blockDim.y;
    T a = -2.5f * one, huge = 60000 * one, nan = NAN * one;
    EXPECT(__hfma_relu(a, T(2), T(1)) == T(0) && __hisnan(__hfma_relu(nan, a, a)));
    EXPECT(__hfma_sat(a, a, a) == T(1) && __hfma_sat(nan, a, a) == T(0) && __hfma2_sat(T2(a, a), T2(0, 0), T2(0.5, 0.5)).y == T(0.5));
    EXPECT(__hcmadd(T2(1, 2), T2(3, 4), T2(a, 1)) == T2(-7.5, 11));
    EXPECT(hrint(a) == T(-2) && hfloor(a) == T(-3) && h2exp2(T2(3, -1)) == T2(8, 0.5) && htanh_approx(huge) == T(1));
    EXPECT(__shfl_down_sync(~0u, T(threadIdx.x), 1) == T(threadIdx.x + (threadIdx.x % 32 != 31)));

    // Neighbours in one word are apart, and the old value comes back.
    __shared__ T counts[2];
    __shared__ unsigned short owner;
    if (threadIdx.x < 2)
        counts[threadIdx.x] = 0;
    if (threadIdx.x == 0)
        owner = 0;
    __syncthreads();
    EXPECT(atomicAdd(&counts[threadIdx.x % 2], T(1)) < T(32));
    EXPECT(__syncthreads_count(atomicCAS(&owner, 0, 0x8000 + threadIdx.x) == 0) == 1);
    EXPECT(counts[0] == T(32) && counts[1] == T(32));
    __syncthreads();
    if (blockIdx.x == 0) {
        atomicAdd(total + 1, T(0.5));
        atomicAdd(totals, T2(1, -2));
        __syncthreads();
        EXPECT(total[0] == T(0) && total[1] == T(32) && *totals == T2(64, -128));
    }
}

PROBE
{
    float one = blockDim.y;
    EXPECT(__half_as_ushort(__float2half(one)) == 0x3c00 && __half2float(__ushort_as_half(1)) == 0x1p-24f);
    EXPECT(__half2float(__float2half(2049 * one)) == 2048 && __half2float(__float2half_ru(2049 * one)) == 2050);
    EXPECT(__hisinf(__float2half(-65520 * one)) == -1 && __half2float(__float2half_rz(1e9f * one)) == 65504);
    EXPECT(__hisnan(__float2half(NAN * one)) && __half_as_ushort(__float2half(-0.0f * one)) == 0x8000);

    half a = 1.5f * one, b = __int2half_rn(2);
    a += b;
    EXPECT((float)(a * b) == 7 && b < a && __half2int_rd(-a) == -4 && (float)hsqrt(b + b) == 2);
    EXPECT(__hfma(a, b, b) == half(9.0f) && __hmax(a, b) == a);

    half2 *pairs = SCRATCH(half2, 0);
    pairs[GLOBAL_ID] = __hmul2(__floats2half2_rn(GLOBAL_ID, 3), __half2half2(b));
    float2 back = __half22float2(__shfl_xor_sync(~0u, pairs[GLOBAL_ID], 1));
    EXPECT(back.x == 2 * (GLOBAL_ID ^ 1) && back.y == 6);

    on_the_device(out, SCRATCH(half, 100), SCRATCH(half2, 101));
    on_the_device(out, SCRATCH(nv_bfloat16, 102), SCRATCH(nv_bfloat162, 103));
    EXPECT(__half2short_rd(-2.5f * one) == -3 && __half2ushort_ru(-2.5f * one) == 0 && __bfloat162uint_rn(2.5f * one) == 2);
    EXPECT((float)__int2bfloat16_rd(-257 * one) == -258 && (float)__ull2bfloat16_ru((1ull << 60) + blockDim.y) == 0x1.02p60f);
    // The product lies midway, and a sum too small for a double decides.
    EXPECT((float)__hfma(nv_bfloat16(1.5f * one), nv_bfloat16(0x1.06p0f), nv_bfloat16(0x1p-100f)) == 0x1.8ap0f);
    EXPECT((float)__hfma(nv_bfloat16(1.5f * one), nv_bfloat16(0x1.06p0f), nv_bfloat16(-0x1p-100f)) == 0x1.88p0f);
    FINISH;
}
