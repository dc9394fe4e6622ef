/* Addresses and values. See test_findings.c for the launch and the marks. */
#include <assert.h>
#include <stdio.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(no_guard)
{
    y[ID] = x[ID]; // out-of-bounds: thread 36 of block 1 reads x[100], but x has 100 elements; 27 more
}

KERNEL(a_read_that_is_never_used)
{
    float unused = x[n]; // out-of-bounds: x[100]
}

KERNEL(before_the_start)
{
    y[ID] = x[(int)ME - 1]; // out-of-bounds: x[-1]
}

KERNEL(unsigned_wraps)
{
    y[ID] = x[ME - 1]; // out-of-bounds: wrapped round
}

KERNEL(past_a_tile)
{
    __shared__ float tile[8][8], next[64];
    next[ME] = 0;
    tile[ME / 8 + 1][ME % 8] = 0; // out-of-bounds: tile[8][0], but it is declared as tile[8][8]
}

KERNEL(past_a_private_array)
{
    float mine[4] = {0};
    y[ID] = mine[ME % 5]; // out-of-bounds: thread 4 of block
}

KERNEL(dynamic_memory_was_not_given)
{
    extern __shared__ float s[];
    s[ME] = 0; // out-of-bounds: kb_local()
}

KERNEL(null_pointer)
{
    float *p = n > 0 ? nullptr : y;
    p[ME] = 0; // out-of-bounds: null
}

KERNEL(lanes_point_into_different_arrays)
{
    __shared__ float s[64];
    float mine = 0, *p = ME % 3 == 0 ? &mine : ME % 3 == 1 ? &s[ME] : &y[ID];
    *p = ME;
    assert(*p == ME);
}

KERNEL(vector_off_the_grid)
{
    float4 v = *(const float4 *)(x + 1); // misaligned: not a multiple of 16
}

KERNEL(writes_its_input)
{
    ((float *)x)[ME] = 0; // input-modified: read-only input
}

KERNEL(accumulator_never_set)
{
    float sum;
    for (int i = 0; i < n; i++)
        sum += x[i]; // uninitialized: reads sum before
    y[ID] = sum;
}

KERNEL(set_on_one_path)
{
    float f;
    if (ME > 3)
        f = 1;
    y[ID] = f; // uninitialized: thread 0 of block
}

KERNEL(fresh_in_each_round)
{
    for (int i = 0; i < 2; i++) {
        float f;
        if (i == 0)
            f = 1;
        y[ID] = f; // uninitialized: reads f before
    }
}

KERNEL(output_is_garbage)
{
    y[ID] += 1; // uninitialized: A buffer starts as garbage
}

KERNEL(garbage_travels)
{
    __shared__ float s[64], t[64];
    if (ME != 9)
        s[ME] = 1;
    t[ME] = s[ME] * 0; // uninitialized: reads s[9] before
    __syncthreads();
    y[ID] = __shfl_xor_sync(~0u, t[63 - ME], 1);
}

KERNEL(garbage_that_goes_nowhere)
{
    __shared__ float s[64];
    float mine;
    if (ID < n)
        mine = x[ID];
    s[ME] = mine * 2;
    if (ID < n)
        y[ID] = s[ME];
}

KERNEL(garbage_overwritten_in_time)
{
    float f;
    y[ID] = f;
    y[ID] = 1;
}

KERNEL(garbage_index)
{
    int i;
    y[i] = 1; // uninitialized: used in an index
}

KERNEL(garbage_branch)
{
    int limit[2];
    limit[0] = 1;
    if (ME < limit[1]) // uninitialized: decides a branch
        y[ID] = 1;
}

KERNEL(bins_not_zeroed)
{
    __shared__ int bins[64];
    atomicAdd(&bins[ME / 2], 1); // uninitialized: bins[0]
    __syncthreads();
    atomicAdd(&zeros[0], bins[ME]);
}

KERNEL(padding_is_not_garbage)
{
    struct padded {
        char c;
        int i;
    } mine, copy;
    mine.c = 1;
    mine.i = 2;
    copy = mine;
    if (ID < 64)
        ((padded *)y)[ID] = copy;
    assert(copy.c == 1);
}

KERNEL(part_of_a_vector_unset)
{
    float2 v;
    v.x = 1;
    if (ID < 64)
        ((float2 *)y)[ID] = v; // uninitialized: reads v before
}

KERNEL(shuffle_from_a_lane_that_left)
{
    if (ME >= 16)
        return;
    y[ID] = __shfl_down_sync(~0u, 1.0f, 8); // uninitialized: from lane 16
}

KERNEL(divides_by_zero)
{
    y[ID] = 10 % (int)(ME - 5); // division-by-zero: thread 5
}

KERNEL(idle_lanes_divide_nothing)
{
    if (ME > 0)
        y[ID] = 10 / ME;
}

KERNEL(index_overflows)
{
    int big = n * 30000000; // signed-overflow: 100 * 30000000 = 3000000000
    y[big / 30000000 & 63] = 1;
}

KERNEL(a_hash_may_overflow)
{
    int hash = n * 30000000 + (int)ID;
    y[ID] = hash > 0 ? hash : 0;
}

KERNEL(assertion_fails)
{
    assert(ME != 7); // trap: thread 7
}

KERNEL(never_ends)
{
    for (unsigned stride = 32; stride >= 0; stride /= 2) // timeout: still in this loop
        y[ID] = stride;
}

KERNEL(floods)
{
    for (;;)
        printf("\r"); // output-limit: prints more
}

KERNEL(inline_assembly)
{
    asm volatile("exit;"); // unsupported: inline assembly
}

KERNEL(a_private_array_taken_for_a_shared_one)
{
    float s[64];
    s[threadIdx.x] = 1;
    __syncthreads();
    y[ID] = s[63 - threadIdx.x]; // uninitialized: declare it __shared__
}

KERNEL(a_signed_byte_as_a_bin)
{
    char byte = 200;
    atomicAdd(&zeros[byte], 1); // out-of-bounds: keep it in an unsigned char
}

KERNEL(an_atomic_on_its_input)
{
    atomicAdd((float *)x, 1); // input-modified: read-only input
}

KERNEL(a_pointer_far_from_every_array)
{
    y[(long long)n << 50] = 1; // out-of-bounds: null or invalid
}

KERNEL(atomics_at_their_edges)
{
    __shared__ double sums[64];
    __shared__ int most[64];
    __shared__ unsigned counts[64];
    sums[ME] = 1.5, most[ME] = 3, counts[ME] = 9;
    atomicAdd(&sums[ME], 2.25), atomicMax(&most[ME], -4), atomicDec(&counts[ME], 5);
    y[ID] = 1.5f, atomicAdd(&y[ID], 2.25f);
    assert(y[ID] == 3.75f && sums[ME] == 3.75 && most[ME] == 3 && counts[ME] == 5);
}

KERNEL(a_warps_minimum_starts_from_its_first_lane)
{
    assert(__reduce_min_sync(~0u, ME % 32 + 7) == 7);
}
