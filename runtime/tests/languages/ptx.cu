// Inline PTX. The values follow the PTX manual; slow_dialect.c has ptxas accept the instructions.
#include "expect.h"

#include <cuda_fp16.h>
#include <stdint.h>

#define ONE(T, out, text, ...) [&] { T d; asm(text : out(d) : __VA_ARGS__); return d; }()
#define R(text, ...) ONE(unsigned, "=r", text, __VA_ARGS__)
#define L(text, ...) ONE(uint64_t, "=l", text, __VA_ARGS__)
#define F(text, ...) ONE(float, "=f", text, __VA_ARGS__)

__device__ void integers(long *out, unsigned one)
{
    unsigned x = 0x12345678 * one, minus = -one;
    EXPECT(R("add.s32 %0, %1, -2;", "r"(0x80000001 * one)) == 0x7fffffff);
    EXPECT(R("mad.lo.s32 %0, %1, %2, 0x10;", "r"(minus), "n"(3)) == 13 && R("mul.hi.s32 %0, %1, 2;", "r"(minus)) == ~0u);
    EXPECT(R("mul.hi.u32 %0, %1, 2;", "r"(minus)) == 1 && L("mul.wide.s32 %0, %1, 5;", "r"(minus)) == -5ul);
    EXPECT(R("min.s32 %0, %1, 1;", "r"(minus)) == ~0u && R("min.u32 %0, %1, 1;", "r"(minus)) == 1);
    EXPECT(R("div.s32 %0, -7, %1;", "r"(2 * one)) == -3u && R("rem.u32 %0, 7, %1;", "r"(4 * one)) == 3);
    EXPECT(R("shl.b32 %0, %1, 4;", "r"(x)) == 0x23456780 && R("shl.b32 %0, %1, 32;", "r"(x)) == 0);
    EXPECT(R("shr.s32 %0, %1, 40;", "r"(minus)) == ~0u && R("shr.u32 %0, %1, 28;", "r"(minus)) == 15);
    EXPECT(R("bfe.u32 %0, %1, 8, 12;", "r"(x)) == 0x456 && R("bfe.s32 %0, %1, 0, 4;", "r"(x)) == -8u);
    EXPECT(R("bfe.s32 %0, %1, 28, 8;", "r"(x << 3)) == -7u && R("bfe.u32 %0, %1, 40, 8;", "r"(minus)) == 0);
    EXPECT(R("bfe.s32 %0, %1, 3, 0;", "r"(minus)) == 0 && R("bfi.b32 %0, 0xabc, %1, 4, 8;", "r"(x)) == 0x12345bc8);
    EXPECT(R("bfind.u32 %0, %1;", "r"(x)) == 28 && R("bfind.u32 %0, %1;", "r"(one - 1)) == ~0u);
    EXPECT(R("bfind.s32 %0, %1;", "r"(4 * minus)) == 1 && R("clz.b64 %0, %1;", "l"((uint64_t)x)) == 35);
    EXPECT(R("prmt.b32 %0, %1, 0x80, 0xc403;", "r"(x)) == 0xff807812 && R("brev.b32 %0, %1;", "r"(one)) == 1u << 31);
    EXPECT(R("lop3.b32 %0, %1, 0xff00, 0xf, %2;", "r"(x), "n"((0xf0 & 0xcc) | 0xaa)) == 0x560f);
    EXPECT(R("shf.l.wrap.b32 %0, %1, %1, 40;", "r"(x)) == 0x34567812 && R("dp4a.s32.s32 %0, %1, 0x0102, 5;", "r"(minus)) == 2);
    EXPECT(L("mov.b64 %0, {%1, %2};", "r"(one), "r"(x)) == 0x1234567800000001 && L("cvt.s64.s32 %0, %1;", "r"(minus)) == ~0ul);
    EXPECT(R("{ .reg .b16 low, high; mov.b32 {low, high}, %1; cvt.u32.u16 %0, high; }", "r"(x)) == 0x1234);
}

__device__ void floats(long *out, float one)
{
    EXPECT(F("add.rn.f32 %0, %1, 0f40000000;", "f"(one)) == 3 && F("mul.f32 %0, %1, -1.5;", "f"(one)) == -1.5f);
    EXPECT(F("fma.rn.f32 %0, %1, %1, %2;", "f"(one + 0x1p-12f), "f"(-one)) == 0x1p-11f + 0x1p-24f);
    EXPECT(F("mul.f32 %0, %1, 0.5;", "f"(one * 0x1p-126f)) > 0 && F("mul.ftz.f32 %0, %1, 0.5;", "f"(one * 0x1p-126f)) == 0);
    EXPECT(F("ex2.approx.ftz.f32 %0, %1;", "f"(3 * one)) == 8 && F("rcp.approx.f32 %0, %1;", "f"(4 * one)) == 0.25f);
    EXPECT(F("max.f32 %0, %1, %2;", "f"(NAN * one), "f"(one)) == 1 && !signbit(F("max.f32 %0, %1, 0.0;", "f"(-0.f * one))));
    EXPECT(R("cvt.rni.s32.f32 %0, %1;", "f"(-2.5f * one)) == -2u && R("cvt.rmi.u32.f32 %0, %1;", "f"(1e20f * one)) == ~0u);
    EXPECT(F("cvt.rn.f32.s32 %0, %1;", "r"(-(int)one)) == -1 && ONE(double, "=d", "sqrt.rn.f64 %0, %1;", "d"(9.0 * one)) == 3);
    EXPECT(R("cvt.rn.f16x2.f32 %0, %1, %2;", "f"(one), "f"(2 * one)) == 0x3c004000);
    EXPECT(R("fma.rn.f16x2 %0, %1, %1, %1;", "r"(0x3c004000)) == 0x40004600);
    EXPECT(F("{.reg .b16 h; cvt.rn.bf16.f32 h, %1; cvt.f32.bf16 %0, h;}", "f"(257 * one)) == 256);
}

