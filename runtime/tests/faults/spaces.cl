/* What only OpenCL can get wrong. See test_findings.c for the launch and the marks. */
#define KERNEL(name) __kernel void name(__global const float *x, __global float *y, __global int *zeros, int n)
#define ME get_local_id(0)
#define ID get_global_id(0)

KERNEL(local_flag_on_global_memory)
{
    y[ID] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(zeros, (int)y[ID ^ 1]); // race: Use barrier(CLK_GLOBAL_MEM_FENCE)
}

KERNEL(global_flag_on_local_memory)
{
    __local float s[64];
    s[ME] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    y[ID] = s[ME ^ 1]; // race: Use barrier(CLK_LOCAL_MEM_FENCE)
}

KERNEL(both_flags)
{
    __local float s[64];
    s[ME] = y[ID] = 1;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    atomic_add(zeros, (int)(y[ID ^ 1] + s[ME ^ 1]));
}

KERNEL(a_fence_is_not_a_barrier)
{
    __local float s[64];
    s[ME] = 1;
    mem_fence(CLK_LOCAL_MEM_FENCE);
    y[ID] = s[ME ^ 1]; // race: Put barrier(CLK_LOCAL_MEM_FENCE)
}

KERNEL(halves_of_a_vector)
{
    __global float2 *pairs = (__global float2 *)y;
    if (ID % 2)
        pairs[ID / 2].y = 1;
    else
        pairs[ID / 2].x = 2;
}

KERNEL(vload_needs_no_alignment)
{
    y[ID] = vload4(0, x + 1).w;
}

KERNEL(a_cast_does)
{
    y[ID] = (*(__global const float4 *)(x + 1)).w; // misaligned: vload
}

KERNEL(vload_past_the_end)
{
    y[ID] = vload4(0, x + 98).x; // out-of-bounds: but x has 100
}

KERNEL(select_passes_over_garbage)
{
    int unset;
    y[ID] = select(unset, 1, n) + select(1, unset, zeros[0]);
}

KERNEL(select_takes_garbage)
{
    int unset;
    y[ID] = select(1, unset, n); // uninitialized: reads unset
}

KERNEL(an_early_return_skips_the_barrier)
{
    if (get_global_id(0) >= n)
        return;
    barrier(CLK_LOCAL_MEM_FENCE); // barrier-divergence: only 36 of the 64 threads of group 1
}

KERNEL(a_swap_is_not_retried)
{
    if (get_local_id(0) == 0) {
        int old = atomic_or(zeros, 0);
        atomic_cmpxchg(zeros, old, old + 1); // race: Repeat atomic_cmpxchg()
    }
}
