/* For test_native.c. `in` is seeded, and `out` and `words` start as zeros. */
#include <assert.h>
#include <stdio.h>
#define KERNEL(name) __global__ void name(const unsigned *in, unsigned long long *out, int *words, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
#define ALL 0xffffffffu

KERNEL(float_sum)
{
    for (int i = 0; i < 40; i++)
        atomicAdd((float *)out + ME % 2, (float)in[(ID + i) % 4096] * (i % 2 ? 1.1f : -1.0f));
}

KERNEL(tickets)
{
    out[ID] = atomicAdd(words, 1);
}

KERNEL(sum_that_is_read_back)
{
    atomicAdd(words + blockIdx.x, (int)ME);
    __syncthreads();
    out[ID] = words[blockIdx.x];
}

KERNEL(spin_lock)
{
    while (atomicCAS(words, 0, 1) != 0)
        ;
    __threadfence();
    *(volatile unsigned long long *)out += ID;
    __threadfence();
    atomicExch(words, 0);
    __syncthreads();
    out[1 + ID] = __shfl_xor_sync(ALL, ID, 5);
}

KERNEL(barrier_of_the_grid)
{
    out[ID] = in[ID % 4096];
    __threadfence();
    __syncthreads();
    if (ME == 0) {
        atomicAdd(words, 1);
        while (*(volatile int *)words < (int)gridDim.x)
            ;
    }
    __syncthreads();
    out[gridDim.x * blockDim.x + ID] = out[gridDim.x * blockDim.x - 1 - ID];
}

KERNEL(wait_for_the_next_warp)
{
    __shared__ volatile int turn;
    if (ME == 0)
        turn = blockDim.x - 1;
    __syncthreads();
    while (turn != (int)ME)
        ;
    out[blockIdx.x] = out[blockIdx.x] * 3 + ME;
    turn = ME - 1;
}

KERNEL(returns_before_a_barrier)
{
    __shared__ unsigned s[64];
    if (ME % 3 == 1)
        return;
    s[ME] = in[ID % 4096];
    int votes = __syncthreads_count(s[ME] & 1);
    out[ID] = s[ME / 3 * 3] + votes + __ballot_sync(ALL, ME & 2);
}

KERNEL(shuffles_on_two_lines)
{
    unsigned x = in[ID % 4096];
    for (int step = 1; step < n; step *= 2)
        if (ME & 4) {
            x += __shfl_xor_sync(ALL, x, 4);
            out[ID] += x;
        } else {
            x ^= __shfl_xor_sync(ALL, x * 3, step);
        }
    for (int step = 1; step < n; step++)
        x += __shfl_up_sync(ALL, x, step, 16) + __shfl_down_sync(ALL, x, step, 8) +
             __shfl_sync(ME < 16 || ME / 16 == 2 ? 0xffffu : 0xffff0000u, x, step, 16);
    out[ID] += x + __match_any_sync(ALL, x & 3);
}

KERNEL(private_array)
{
    unsigned counts[40] = {};
    for (int i = 0; i < n; i++)
        counts[in[(ID + i) % 4096] % 40] += i;
    out[ID] = counts[ME % 40] + counts[n % 40];
}

KERNEL(vectors)
{
    uint4 four = ((const uint4 *)in)[ID % 1024];
    if (four.x & 1)
        ((uint4 *)out)[ID] = make_uint4(four.w, four.z, four.y, four.x);
}

struct record {
    unsigned words[7];
};

struct letters {
    char bytes[5];
};

KERNEL(copies_and_fills)
{
    __shared__ record shelf[65];
    record own[6];
    shelf[ME] = ((const record *)in)[ID % 500];
    __syncthreads();
    memset(own, ME, sizeof own);
    own[ID % 6] = shelf[in[ME] % 64];
    if (ME % 3 && ID < 6400)
        ((record *)out)[ID] = own[(ME + n) % 6];
    ((letters *)(out + 30000))[ID] = ((const letters *)in)[ID % 999];
    memcpy((char *)(out + 45000) + 4 * ID, in + ME, ME % 5);
}

KERNEL(copies_past_the_end)
{
    ((record *)out)[ID] = ((const record *)(in + n))[ME == 40 ? 1 << 20 : ME];
}

KERNEL(divides_its_way_past_the_end)
{
    words[ID / n * n + ID % n + 32] = 1;
}

KERNEL(conversions)
{
    float x = __uint_as_float(in[ID % 4096]), y = (int)in[(ID + 1) % 4096] * 1e-6f;
    int divisor = (int)in[ID % 64] % 3;
    out[ID] = (int)x + (unsigned)x * 3ull + (long long)x + (unsigned long long)(double)x * 5 + (short)y +
              __float_as_uint(rsqrtf(fabsf(y)) + floorf(y) + expf(y / 999) + fmaxf(x * 0, y)) +
              (divisor ? (int)(in[ID % 4096] | 1) / divisor : 0);
}

KERNEL(talks)
{
    if (ID == 70)
        printf("%s", "");
    out[ID] = ID;
}

KERNEL(reads_past_the_end)
{
    out[ID] = in[ID + 9000];
}

KERNEL(unsigned_index_wraps)
{
    const unsigned *middle = in + 64;
    for (int i = 0; i < n; i++)
        out[ID] += middle[ME + 3 - i];
}

KERNEL(leaves_shared_memory)
{
    __shared__ int s[64];
    s[ME + (blockIdx.x > 90)] = n;
    __syncthreads();
    out[ID] = s[63 - ME];
}

KERNEL(leaves_a_private_array)
{
    int few[8] = {};
    few[in[ID % 4096] % 9] = 1;
    out[ID] = few[n % 8];
}

KERNEL(scatters_outside)
{
    atomicAdd(words + (blockIdx.x > 200 ? in[ME] : 0), 1);
}

KERNEL(writes_its_input)
{
    ((unsigned *)in)[ME] = blockIdx.x;
}

KERNEL(forges_a_pointer)
{
    *(int *)((unsigned long long)in[0] << 16) = n;
}

KERNEL(fails_an_assertion)
{
    assert(ID < 9000);
}

KERNEL(shuffles_with_lanes_at_a_barrier)
{
    if (ME % 2)
        out[ID] = __shfl_sync(ALL, n, 0);
    __syncthreads();
}

KERNEL(counts_for_ever)
{
    for (unsigned long long i = 0; blockIdx.x > 100 && i != 1; i += 2) /* the loop */
        out[ID] += i;
}

KERNEL(waits_for_ever)
{
    while (atomicAdd(words, 0) == 0) /* the loop */
        ;
}

KERNEL(halves_for_ever)
{
    for (unsigned s = n; s + 1 > 0; s /= 2) /* the loop */
        __syncthreads();
}

KERNEL(works_hard)
{
    unsigned x = in[ME];
    for (int i = 0; i < n; i++)
        x = x * 5 + i;
    out[ID] = x;
}