__device__ void control(long *out)
{
    unsigned t = threadIdx.x, lane = t % 32, kept = 7, sum = 0;
    asm("{\n\t.reg .pred p;\n\tsetp.ge.u32 p, %1, 5; // a comment\n\t@!p mov.u32 %0, %1;\n}" : "+r"(kept) : "r"(t));
    EXPECT(kept == (t < 5 ? t : 7));
    asm("{ .reg .pred p; .reg .u32 r<2>; mov.u32 r1, 0;\n again: add.u32 %0, %0, r1; add.u32 r1, r1, 1;"
        "setp.le.u32 p, r1, %1; @p bra again; }" : "+r"(sum) : "r"(t));
    EXPECT(sum == t * (t + 1) / 2);
    EXPECT(R("{ .reg .pred p, q; setp.ltu.f32 p|q, %1, 0.0; selp.u32 %0, 1, 2, q; }", "f"(NAN * t)) == 2);
    EXPECT(R("mov.u32 %0, %%ctaid.x;", "r"(0)) == blockIdx.x && R("mov.u32 %0, %%lanemask_gt;", "r"(0)) == ~1u << lane);

    EXPECT(R("shfl.sync.bfly.b32 %0, %1, 1, 0x1f, 0xffffffff;", "r"(t)) == (t ^ 1));
    EXPECT(R("shfl.sync.down.b32 %0, %1, 3, 0x181f, -1;", "r"(t)) == __shfl_down_sync(~0u, t, 3, 8));
    EXPECT(R("shfl.sync.idx.b32 %0, %1, 9, 0x181f, -1;", "r"(t)) == __shfl_sync(~0u, t, 9, 8));
    EXPECT(R("{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, 2, 0, -1; @!p mov.u32 %0, 99; }", "r"(t)) == (lane < 2 ? 99 : t - 2));
    EXPECT(R("{ .reg .pred p; setp.lt.u32 p, %1, 3; vote.sync.ballot.b32 %0, !p, -1; }", "r"(lane)) == ~7u);
    EXPECT(R("redux.sync.add.s32 %0, %1, 0xffffffff;", "r"(lane)) == 496);
}

__device__ void memory(long *out)
{
    __shared__ float4 tile[64];
    __shared__ unsigned count;
    unsigned t = threadIdx.x, at = __cvta_generic_to_shared(tile), counter;
    asm("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }" : "=r"(counter) : "l"(&count));
    asm volatile("st.shared.v4.f32 [%0], {%1, %1, %2, 0f00000000};" ::"r"(at + 16 * t), "f"(t * 1.f), "f"(-1.f));
    if (t == 0)
        count = 0;
    asm volatile("bar.sync 0;" ::: "memory");
    float4 v;
    asm volatile("ld.shared.v4.f32 {%0, %1, %2, %3}, [%4];" : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w) : "r"(at + 16 * (t ^ 1)));
    EXPECT(v.x == (t ^ 1) && v.y == v.x && v.z == -1 && v.w == 0);
    EXPECT(F("ld.shared.f32 %0, [%1 + %2];", "r"(at + 64), "n"(-32)) == 2 && F("ld.f32 %0, [%1+-16];", "l"(tile + 4)) == 3);
    asm volatile("red.shared.add.u32 [%0], 2;" ::"r"(counter) : "memory");
    asm volatile("barrier.sync.aligned 0;" ::: "memory");
    EXPECT(count == 128);

    int *words = SCRATCH(int, 2) + 2 * GLOBAL_ID, *flag = SCRATCH(int, 0) + blockIdx.x, seen;
    asm volatile("st.global.cs.v2.s32 [%0], {%1, -2};" ::"l"(words), "r"(t) : "memory");
    asm volatile("prefetch.global.L2 [%0];" ::"l"(words));
    asm volatile("ld.global.L1::no_allocate.s8 %0, [%1+4];" : "=r"(seen) : "l"(words) : "memory");
    EXPECT(seen == -2 && words[0] == t);

    // The release and the acquire order the first thread's store before the last one's load.
    if (t == 0)
        asm volatile("st.release.gpu.global.s32 [%0], 1;" ::"l"(flag) : "memory");
    if (t == 63) {
        do
            asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(seen) : "l"(flag) : "memory");
        while (!seen);
        EXPECT(words[1 - 2 * 63] == -2);
        asm volatile("membar.gl; atom.global.cas.b32 %0, [%1], 1, 5;" : "=r"(seen) : "l"(flag) : "memory");
        EXPECT(seen == 1 && atomicAdd(flag, 0) == 5);
    }
}

PROBE
{
    integers(out, blockDim.y);
    floats(out, blockDim.y);
    control(out);
    memory(out);
    FINISH;
}
